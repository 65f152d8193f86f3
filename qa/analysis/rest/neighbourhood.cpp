#include "qa/analysis/rest/neighbourhood.h"

#include <utility>

namespace fitgate {

class Neighbourhoods::Builder {
public:
    Builder(Neighbourhoods& made, const Surface& inner, const Surface& outer, std::span<const Member> members)
        : made_(made),
          inner_(inner),
          outer_(outer),
          members_(members),
          unlisted_(inner.wall_size, no_triangle),
          slot_of_point_(outer.rest_m.size(), no_triangle),
          is_listed_(outer.wall_size, 0) {
        for (std::uint32_t member = 0; member < members.size(); ++member) {
            if (members[member].reach_m > 0) unlisted_[members[member].triangle] = member;
        }
    }

    FITGATE_HOT_LOOP void add_list_around(std::uint32_t member) {
        if (unlisted_[members_[member].triangle] == no_triangle) return;
        List list = gather_members(members_[member].triangle);
        find_faces(list);
        number_points();
        if (points_.size() <= FaceBlock::most_points) store(list);
        forget_points();
    }

private:
    struct Face {
        std::uint32_t triangle;
        PrismBits prisms = 0;
    };

    /// Grows from one triangle, always to the nearest neighbour that is left.
    List gather_members(std::uint32_t seed) {
        constexpr float alike = 0.6F;
        const Shape shape = inner_.rest_wall();
        const Vec3 seed_normal = shape.normal(seed);
        const Vec3 seed_m = centre_of(shape.corners(seed));
        List list;
        list.triangles.fill(shape.triangles[seed]);
        frontier_.assign(1, {0, seed});
        while (!frontier_.empty() && list.member_count < prisms_at_once) {
            std::iter_swap(std::min_element(frontier_.begin(), frontier_.end()), frontier_.end() - 1);
            const std::uint32_t triangle = frontier_.back().second;
            frontier_.pop_back();
            if (unlisted_[triangle] == no_triangle) continue;
            normals_[list.member_count] = shape.normal(triangle);
            list.triangles[list.member_count] = shape.triangles[triangle];
            list.members[list.member_count++] = std::exchange(unlisted_[triangle], no_triangle);
            for (const std::uint32_t next : inner_.neighbours[triangle]) {
                if (next != no_triangle && unlisted_[next] != no_triangle &&
                    shape.normal(next).dot(seed_normal) > alike)
                    frontier_.emplace_back((centre_of(shape.corners(next)) - seed_m).squaredNorm(), next);
            }
        }
        return list;
    }

    void find_faces(const List& list) {
        Box swept;
        for (int prism = 0; prism < list.member_count; ++prism) {
            const Vec3 reach_m = members_[list.members[prism]].reach_m * normals_[prism];
            for (const std::uint32_t point : list.triangles[prism])
                swept.extend(inner_.rest_m[point] + reach_m).extend(inner_.rest_m[point] - reach_m);
        }
        faces_.clear();
        outer_.rest_tree.in_box(Box(swept.min().array() - slide_margin_m_, swept.max().array() + slide_margin_m_),
                                [&](std::uint32_t triangle) { faces_.push_back({triangle}); });
        number_points();
        find_codes(list, slide_margin_m_);
        for (Face& face : faces_) {
            const auto [a, b, c] = outer_.triangles[face.triangle];
            const auto near = static_cast<PrismBits>(~beyond_a_side(code_of(a) & code_of(b) & code_of(c)));
            if (near == 0) continue;
            face.prisms = own_prisms(list, outer_.rest_wall().corners(face.triangle));
            if ((face.prisms & near) == 0) face.prisms = 0;
        }
        forget_points();
        std::erase_if(faces_, [](const Face& face) { return face.prisms == 0; });
        std::sort(faces_.begin(), faces_.end(), [](const Face& a, const Face& b) { return a.triangle < b.triangle; });
    }

    /// The far side of a limb, and the cloth of the next limb, are never a triangle's own wall.
    PrismBits own_prisms(const List& list, const Corners& face) const {
        constexpr float facing_away = -0.5F;
        const Vec3 face_normal = area_vector(face).normalized();
        unsigned own = 0;
        for (int prism = 0; prism < list.member_count; ++prism) {
            const Vec3& normal = normals_[prism];
            const float level_m = normal.dot(inner_.rest_m[list.triangles[prism][0]]);
            const Vec3 heights_m(normal.dot(face[0]), normal.dot(face[1]), normal.dot(face[2]));
            const float away_m = std::max(heights_m.minCoeff() - level_m, level_m - heights_m.maxCoeff());
            own |= (away_m <= members_[list.members[prism]].reach_m && normal.dot(face_normal) >= facing_away ? 1U : 0U)
                   << prism;
        }
        return static_cast<PrismBits>(own);
    }

