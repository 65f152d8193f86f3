#include "qa/analysis/patches/contact.h"

#include <algorithm>

namespace fitgate {
namespace {

struct Crossing {
    std::uint32_t bare;
    std::uint32_t wall;
    Cut cut;
};

/// One for each bare triangle. A neck that passes through the closed top of a collar at rest is how the two were
/// modelled, and does not count.
FITGATE_HOT_LOOP std::vector<Crossing> find_new_crossings(const Shape& bare, const Shape& wall,
                                                          const Shape& bare_at_rest, const Shape& wall_at_rest,
                                                          float apart_m) {
    std::vector<Crossing> crossings;
    bare.tree->overlaps(*wall.tree, [&](std::uint32_t bare_triangle, std::uint32_t wall_triangle) {
        if (!may_cut(bare.lane_corners(bare_triangle), wall.lane_corners(wall_triangle))) return;
        const std::optional<Cut> cut = cut_through(bare.corners(bare_triangle), wall.corners(wall_triangle));
        if (!cut) return;
        const Vec3 point = point_on(bare_at_rest.corners(bare_triangle), cut->from);
        const Corners cloth = wall_at_rest.corners(wall_triangle);
        if ((point_on(cloth, nearest_place(cloth, point)) - point).norm() > apart_m)
            crossings.push_back({bare_triangle, wall_triangle, *cut});
    });
    std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
        return std::pair(a.bare, a.wall) < std::pair(b.bare, b.wall);
    });
    crossings.erase(std::unique(crossings.begin(), crossings.end(),
                                [](const Crossing& a, const Crossing& b) { return a.bare == b.bare; }),
                    crossings.end());
    return crossings;
}

}  // namespace

std::optional<Contact> find_contact(Frame& frame, PartIndex skin, PartIndex garment) {
    const Fitting& fitting = frame.fitting();
    const Shape bare = frame.bare_skin(skin);
    const Shape wall = frame.wall(garment);
    const std::vector<Crossing> crossings = find_new_crossings(
        bare, wall, fitting.rest_bare_skin(skin), fitting.surfaces[garment].rest_wall(), fitting.tolerances.bite_m);
    if (crossings.empty()) return std::nullopt;

    std::vector<Ray> creases;
    for (const Crossing& crossing : crossings) {
        constexpr float clearance_m = 0.001F;
        const Vec3 sum = bare.normal(crossing.bare) + wall.normal(crossing.wall);
        const Vec3 between = sum.isZero() ? Vec3::UnitY() : sum.normalized();
        creases.push_back(
            {point_on(bare.corners(crossing.bare), (crossing.cut.from + crossing.cut.to) / 2) + clearance_m * between,
             between});
    }
    const std::vector<bool> seen = can_be_seen(frame.blockers(), creases);

    Contact contact{skin, garment};
    std::vector<Polygon> pieces;
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        if (!seen[i]) continue;
        const Corners corners = bare.corners(crossings[i].bare);
        const Vec3 outward = wall.normal(crossings[i].wall);
        const Vec3 on_wall = wall.corners(crossings[i].wall)[0];
        const auto depth_at = [&](const Vec2& place) { return outward.dot(on_wall - point_on(corners, place)); };
        pieces.assign(1, to_polygon(whole_tile));
        split_pieces(pieces, crossings[i].cut);
        for (const Polygon& piece : pieces) {
            if (depth_at(piece.middle()) <= 0) continue;
            contact.area_m2 += area_of(corners) * piece.share();
            contact.triangles.push_back(fitting.bare_skin[skin].numbers[crossings[i].bare]);
            for (const Vec2& place : piece.places()) {
                if (depth_at(place) <= contact.depth_m) continue;
                contact.depth_m = depth_at(place);
                contact.position_m = creases[i].origin_m;
            }
        }
    }
    return contact.triangles.empty() ? std::nullopt : std::optional(std::move(contact));
}

}  // namespace fitgate
