#include "qa/shells/toe_box.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "qa/geometry/triangle.h"
#include "qa/model/error.h"

namespace fitgate::shell {
namespace {

constexpr int slice_count = 5;
/// Of the foot's length from the heel: behind the roots of the toes.
constexpr float box_start = 0.62F;

/// Across the foot and up.
struct Ellipse {
    Vec2 centre;
    Vec2 radii;
};

/// The slimmest of a few ellipses that hold the points. What is under the sole is cut off, and so costs nothing.
Ellipse ellipse_around(std::span<const Vec2> points, float sole_m) {
    Eigen::AlignedBox2f box;
    for (const Vec2& point : points) box.extend(point);
    const float height_m = box.max().y() - sole_m;
    Ellipse best{};
    float least_m2 = std::numeric_limits<float>::max();
    for (const float widening : {1.03F, 1.06F, 1.1F, 1.15F, 1.25F, 1.4F}) {
        for (const float rise : {0.1F, 0.2F, 0.3F, 0.4F, 0.5F}) {
            Ellipse ellipse{{box.center().x(), sole_m + rise * height_m},
                            {widening * std::max(box.sizes().x() / 2, 1e-3F), 1e-3F}};
            for (const Vec2& point : points) {
                const Vec2 offset = point - ellipse.centre;
                const float across = offset.x() / ellipse.radii.x();
                ellipse.radii.y() = std::max(ellipse.radii.y(), std::abs(offset.y()) / std::sqrt(1 - across * across));
            }
            const float size_m2 = ellipse.radii.x() * (rise * height_m + ellipse.radii.y());
            if (size_m2 < least_m2) best = ellipse;
            least_m2 = std::min(least_m2, size_m2);
        }
    }
    return best;
}

/// Widens and raises each slice that lies inside the line between any two others.
void make_convex(std::vector<Ellipse>& slices) {
    const auto extents = [](const Ellipse& slice) {
        return Vec3(slice.radii.x() - slice.centre.x(), slice.radii.x() + slice.centre.x(),
                    slice.radii.y() + slice.centre.y());
    };
    const std::vector<Ellipse> own = slices;
    for (std::size_t i = 1; i + 1 < own.size(); ++i) {
        Vec3 reach = extents(own[i]);
        for (std::size_t before = 0; before < i; ++before) {
            for (std::size_t after = i + 1; after < own.size(); ++after) {
                const float share = static_cast<float>(i - before) / (after - before);
                reach = reach.cwiseMax((1 - share) * extents(own[before]) + share * extents(own[after]));
            }
        }
        slices[i].centre.x() = (reach.y() - reach.x()) / 2;
        slices[i].radii = {(reach.y() + reach.x()) / 2, reach.z() - own[i].centre.y()};
    }
}

class Last {
public:
    Last(Pattern& pattern, SegmentSet foot) : pattern_(pattern), foot_(foot) {}

    /// Returns false if the foot does not end in one ring where its toes were taken off.
    bool build() {
        Box bounds;
        for (const PatternFace& face : pattern_.faces) {
            for (int i = 0; i < 3 && is_of_foot(face); ++i) bounds.extend(pattern_.corners(face)[i]);
        }
        if (bounds.isEmpty()) return false;
        start_m_ = bounds.min().z() + box_start * bounds.sizes().z();
        step_m_ = (bounds.max().z() - start_m_) / slice_count;
        sole_m_ = bounds.min().y();
        take_off_toes();
        std::vector<std::uint32_t> ring = open_ring();
        if (ring.size() < 3 || toes_.empty()) return false;
        const std::vector<float> angles = angles_of(ring);
        const std::vector<Ellipse> slices = fit_slices();
        for (int slice = 0; slice < slice_count; ++slice) {
            std::vector<std::uint32_t> next;
            next.reserve(angles.size());
            for (const float angle : angles) next.push_back(add_point(slices[slice], angle, 1, slice + 1));
            bridge(ring, next);
            ring = next;
        }
        std::vector<std::uint32_t> tip;
        tip.reserve(angles.size());
        for (const float angle : angles) tip.push_back(add_point(slices.back(), angle, 0.6F, slice_count + 0.3F));
        bridge(ring, tip);
        const std::uint32_t end = add_point(slices.back(), 0, 0, slice_count + 0.4F);
        for (std::size_t i = 0; i < tip.size(); ++i) add_face({tip[i], tip[(i + 1) % tip.size()], end});
        return true;
    }

private:
    bool is_of_foot(const PatternFace& face) const { return (face.segments & foot_) != 0; }

    void take_off_toes() {
        pattern_.split({Vec3::UnitZ(), -start_m_}, [&](const PatternFace& face) { return is_of_foot(face); });
        std::erase_if(pattern_.faces, [&](const PatternFace& face) {
            const bool is_toe = is_of_foot(face) && centre_of(pattern_.corners(face)).z() > start_m_;
            if (is_toe) toes_.push_back(face);
            return is_toe;
        });
    }

