#include "qa/analysis/contact.h"

#include <algorithm>

namespace fitgate {
namespace {

bool is_uncovered(const PosedCover& posed, std::uint32_t triangle) {
    if (posed.cover.anchors.empty()) return true;
    const auto anchors = posed.cover.anchors.begin();
    return std::none_of(anchors + posed.inner_surface.tile_starts[triangle],
                        anchors + posed.inner_surface.tile_starts[triangle + 1],
                        [](const Anchor& anchor) { return static_cast<bool>(anchor); });
}

/// A neck that passes through the closed top of a collar is how the two were modelled.
bool was_apart_at_rest(const PosedCover& posed, const Crossing& crossing) {
    constexpr float apart_m = 0.03F;
    const Vec3 point = point_on(posed.inner_surface.rest_wall().corners(crossing.inner), crossing.cut.from);
    const Corners wall = posed.outer_surface.rest_wall().corners(crossing.wall);
    return (point_on(wall, nearest_place(wall, point)) - point).norm() > apart_m;
}

}  // namespace

std::optional<Contact> find_contact(Frame& frame, const PosedCover& posed, std::span<const Crossing> crossings) {
    std::vector<const Crossing*> pressing;
    std::vector<Ray> beside_wall;
    for (const Crossing& crossing : crossings) {
        const bool is_counted = !pressing.empty() && pressing.back()->inner == crossing.inner;
        if (is_counted || !is_uncovered(posed, crossing.inner) || !was_apart_at_rest(posed, crossing)) continue;
        constexpr float clearance_m = 0.001F;
        const Vec3 between = (posed.inner.normal(crossing.inner) + posed.wall.normal(crossing.wall)).normalized();
        if (between.isZero()) continue;
        const Vec3 meeting = point_on(posed.inner.corners(crossing.inner), (crossing.cut.from + crossing.cut.to) / 2);
        pressing.push_back(&crossing);
        beside_wall.push_back({meeting + clearance_m * between, between});
    }
    if (pressing.empty()) return std::nullopt;

    const std::vector<bool> seen = can_be_seen(frame.blockers(), beside_wall);
    Contact contact{&posed.cover};
    std::vector<Polygon> pieces;
    for (std::size_t i = 0; i < pressing.size(); ++i) {
        if (!seen[i]) continue;
        const Corners corners = posed.inner.corners(pressing[i]->inner);
        const Vec3 outward = posed.wall.normal(pressing[i]->wall);
        const Vec3 on_wall = posed.wall.corners(pressing[i]->wall)[0];
        const auto depth_at = [&](const Vec2& place) { return outward.dot(on_wall - point_on(corners, place)); };
        pieces.assign(1, to_polygon(whole_tile));
        split_pieces(pieces, pressing[i]->cut);
        for (const Polygon& piece : pieces) {
            if (depth_at(piece.middle()) <= 0) continue;
            contact.area_m2 += area_of(corners) * piece.share();
            contact.triangles.push_back(pressing[i]->inner);
            for (const Vec2& place : piece.places()) {
                if (depth_at(place) <= contact.depth_m) continue;
                contact.depth_m = depth_at(place);
                contact.position_m = beside_wall[i].origin_m;
            }
        }
    }
    return contact.triangles.empty() ? std::nullopt : std::optional(std::move(contact));
}

}  // namespace fitgate
