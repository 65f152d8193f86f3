#include "qa/suite/init/rest_shape.h"

#include <algorithm>

#include "qa/geometry/topology.h"
#include "qa/geometry/triangle.h"
#include "qa/motion/skinning.h"

namespace fitgate {
namespace {

/// Whether `is_hit` holds for a triangle whose box is within reach of the point.
template <class IsHit>
bool any_triangle_near(const BoxTree& tree, const Vec3& point_m, float reach_m, const IsHit& is_hit) {
    bool is_found = false;
    tree.near_point(point_m, reach_m * reach_m, [&](std::uint32_t triangle) {
        is_found = is_found || is_hit(triangle);
        return is_found ? -1.0F : reach_m * reach_m;
    });
    return is_found;
}

}  // namespace

RestShape::RestShape(const Skeleton& skeleton, std::span<const Part> parts) {
    const Posture rest = rest_posture(skeleton);
    for (const Part& part : parts) {
        const std::vector<Vec3> rest_m = skin_mesh(part.mesh, rest);
        const WeldedMesh welded = weld(part.mesh, rest_m);
        const auto first = static_cast<std::uint32_t>(points_m_.size());
        for (const std::uint32_t vertex : welded.vertices) points_m_.push_back(rest_m[vertex]);
        for (const Triangle& face : welded.triangles)
            triangles_.push_back({first + face[0], first + face[1], first + face[2]});
    }
    for (const Triangle& face : triangles_) area_m2_ += area_of(corners_of(points_m_, face));
    tree_ = BoxTree(points_m_, triangles_);
}

float RestShape::share_near(const RestShape& other, float reach_m) const {
    float near_m2 = 0;
    for (const Triangle& face : triangles_) {
        const Corners corners = corners_of(points_m_, face);
        const Vec3 centre_m = centre_of(corners);
        const auto is_near = [&](std::uint32_t triangle) {
            const Corners theirs = corners_of(other.points_m_, other.triangles_[triangle]);
            return (point_on(theirs, nearest_place(theirs, centre_m)) - centre_m).norm() <= reach_m;
        };
        if (any_triangle_near(other.tree_, centre_m, reach_m, is_near)) near_m2 += area_of(corners);
    }
    return area_m2_ > 0 ? near_m2 / area_m2_ : 0;
}

std::size_t RestShape::vertices_shared_with(const RestShape& other, float reach_m) const {
    return std::ranges::count_if(points_m_, [&](const Vec3& point_m) {
        return any_triangle_near(other.tree_, point_m, reach_m, [&](std::uint32_t triangle) {
            return std::ranges::any_of(other.triangles_[triangle], [&](std::uint32_t vertex) {
                return (other.points_m_[vertex] - point_m).norm() <= reach_m;
            });
        });
    });
}

}  // namespace fitgate
