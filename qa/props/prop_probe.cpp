#include "qa/props/prop_probe.h"

#include <algorithm>

#include "qa/geometry/surface_samples.h"

namespace fitgate {
namespace {

/// How far points lie on each side of a wall.
struct Depths {
    float behind_m = 0;
    float in_front_m = 0;
    std::uint32_t deepest = no_triangle;  ///< The triangle over the point that is furthest behind.
};

/// A point that is further than `most_m` from the wall counts as that far in front. For a body, `in_front_m` only says
/// whether any point is outside.
Depths measure_depths(std::span<const Vec3> samples, const Affine& place, const Shape& wall,
                      const std::vector<bool>& is_exempt, float most_m, bool is_body) {
    // Beyond a rim or a ridge the nearest face says nothing of sides, so only points straight behind a face count.
    constexpr float straight = 0.9F;
    const Box bounds = wall.tree->bounds();
    Depths depths;
    // Neighbours in the list are mostly neighbours in space, and none inside this ball can change the result.
    Vec3 settled = Vec3::Zero();
    float settled_m = 0;
    for (const Vec3& sample : samples) {
        const Vec3 point = place * sample;
        if ((point - settled).norm() < settled_m) continue;
        const Spot spot = is_body && !bounds.contains(point) ? Spot{} : wall.nearest(point, most_m);
        const float height_m = spot ? (point - wall.point(spot)).dot(wall.normal(spot.triangle)) : most_m;
        depths.in_front_m = std::max(depths.in_front_m, height_m);
        if (!spot) continue;
        if (!is_exempt[spot.triangle] && -height_m >= straight * spot.distance_m && spot.distance_m > depths.behind_m) {
            depths.behind_m = spot.distance_m;
            depths.deepest = spot.triangle;
        }
        settled = point;
        settled_m = depths.behind_m - spot.distance_m;
        if (height_m > 0)
            settled_m = is_body ? spot.distance_m : std::min(spot.distance_m, depths.in_front_m - spot.distance_m);
        if (height_m <= 0 && !is_body) settled_m = std::min(settled_m, spot.distance_m);
    }
    return depths;
}

}  // namespace

PropProbe::PropProbe(const Fitting& fitting, PartIndex prop)
    : surface_(fitting.surfaces[prop]),
      bone_(fitting.part(prop).mesh.joints[0].bone),
      from_rest_(rest_world_transforms(fitting.character.skeleton)[bone_].inverse()),
      tree_(surface_.rest_m, surface_.triangles) {
    constexpr float samples_along = 80;
    if (!surface_.triangles.empty())
        samples_m_ =
            sample_surface(surface_.rest_m, surface_.triangles, tree_.bounds().diagonal().norm() / samples_along);
}

Affine PropProbe::motion(const Frame& frame) const {
    return frame.is_at_rest() ? Affine::Identity() : frame.posture().world[bone_] * from_rest_;
}

std::optional<Intrusion> PropProbe::intrusion(Frame& frame, PartIndex other, const std::vector<bool>& is_exempt) const {
    const Affine to_frame = motion(frame);
    const Affine to_rest = to_frame.inverse();
    if (samples_m_.empty() || !to_rest.matrix().allFinite()) return std::nullopt;
    const Shape wall = frame.wall(other);
    const Box bounds = tree_.bounds().transformed(to_frame);
    Intrusion found;
    Box cuts;
    wall.tree->in_box(bounds, [&](std::uint32_t triangle) {
        if (is_exempt[triangle]) return;
        const Corners posed = wall.corners(triangle);
        const Corners face{to_rest * posed[0], to_rest * posed[1], to_rest * posed[2]};

        bool is_cut = false;
        tree_.in_box(Box(face[0]).extend(face[1]).extend(face[2]), [&](std::uint32_t own) {
            const std::optional<Cut> cut = cut_through(face, corners_of(surface_.rest_m, surface_.triangles[own]));
            if (cut) cuts.extend(point_on(posed, cut->from)).extend(point_on(posed, cut->to));
            is_cut = is_cut || cut.has_value();
        });
        if (is_cut) found.triangles.push_back(triangle);
    });
    const bool is_skin = frame.fitting().is_skin(other);
    const bool may_be_buried = is_skin && wall.tree->bounds().contains(bounds);
    if (found.triangles.empty() && !may_be_buried) return std::nullopt;

    // A blade that nicks the edge of a cape is far on both sides of it, so a wall is judged by the size of the hole
    // too.
    const float most_m = is_skin ? wall.tree->bounds().sizes().minCoeff() / 2 : cuts.diagonal().norm();
    const Depths depths = measure_depths(samples_m_, to_frame, wall, is_exempt, most_m, is_skin);
    if (depths.deepest == no_triangle || (found.triangles.empty() && depths.in_front_m > 0)) return std::nullopt;
    found.depth_m = is_skin ? depths.behind_m : std::min(depths.behind_m, depths.in_front_m);
    if (found.triangles.empty()) found.triangles = {depths.deepest};
    std::ranges::sort(found.triangles);
    const Vec3 deepest_m = centre_of(wall.corners(depths.deepest));
    found.position_m =
        centre_of(wall.corners(*std::ranges::min_element(found.triangles, {}, [&](std::uint32_t triangle) {
            return (centre_of(wall.corners(triangle)) - deepest_m).squaredNorm();
        })));
    return found;
}

}  // namespace fitgate
