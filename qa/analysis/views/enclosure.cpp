// A piece of cloth with a lid on each opening is closed, and one ray tells whether a point is inside it. Any lid lies
// within the box of its opening, so a ray that misses those boxes needs no lids. A picture cannot see past a piece's
// cloth but where it looks through a rim.

#include "qa/analysis/views/enclosure.h"

#include <algorithm>
#include <map>

#include "qa/analysis/views/skin_claim.h"
#include "qa/geometry/topology.h"
#include "qa/raster/key_buffer.h"

namespace fitgate {
namespace {

/// A garment's wall as connected pieces, each with its openings.
class WallPieces {
public:
    WallPieces(const Surface& surface, PartIndex garment) : wall_(surface.rest_wall()), pieces_(surface.wall_size) {
        DisjointSets borders(surface.rest_m.size());
        using Edge = std::array<std::uint32_t, 2>;
        std::vector<std::pair<std::uint32_t, Edge>> border_edges;
        for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
            for (int side = 0; side < 3; ++side) {
                if (const std::uint32_t next = surface.neighbours[triangle][side]; next != no_triangle) {
                    pieces_.unite(triangle, next);
                    continue;
                }
                const Edge edge{surface.triangles[triangle][side], surface.triangles[triangle][(side + 1) % 3]};
                borders.unite(edge[0], edge[1]);
                border_edges.emplace_back(triangle, edge);
            }
        }
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Edge>> by_piece_and_border;
        for (const auto& [triangle, edge] : border_edges)
            by_piece_and_border[{pieces_.find(triangle), borders.find(edge[0])}].push_back(edge);
        for (auto& [key, edges] : by_piece_and_border) {
            Box box;
            for (const Edge& edge : edges) box.extend(surface.rest_m[edge[0]]);
            boxes_.add(std::array{box.min(), box.max()}, std::vector<Triangle>(1, {0, 1, 1}));
            piece_of_opening_.push_back(key.first);
            openings_.push_back({garment, std::move(edges)});
        }
        boxes_.build_tree();
        shuts_something_in_.assign(surface.wall_size, false);
    }

    /// Whether the piece that holds `over` goes all the way round the triangle.
    bool shuts_in(const Corners& corners, std::uint32_t over) {
        const std::uint32_t piece = pieces_.find(over);
        bool is_near_an_opening = false;
        const auto note = [&](std::uint32_t opening) { is_near_an_opening |= piece_of_opening_[opening] == piece; };
        boxes_.tree.in_box(Box(corners[0]).extend(corners[1]).extend(corners[2]), note);
        if (is_near_an_opening) return false;

        constexpr int most_rays = 5;
        const float far_m = 2 * wall_.tree->bounds().diagonal().norm();
        // Off the middle, where symmetry would send the ray through an edge.
        const Ray face{point_on(corners, Vec2(0.31F, 0.36F)), area_vector(corners).normalized()};
        for (int index = 0; index < most_rays; ++index) {
            const Ray ray = fan_ray(face, index);
            is_near_an_opening = false;
            boxes_.tree.along_line(ray.origin_m, ray.direction, 0, far_m, note);
            if (is_near_an_opening) continue;
            int winding = 0;
            wall_.pierce(ray.origin_m, ray.direction, 0, far_m, [&](const Spot& spot, float facing) {
                if (pieces_.find(spot.triangle) == piece) winding += facing > 0 ? 1 : -1;
            });
            if (winding > 0) shuts_something_in_[piece] = true;
            return winding > 0;
        }
        return false;
    }

    void add_openings_that_matter(std::vector<Enclosure::Opening>& openings) {
        for (std::size_t i = 0; i < openings_.size(); ++i) {
            if (shuts_something_in_[piece_of_opening_[i]]) openings.push_back(std::move(openings_[i]));
        }
    }

private:
    Shape wall_;
    DisjointSets pieces_;
    std::vector<Enclosure::Opening> openings_;
    std::vector<std::uint32_t> piece_of_opening_;
    Soup boxes_;  ///< Each opening's, as a triangle along its diagonal.
    std::vector<bool> shuts_something_in_;
};

std::uint32_t triangle_of(const PartClaim& claim, std::size_t index) {
    return (claim.ids[index] & ~KeyBuffer::in_part) - claim.first_number;
}

}  // namespace

