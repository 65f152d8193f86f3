// The side of a wall: Bærentzen and Aanæs, "Signed Distance Computation Using the Angle Weighted Pseudonormal", 2005.

#include "qa/armor/gate/plate.h"

#include <algorithm>

#include "qa/geometry/topology.h"
#include "qa/model/gather.h"

namespace fitgate {
namespace {

Vec3 pseudonormal_at(const PosedPlate& wall, const Spot& spot) {
    constexpr float on_edge = 1e-4F;
    const Vec3 weights(1 - spot.place.sum(), spot.place.x(), spot.place.y());
    int corner = 0;
    if (weights.maxCoeff(&corner) > 1 - on_edge) {
        const std::uint32_t point = wall.plate.triangles[spot.triangle][corner];
        Vec3 sum = Vec3::Zero();
        for (const std::uint32_t triangle : wall.plate.fans.at(point)) {
            const Triangle& points = wall.plate.triangles[triangle];
            const auto at = std::ranges::find(points, point) - points.begin();
            const Corners corners = wall.shape.corners(triangle);
            const Vec3 a = corners[(at + 1) % 3] - corners[at];
            const Vec3 b = corners[(at + 2) % 3] - corners[at];
            sum += std::atan2(a.cross(b).norm(), a.dot(b)) * wall.shape.normal(triangle);
        }
        return sum;
    }
    const bool is_on_edge = weights.minCoeff(&corner) < on_edge;
    const std::uint32_t across = is_on_edge ? wall.plate.neighbours[spot.triangle][(corner + 1) % 3] : no_triangle;
    return wall.shape.normal(spot.triangle) + (across == no_triangle ? Vec3::Zero() : wall.shape.normal(across));
}

float distance_to_rim_m(const PosedPlate& wall, const Vec3& point_m) {
    float least_m2 = 1e12F;
    for (const auto [from, to] : wall.plate.rim) {
        const Vec3 offset = point_m - wall.shape.points_m[from];
        const Vec3 edge = wall.shape.points_m[to] - wall.shape.points_m[from];
        const float share = std::clamp(offset.dot(edge) / edge.squaredNorm(), 0.0F, 1.0F);
        least_m2 = std::min(least_m2, (offset - share * edge).squaredNorm());
    }
    return std::sqrt(least_m2);
}

}  // namespace

std::vector<Plate> find_plates(const Surface& surface) {
    std::vector<Triangle> triangles = surface.triangles;
    std::vector<Plate> plates;
    for (const Island& island : wind_consistently(triangles)) {
        Plate& plate = plates.emplace_back();
        plate.triangles = gather(triangles, island.triangles);
        plate.neighbours = find_neighbours(plate.triangles);
        plate.rest_tree = BoxTree(surface.rest_m, plate.triangles);
        for (std::uint32_t triangle = 0; triangle < plate.triangles.size(); ++triangle) {
            const Triangle& points = plate.triangles[triangle];
            for (int corner = 0; corner < 3; ++corner) {
                plate.fans[points[corner]].push_back(triangle);
                if (plate.neighbours[triangle][corner] == no_triangle)
                    plate.rim.push_back({points[corner], points[(corner + 1) % 3]});
            }
        }
    }
    return plates;
}

PlateOffset offset_from(const PosedPlate& wall, const Vec3& point_m) {
    const Spot spot = wall.shape.nearest(point_m, 1e6F);
    if (!spot) return {0, -1};
    const Vec3 foot_m = wall.shape.point(spot);
    const Vec3 normal = pseudonormal_at(wall, spot).normalized();
    const float height_m = (point_m - foot_m).dot(normal);
    const float margin_m = distance_to_rim_m(wall, foot_m);
    constexpr float on_rim_m = 1e-5F;
    if (margin_m > on_rim_m) return {std::copysign(spot.distance_m, height_m), margin_m};
    return {height_m, -(point_m - foot_m - height_m * normal).norm()};
}

}  // namespace fitgate
