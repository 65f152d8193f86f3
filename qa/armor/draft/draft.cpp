#include "qa/armor/draft/draft.h"

#include <algorithm>

#include "qa/geometry/points.h"
#include "qa/geometry/triangle.h"
#include "qa/model/traits.h"

namespace fitgate::armor {
namespace {

/// A point about a slot's axis, in the units of its sections.
struct SlotPoint {
    SlotPoint(const Vec3& point_m, const Vec3& size_m) {
        const Vec3 point = point_m.cwiseQuotient(size_m);
        along = point.y();
        angle_rad = std::atan2(point.x(), point.z());
        radius = 2 * Vec2(point.x(), point.z()).norm();
    }

    Vec3 in_metres(const Vec3& size_m) const { return on_slot(along, radius, angle_rad, size_m); }

    float along;
    float angle_rad;
    float radius;
};

/// Never under the air gap, yet always rising with the relief, so that a stud stays outside its plate.
float lift_of(float relief) {
    return std::hypot(2 * air_gap, relief);
}

/// Takes points from the slot that a piece was drawn on to the wearer's.
struct SlotWarp {
    const Piece& piece;
    const Slot& slot;
    float bulk;
    float follow;

    /// 1 over the middle of the slot and 0 at its joints, where the next piece expects the drawn width.
    float follow_weight(float along) const {
        if (piece.fade == 0) return follow;
        const float t = std::clamp(std::min(along, 1 - along) / piece.fade, 0.0F, 1.0F);
        return follow * t * t * (3 - 2 * t);
    }

    /// The body ends at the crown and the toes, and there a piece may close over it.
    float body_share(float along) const {
        if (slot.id.type != SlotType::head && slot.id.type != SlotType::foot) return 1;
        const float beyond = std::max(along - 1, slot.id.type == SlotType::foot ? -along : 0);
        return std::clamp(1 - beyond / air_gap, 0.0F, 1.0F);
    }

    float relief_of(const SlotPoint& point) const { return bulk * std::max(point.radius - 1, 0.0F); }

    /// The least radius that keeps `lift` clear of the skin.
    float floor_at(const SlotPoint& point, float lift) const {
        return body_share(point.along) * (radius_at(slot.room, point.along, point.angle_rad) + lift);
    }

    Vec3 operator()(const Vec3& drawn_m) const {
        SlotPoint point(drawn_m, piece.size_m);
        const float relief = relief_of(point);
        const float boxed = std::min(point.radius, 1.0F) + relief;
        const float lift = lift_of(relief);
        const float snug = radius_at(slot.outline, point.along, point.angle_rad) + lift;
        point.radius = std::max(std::lerp(boxed, snug, follow_weight(point.along)), floor_at(point, lift));
        return point.in_metres(slot.size_m);
    }
};

/// A flat face cuts the corner between its vertices. Each vertex moves out by what its faces lack of half the air gap.
void lift_faces_clear(Mesh& mesh, const SlotWarp& warp) {
    constexpr int steps = 4;
    const Vec3& size_m = warp.slot.size_m;
    // By place, so that vertices which a change of colour has split stay together.
    std::map<std::array<float, 3>, float> lacks;
    const auto lack_at = [&](const Vec3& point_m) -> float& { return lacks[{point_m.x(), point_m.y(), point_m.z()}]; };
    for (const Triangle& triangle : mesh.triangles) {
        const Corners corners = corners_of(mesh.positions, triangle);
        float lack = 0;
        for (int i = 0; i < steps; ++i) {
            for (int j = i == 0 ? 1 : 0; i + j <= steps && j < steps; ++j) {
                const SlotPoint point(point_on(corners, Vec2(i, j) / steps), size_m);
                lack = std::max(lack, warp.floor_at(point, air_gap) - point.radius);
            }
        }
        for (int corner = 0; corner < 3 && lack > 0; ++corner)
            lack_at(corners[corner]) = std::max(lack_at(corners[corner]), lack);
    }
    for (Vec3& position : mesh.positions) {
        SlotPoint point(position, size_m);
        // The tip of a dome has no way out but along the axis.
        if (point.radius > air_gap) point.radius += lack_at(position);
        position = point.in_metres(size_m);
    }
}

/// The piece keeps its shape. Its side nearest the axis lies on the furthest skin under it, lifted as a wall would be.
void fit_uniformly(std::span<Vec3> points_m, const SlotWarp& warp) {
    const Vec3& drawn_m = warp.piece.size_m;
    const Box bounds = box_around(points_m);
    const Vec3 anchor_m = Vec3(0, bounds.center().y(), 0).cwiseMax(bounds.min()).cwiseMin(bounds.max());
    SlotPoint placed(anchor_m, drawn_m);
    if (placed.radius > 0) {
        const float lift = lift_of(warp.relief_of(placed));
        placed.radius = 0;
        for (int station = 0; station < station_count; ++station) {
            SlotPoint under = placed;
            under.along = std::lerp(bounds.min().y(), bounds.max().y(), station / (station_count - 1.0F)) / drawn_m.y();
            placed.radius = std::max(placed.radius, warp.floor_at(under, lift));
        }
    }
    const float ratio = std::cbrt(warp.slot.size_m.cwiseQuotient(drawn_m).prod());
    for (Vec3& point_m : points_m) point_m = placed.in_metres(warp.slot.size_m) + ratio * (point_m - anchor_m);
}

Part draft_piece(const Piece& piece, const Slot& slot, const Affine& bone, const Knobs& knobs) {
    Part part{"armor." + to_string(slot.id), piece.name, {}, Role::rigid, {.role = Role::rigid}, piece.mesh};
    part.declared.traits[slot_trait] = to_string(slot.id);
    Mesh& mesh = part.mesh;
    const bool follows = piece.fit == Fit::box && is_followed(slot.id.type);
    const SlotWarp warp{piece, slot, knobs.bulk(slot.id.type), follows ? knobs.follow() : 0};
    if (piece.fit == Fit::uniform) {
        fit_uniformly(mesh.positions, warp);
    } else {
        std::ranges::transform(mesh.positions, mesh.positions.begin(), warp);
        lift_faces_clear(mesh, warp);
    }
    for (Vec3& position : mesh.positions) position = slot.frame * position;
    const Vec3 ratios = piece.fit == Fit::box ? Vec3(slot.size_m.cwiseQuotient(piece.size_m)) : Vec3::Ones();
    for (Vec3& normal : mesh.normals) normal = (slot.frame.linear() * normal.cwiseQuotient(ratios)).normalized();
    if (piece.uses_palette) weather(mesh, knobs.state(slot.id.type));
    bind_rigidly(mesh, {slot.bone, bone.inverse()});
    return part;
}

}  // namespace

const Slot& find_slot(std::span<const Slot> slots, SlotId id) {
    return *std::ranges::find(slots, id, &Slot::id);
}

std::vector<Part> draft_armor(const Skeleton& skeleton, std::span<const Slot> slots,
                              std::span<const Placement> placements, const Knobs& knobs) {
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    std::vector<Part> parts;
    for (const Placement& placement : placements) {
        const Slot& slot = find_slot(slots, placement.slot);
        parts.push_back(draft_piece(*placement.piece, slot, world[slot.bone], knobs));
    }
    return parts;
}

}  // namespace fitgate::armor