Enclosure::Enclosure(const Fitting& fitting, const SkinClaim& claim) : claim_(claim) {
    std::map<PartIndex, WallPieces> walls;
    std::vector<std::vector<bool>> is_shut_in(fitting.part_count());
    for (const Cover& cover : fitting.covers) {
        const PartClaim& own = claim.of(cover.inner);
        if (own.claimed.empty() || cover.anchors.empty() || !fitting.is_drawn(cover.outer)) continue;
        if (claim.is_of_culled_skin ? !fitting.claims(cover.outer, cover.inner) : cover.is_shielded) continue;
        const Surface& skin = fitting.surfaces[cover.inner];
        WallPieces& wall = walls.try_emplace(cover.outer, fitting.surfaces[cover.outer], cover.outer).first->second;
        is_shut_in[cover.inner].resize(skin.wall_size);
        Shelter shelter{&cover};
        for (std::size_t i = 0; i < own.claimed.size(); ++i) {
            const std::uint32_t triangle = triangle_of(own, i);
            if (is_shut_in[cover.inner][triangle]) continue;
            const auto is_over = [](const Anchor& anchor) { return anchor.covers() && anchor.spot.distance_m > 0; };
            const auto first = cover.anchors.begin() + skin.tile_starts[triangle];
            if (!std::all_of(first, cover.anchors.begin() + skin.tile_starts[triangle + 1], is_over) ||
                !wall.shuts_in(skin.rest_wall().corners(triangle), first->spot.triangle))
                continue;
            Spot cloth = first->spot;
            cloth.distance_m += fitting.tolerances.edge_margin_m / 2;
            shelter.tethers.push_back({triangle, middle_of(skin.tiles[skin.tile_starts[triangle]]), cloth});
            is_shut_in[cover.inner][triangle] = true;
        }
        if (!shelter.tethers.empty()) shelters_.push_back(std::move(shelter));
    }
    std::size_t claimed = 0;
    std::size_t shut_in = 0;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        claimed += claim.of(part).claimed.size();
        shut_in += std::ranges::count(is_shut_in[part], true);
    }
    if (2 * shut_in < claimed) shelters_.clear();
    for (auto& entry : walls) entry.second.add_openings_that_matter(openings_);
}

FITGATE_HOT_LOOP std::optional<Enclosure::Doubts> Enclosure::doubts_in(Frame& frame,
                                                                       const OutsideTriangles& outside) const {
    if (shelters_.empty()) return std::nullopt;
    const Fitting& fitting = frame.fitting();
    std::vector<std::vector<std::uint8_t>> is_safe(fitting.part_count());
    std::vector<std::uint8_t> is_outside;
    for (const auto& [cover, tethers] : shelters_) {
        const Shape skin{frame.points(cover->inner), fitting.surfaces[cover->inner].wall()};
        const Shape wall{frame.points(cover->outer), fitting.surfaces[cover->outer].wall()};
        is_outside.assign(skin.triangles.size(), 0);
        for (const std::uint32_t triangle : outside(*cover)) is_outside[triangle] = 1;
        std::vector<std::uint8_t>& of_part = is_safe[cover->inner];
        of_part.resize(skin.triangles.size());
        for (const auto& [triangle, place, cloth] : tethers) {
            const float apart_m2 = (wall.point(cloth) - point_on(skin.corners(triangle), place)).squaredNorm();
            of_part[triangle] = is_outside[triangle] == 0 && apart_m2 < cloth.distance_m * cloth.distance_m ? 1 : 0;
        }
    }
    Doubts doubts{openings_, std::vector<std::vector<Triangle>>(fitting.part_count())};
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const PartClaim& own = claim_.of(part);
        for (std::size_t i = 0; i < own.claimed.size(); ++i) {
            if (is_safe[part].empty() || is_safe[part][triangle_of(own, i)] == 0)
                doubts.triangles[part].push_back(own.claimed[i]);
        }
    }
    return doubts;
}

}  // namespace fitgate
