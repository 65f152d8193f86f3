#include "qa/geometry/surface_samples.h"

#include <unordered_set>

namespace fitgate {

std::vector<Vec3> sample_surface(std::span<const Vec3> points, std::span<const Triangle> triangles, float spacing) {
    Box bounds;
    for (const Vec3& point : points) bounds.extend(point);
    std::vector<Vec3> samples;
    std::unordered_set<std::uint64_t> taken;
    const auto offer = [&](const Vec3& point) {
        const Eigen::Vector3<std::uint64_t> cube = ((point - bounds.min()) / spacing).cwiseAbs().cast<std::uint64_t>();
        if (taken.insert(cube.x() << 42U ^ cube.y() << 21U ^ cube.z()).second) samples.push_back(point);
    };
    const auto steps = [&](const Vec3& from, const Vec3& to) {
        return 1 + static_cast<int>((to - from).norm() / spacing);
    };
    for (const Triangle& triangle : triangles) {
        const Corners corners{points[triangle[0]], points[triangle[1]], points[triangle[2]]};
        const int rows = std::max(steps(corners[0], corners[1]), steps(corners[0], corners[2]));
        for (int row = 0; row <= rows; ++row) {
            const float down = static_cast<float>(row) / rows;
            const Vec3 left = point_on(corners, {down, 0});
            const Vec3 right = point_on(corners, {0, down});
            const int columns = steps(left, right);
            for (int column = 0; column <= columns; ++column) offer(left + (right - left) * column / columns);
        }
    }
    return samples;
}

}  // namespace fitgate