    /// In the direction in which the faces of the toes ran along it.
    std::vector<std::uint32_t> open_ring() const {
        std::map<std::uint32_t, std::uint32_t> next;
        const std::vector<Triangle> neighbours = pattern_.neighbours();
        for (std::size_t i = 0; i < neighbours.size(); ++i) {
            const PatternFace& face = pattern_.faces[i];
            for (int side = 0; side < 3 && is_of_foot(face); ++side) {
                if (neighbours[i][side] == no_triangle && pattern_.corners(face)[side].z() > start_m_ - 2 * on_plane_m)
                    next[face.points[(side + 1) % 3]] = face.points[side];
            }
        }
        std::vector<std::uint32_t> ring;
        for (auto edge = next.begin(); edge != next.end();) {
            ring.push_back(edge->first);
            edge = next.find(next.extract(edge).mapped());
        }
        return next.empty() ? ring : std::vector<std::uint32_t>();
    }

    /// Evenly spaced, and as near as can be to where the ring's own points stand about its middle.
    std::vector<float> angles_of(std::span<const std::uint32_t> ring) const {
        Box box;
        for (const std::uint32_t point : ring) box.extend(pattern_.points[point].skin_m);
        const auto even = [&](std::size_t i) { return 2 * pi * i / ring.size(); };
        Vec2 lead = Vec2::Zero();
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec3 offset = pattern_.points[ring[i]].skin_m - box.center();
            const float own = std::atan2(offset.y() / box.sizes().y(), offset.x() / box.sizes().x());
            lead += Vec2(std::cos(own - even(i)), std::sin(own - even(i)));
        }
        std::vector<float> angles;
        for (std::size_t i = 0; i < ring.size(); ++i) angles.push_back(even(i) + std::atan2(lead.y(), lead.x()));
        return angles;
    }

    /// Each holds the skin from half a step behind it to half a step in front.
    std::vector<Ellipse> fit_slices() const {
        std::vector<Ellipse> slices;
        for (int slice = 1; slice <= slice_count; ++slice) {
            const float back_m = start_m_ + (slice - 0.5F) * step_m_;
            std::vector<Vec2> points;
            for (const PatternFace& face : toes_) {
                const Corners corners = pattern_.corners(face);
                for (int side = 0; side < 3; ++side) {
                    const Vec3& from = corners[side];
                    const Vec3 along = corners[(side + 1) % 3] - from;
                    if (from.z() >= back_m && from.z() <= back_m + step_m_) points.emplace_back(from.head<2>());
                    for (const float wall_m : {back_m, back_m + step_m_}) {
                        const float share = (wall_m - from.z()) / along.z();
                        if (share > 0 && share < 1) points.emplace_back((from + share * along).head<2>());
                    }
                }
            }
            slices.push_back(ellipse_around(points, sole_m_));
        }
        make_convex(slices);
        return slices;
    }

    /// It follows the bones and the morphs of the nearest point of the toes.
    std::uint32_t add_point(const Ellipse& slice, float angle, float scale, float steps) {
        const Vec2 way(std::cos(angle), std::sin(angle));
        const float below_m = std::min(slice.radii.y(), slice.centre.y() - sole_m_);
        Vec2 offset = slice.radii.cwiseProduct(way);
        offset.y() = std::max(offset.y(), -below_m);
        const Vec2 place = slice.centre + scale * offset;
        const Vec3 skin_m(place.x(), place.y(), start_m_ + steps * step_m_);
        std::uint32_t nearest = toes_[0].points[0];
        const auto distance_m2 = [&](std::uint32_t point) {
            return (pattern_.points[point].skin_m - skin_m).squaredNorm();
        };
        for (const PatternFace& face : toes_) {
            for (const std::uint32_t point : face.points)
                nearest = distance_m2(point) < distance_m2(nearest) ? point : nearest;
        }
        pattern_.points.push_back(PatternPoint(pattern_.points[nearest]));
        pattern_.points.back().skin_m = skin_m;
        return pattern_.points.size() - 1;
    }

    /// The whole box takes one spot of the texture, out of those that the toes had.
    void add_face(const Triangle& points) {
        const Vec2 uv = (toes_[0].uvs[0] + toes_[0].uvs[1] + toes_[0].uvs[2]) / 3;
        pattern_.faces.push_back({points, {uv, uv, uv}, foot_});
    }

    void bridge(std::span<const std::uint32_t> behind, std::span<const std::uint32_t> ahead) {
        for (std::size_t i = 0; i < behind.size(); ++i) {
            const std::size_t next = (i + 1) % behind.size();
            add_face({behind[i], behind[next], ahead[next]});
            add_face({behind[i], ahead[next], ahead[i]});
        }
    }

    Pattern& pattern_;
    SegmentSet foot_;
    std::vector<PatternFace> toes_;
    float start_m_ = 0;
    float step_m_ = 0;
    float sole_m_ = 0;
};

}  // namespace

void box_in_toes(Pattern& pattern, const std::string& file) {
    for (const std::string foot : {"foot_l", "foot_r"}) {
        if (Last(pattern, pattern.segments_matching(foot)).build()) continue;
        throw InputError(
            fmt::format("{}: {} is not one closed tube behind its toes, so it cannot take a toe box.\nCheck that the "
                        "body faces +Z and that its feet have no holes, or leave out \"toe_box\".",
                        file, foot));
    }
}

}  // namespace fitgate::shell
