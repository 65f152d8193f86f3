#include "qa/autoskin/standing.h"

#include <algorithm>

#include "qa/geometry/points.h"
#include "qa/geometry/surface_samples.h"
#include "qa/motion/clip_binding.h"
#include "qa/motion/skinning.h"

namespace fitgate {
namespace {

using Points = std::vector<Vec3>;

Points even_points(const Soup& figure) {
    constexpr float samples_across = 150;
    return sample_surface(figure.points_m, figure.triangles,
                          box_around(figure.points_m).diagonal().norm() / samples_across);
}

/// The bounds of the points between two shares of the height, and within a share of it of the plane `x = middle`.
Box slab(const Points& points, const Box& whole, float from, float to, float middle = 0, float half_width = 1e9F) {
    const float height = whole.sizes().y();
    Box box;
    for (const Vec3& point : points) {
        const float share = (point.y() - whole.min().y()) / height;
        if (share >= from && share <= to && std::abs(point.x() - middle) <= half_width * height) box.extend(point);
    }
    return box;
}

Points turned(Points points, const Facing& facing) {
    const Quat turn = facing.upright_turn();
    for (Vec3& point : points) point = turn * point;
    return points;
}

/// The share of the front view that has its mirror image.
float left_right_likeness(const Points& upright) {
    constexpr int cells = 24;
    const Box box = box_around(upright);
    Eigen::Array<int, cells, cells> filled = Eigen::Array<int, cells, cells>::Zero();
    for (const Vec3& point : upright) {
        const Vec3 cell = (point - box.min()).cwiseQuotient(box.sizes().cwiseMax(1e-20F)) * (cells - 0.01F);
        filled(static_cast<int>(cell.x()), static_cast<int>(cell.y())) = 1;
    }
    return static_cast<float>((filled * filled.colwise().reverse()).sum()) / static_cast<float>(filled.sum());
}

/// Across the figure's greatest width; one of the file's axes if it is near one.
Vec3 thinnest_level_direction(const Points& points, const Vec3& up) {
    Vec3 usual = std::abs(up.z()) > 0.5F ? Vec3(-Vec3::UnitY()) : Vec3(Vec3::UnitZ());
    Vec3 side = up.cross(usual);
    Vec2 mean = Vec2::Zero();
    for (const Vec3& point : points) mean += Vec2(point.dot(side), point.dot(usual)) / points.size();
    Eigen::Matrix2f spread = Eigen::Matrix2f::Zero();
    for (const Vec3& point : points) {
        const Vec2 offset = Vec2(point.dot(side), point.dot(usual)) - mean;
        spread += offset * offset.transpose();
    }
    const Vec2 lean(spread(0, 0) - spread(1, 1), 2 * spread(0, 1));
    constexpr float clearly_flat = 0.25F;
    if (lean.norm() < clearly_flat * spread.trace()) return usual;
    const float angle_deg = degrees(std::atan2(lean.y(), lean.x())) / 2;
    constexpr float snap_deg = 8;
    if (std::abs(angle_deg) < snap_deg) return usual;
    if (std::abs(angle_deg) > 90 - snap_deg) return side;
    return std::cos(radians(angle_deg)) * usual - std::sin(radians(angle_deg)) * side;
}

Vec3 guess_up(const Points& points, const std::optional<Vec3>& forward) {
    const Vec3 sizes = box_around(points).sizes();
    Facing best;
    float best_likeness = -1;
    for (const int axis : {1, 2, 0}) {
        // Outstretched arms may be longer than the figure is tall, but not by much.
        const bool is_too_short = sizes[axis] < 0.6F * sizes.maxCoeff();
        if (forward && (*forward)[axis] != 0) continue;
        const Facing facing{Vec3::Unit(axis), forward.value_or(thinnest_level_direction(points, Vec3::Unit(axis)))};
        const float likeness = is_too_short ? 0 : left_right_likeness(turned(points, facing));
        constexpr float clear_lead = 0.1F;
        if (likeness <= best_likeness + clear_lead) continue;
        best = facing;
        best_likeness = likeness;
    }
    // The head is on the midline and the feet are beside it.
    const Points upright = turned(points, best);
    const Box whole = box_around(upright);
    const auto is_split = [&](float from, float to) {
        return slab(upright, whole, from, to, whole.center().x(), 0.01F).isEmpty();
    };
    return is_split(0.85F, 1) && !is_split(0, 0.15F) ? Vec3(-best.up) : best.up;
}

}  // namespace

Quat Facing::upright_turn() const {
    Eigen::Matrix3f axes;
    axes << up.cross(forward), up, forward;
    return Quat(axes.transpose()).normalized();
}

Stature measure_stature(const Soup& figure) {
    const Box whole = box_around(figure.points_m);
    const Points points = even_points(figure);
    // Hands, and what they hold, are left out of both.
    const Box legs = slab(points, whole, 0, 0.3F);
    const float middle = (legs.isEmpty() ? whole : legs).center().x();
    const Box hips = slab(points, whole, 0.5F, 0.56F, middle, 0.1F);
    return {whole.sizes().y(), {middle, whole.min().y(), (hips.isEmpty() ? whole : hips).center().z()}};
}

std::optional<Stature> stature_of_body(const Character& rig) {
    Soup body;
    for (const Part& part : rig.parts) {
        if (part.role != Role::rigid) body.add(skin_mesh(part.mesh, rest_posture(rig.skeleton)), part.mesh.triangles);
    }
    if (body.triangles.empty()) return std::nullopt;
    // A garment or a head of hair brings the whole rig, but does not say how tall it stands.
    const Stature measured = measure_stature(body);
    const float expected_m = stature_of_rig(rig.skeleton).height;
    return measured.height > 0.9F * expected_m ? std::optional(measured) : std::nullopt;
}

Stature stature_of_rig(const Skeleton& rig) {
    // The proportions are those of the canonical rig's body.
    constexpr float height_per_head_joint = 1.1375F;
    constexpr float hips_ahead_per_height = 0.009F;
    const std::vector<Affine> rest = rest_world_transforms(rig);
    const BoneIndex head = find_bone(rig, "Head");
    float height_m = head == no_bone ? 0 : height_per_head_joint * rest[head].translation().y();
    for (const Affine& bone : rest) height_m = std::max(height_m, bone.translation().y());
    const Vec3 hips = rest[find_hips(rig)].translation();
    return {height_m, {hips.x(), 0, hips.z() + hips_ahead_per_height * height_m}};
}

Facing guess_facing(const Soup& figure, const std::optional<Vec3>& up, const std::optional<Vec3>& forward) {
    const Points points = even_points(figure);
    Facing facing{up ? *up : guess_up(points, forward)};
    facing.forward = forward ? *forward : thinnest_level_direction(points, facing.up);
    if (forward) return facing;
    const Points upright = turned(points, facing);
    const Box whole = box_around(upright);
    const Box soles = slab(upright, whole, 0, 0.03F);
    const Box shins = slab(upright, whole, 0.07F, 0.1F);
    constexpr float clearly_behind = 0.008F;
    if (!soles.isEmpty() && !shins.isEmpty() &&
        soles.center().z() < shins.center().z() - clearly_behind * whole.sizes().y()) {
        facing.forward = -facing.forward;
    }
    return facing;
}

Affine match_stature(const Stature& from, const Stature& to) {
    constexpr float same_within = 0.012F;
    const bool is_in_place = std::abs(from.height - to.height) < same_within * to.height &&
                             (from.under_hips - to.under_hips).norm() < same_within * to.height;
    if (is_in_place) return Affine::Identity();
    return Eigen::Translation3f(to.under_hips) * Eigen::Scaling(to.height / from.height) *
           Eigen::Translation3f(-from.under_hips);
}

}  // namespace fitgate