    void number_points() {
        for (const Face& face : faces_) {
            for (const std::uint32_t point : outer_.triangles[face.triangle]) {
                if (slot_of_point_[point] != no_triangle) continue;
                slot_of_point_[point] = static_cast<std::uint32_t>(points_.size());
                points_.push_back(point);
            }
        }
    }

    void forget_points() {
        for (const std::uint32_t point : points_) slot_of_point_[point] = no_triangle;
        points_.clear();
    }

    void find_codes(const List& list, float margin_m) {
        codes_.resize(points_.size());
        find_prism_codes({inner_.rest_m, list.triangles, margin_m}, outer_.rest_m, points_, codes_.data());
    }

    PrismCode code_of(std::uint32_t point) const { return codes_[slot_of_point_[point]]; }
    std::uint8_t slot_of(std::uint32_t point) const { return static_cast<std::uint8_t>(slot_of_point_[point]); }

    void add_row(const Triangle& points, std::uint32_t triangle, PrismBits face_prisms, PrismBits edge_prisms) {
        const std::size_t row = made_.row_triangles_.size() % FaceBlock::rows;
        FaceBlock& block = row == 0 ? made_.blocks_.emplace_back() : made_.blocks_.back();
        for (int corner = 0; corner < 3; ++corner) block.points[corner][row] = slot_of(points[corner]);
        block.face_prisms[row] = face_prisms;
        block.edge_prisms[row] = edge_prisms;
        made_.row_triangles_.push_back(triangle);
    }

    void store(List& list) {
        list.points.first = static_cast<std::uint32_t>(made_.points_.size());
        made_.points_.insert(made_.points_.end(), points_.begin(), points_.end());
        list.points.end = static_cast<std::uint32_t>(made_.points_.size());
        list.blocks.first = static_cast<std::uint32_t>(made_.blocks_.size());
        find_codes(list, 0);
        for (const auto& [triangle, prisms] : faces_) {
            const auto [a, b, c] = outer_.triangles[triangle];
            add_row({a, b, c}, triangle, prisms, 0);
            list.roofed |= prisms & ~beyond_a_side(code_of(a) & code_of(b) & code_of(c));
        }
        store_borders(list);
        list.blocks.end = static_cast<std::uint32_t>(made_.blocks_.size());
        made_.row_triangles_.resize(made_.blocks_.size() * FaceBlock::rows);
        for (int prism = 0; prism < list.member_count; ++prism)
            made_.placings_[list.members[prism]] = {static_cast<std::uint32_t>(made_.lists_.size()),
                                                    static_cast<std::uint32_t>(prism)};
        made_.lists_.push_back(list);
    }

    /// Where a list ends within a prism, the wall has passed out of reach or turned away, and that end is no border.
    void store_borders(const List& list) {
        find_codes(list, slide_margin_m_ / 2);
        for (const Face& face : faces_) is_listed_[face.triangle] = 1;
        for (const auto& [triangle, prisms] : faces_) {
            for (int side = 0; side < 3; ++side) {
                const std::uint32_t beyond = outer_.neighbours[triangle][side];
                if (beyond != no_triangle && is_listed_[beyond] != 0) continue;
                const std::uint32_t from = outer_.triangles[triangle][side];
                const std::uint32_t to = outer_.triangles[triangle][(side + 1) % 3];
                // Past a rim there may be another panel, so a rim counts as well.
                const PrismBits watching = prisms & beyond_a_side(code_of(from) & code_of(to));
                if (watching != 0) add_row({from, to, to}, triangle, 0, watching);
            }
        }
        for (const Face& face : faces_) is_listed_[face.triangle] = 0;
    }

    Neighbourhoods& made_;
    const Surface& inner_;
    const Surface& outer_;
    std::span<const Member> members_;
    float slide_margin_m_ = 0.008F * inner_.tolerances.size;  ///< A list reaches this far around its triangles.
    std::vector<std::uint32_t> unlisted_;  ///< Per inner triangle: its member, until that is in a list.
    // The rest describe the list in hand.
    std::vector<std::uint32_t> slot_of_point_;
    std::vector<std::uint8_t> is_listed_;
    std::vector<std::pair<float, std::uint32_t>> frontier_;
    std::array<Vec3, prisms_at_once> normals_;
    std::vector<Face> faces_;
    std::vector<std::uint32_t> points_;
    std::vector<PrismCode> codes_;
};

Neighbourhoods::Neighbourhoods(const Surface& inner, const Surface& outer, std::span<const Member> members)
    : placings_(members.size()) {
    Builder builder(*this, inner, outer, members);
    for (std::uint32_t member = 0; member < members.size(); ++member) builder.add_list_around(member);
}

}  // namespace fitgate
