#include "qa/shells/lift.h"

#include <algorithm>
#include <cmath>

#include "qa/shells/body_zones.h"

namespace fitgate::shell {
namespace {

/// Weighted by the angle at each corner, so that it does not depend on how a quad was split.
std::vector<Vec3> point_normals(const Pattern& pattern) {
    std::vector<Vec3> normals(pattern.points.size(), Vec3::Zero());
    for (const PatternFace& face : pattern.faces) {
        const Corners corners = pattern.corners(face);
        const Vec3 normal = area_vector(corners).normalized();
        for (int corner = 0; corner < 3; ++corner) {
            const Vec3 first = corners[(corner + 1) % 3] - corners[corner];
            const Vec3 second = corners[(corner + 2) % 3] - corners[corner];
            normals[face.points[corner]] += std::atan2(first.cross(second).norm(), first.dot(second)) * normal;
        }
    }
    for (Vec3& normal : normals) normal.normalize();
    return normals;
}

/// One round of averaging, in which neighbours count for less the further they are beyond `reach_m`. So a dense body
/// is smoothed and a coarse one is left alone.
std::vector<Vec3> blend_with_neighbours(const Pattern& pattern, std::vector<Vec3> values, float reach_m) {
    const std::vector<Vec3> before = values;
    std::vector<float> totals(values.size(), 1);
    for (const PatternFace& face : pattern.faces) {
        for (int side = 0; side < 3; ++side) {
            const std::uint32_t own = face.points[side];
            const std::uint32_t other = face.points[(side + 1) % 3];
            const float distance = (pattern.points[own].skin_m - pattern.points[other].skin_m).norm() / reach_m;
            const float weight = std::exp(-distance * distance);
            values[own] += weight * before[other];
            totals[own] += weight;
        }
    }
    for (std::size_t point = 0; point < values.size(); ++point) values[point] /= totals[point];
    return values;
}

}  // namespace

void lift_off_skin(Pattern& pattern, float offset_m) {
    constexpr int rounds = 6;
    constexpr float least_cosine = 0.75F;
    const float reach_m = 1.5F * offset_m;
    std::vector<Vec3> ways = point_normals(pattern);
    for (int round = 0; round < rounds; ++round) {
        ways = blend_with_neighbours(pattern, std::move(ways), reach_m);
        for (Vec3& way : ways) way.normalize();
    }
    std::vector<float> cosines(ways.size(), 1);
    for (const PatternFace& face : pattern.faces) {
        const Vec3 normal = area_vector(pattern.corners(face)).normalized();
        for (const std::uint32_t point : face.points)
            cosines[point] = std::min(cosines[point], ways[point].dot(normal));
    }

    std::vector<Vec3> outside_m;
    for (std::size_t point = 0; point < ways.size(); ++point)
        outside_m.emplace_back(pattern.points[point].skin_m +
                               offset_m / std::max(cosines[point], least_cosine) * ways[point]);
    for (int round = 0; round < rounds; ++round) {
        const std::vector<Vec3> smooth_m = blend_with_neighbours(pattern, outside_m, reach_m);
        for (std::size_t point = 0; point < ways.size(); ++point) {
            const float room_m = 2 * offset_m - (outside_m[point] - pattern.points[point].skin_m).norm();
            const float rise_m = std::min(ways[point].dot(smooth_m[point] - outside_m[point]), room_m);
            outside_m[point] += std::max(rise_m, 0.0F) * ways[point];
        }
    }
    for (std::size_t point = 0; point < ways.size(); ++point)
        pattern.points[point].lift_m = outside_m[point] - pattern.points[point].skin_m;
}

void lean_out_of_hip_fold(Pattern& pattern, const Skeleton& skeleton, float offset_m) {
    constexpr float lean = 0.9F;
    const std::vector<segments::Place> places = segments::places_of_bones(skeleton);
    for (PatternPoint& point : pattern.points) {
        float on_pelvis = 0;
        float on_thighs = 0;
        for (const Influence& influence : point.weights) {
            const segments::Place place = places[pattern.joints[influence.joint].bone];
            if (place.zone == segments::Zone::hips) (place.side == 0 ? on_pelvis : on_thighs) += influence.weight;
        }
        const float in_fold = 4 * on_pelvis * on_thighs;
        const Vec3 way = point.lift_m.normalized();
        const float in_front = std::clamp(3 * way.z(), 0.0F, 1.0F);
        point.lift_m += lean * offset_m * in_fold * in_fold * in_front * (Vec3::UnitY() - way.y() * way);
    }
}

}  // namespace fitgate::shell
