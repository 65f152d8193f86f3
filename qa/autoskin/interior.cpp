#include "qa/autoskin/interior.h"

#include <algorithm>
#include <queue>

#include "qa/geometry/surface_samples.h"

namespace fitgate {
namespace {

constexpr float beyond_any_figure_m = 1e6F;

/// The least and the greatest distance at which a line meets the surface; the wrong way round if it does not.
std::pair<float, float> span_of_hits(const Shape& surface, const Vec3& origin, const Vec3& direction) {
    std::pair span{beyond_any_figure_m, -beyond_any_figure_m};
    surface.pierce(origin, direction, span.second, span.first, [&](const Spot& spot, float) {
        span = {std::min(span.first, spot.distance_m), std::max(span.second, spot.distance_m)};
    });
    return span;
}

}  // namespace

bool is_enclosed(const Shape& surface, const Vec3& point_m) {
    static const std::array<Vec3, 7> lines{Vec3::UnitZ(),
                                           Vec3::UnitX(),
                                           Vec3::UnitY(),
                                           Vec3(1, 1, 1).normalized(),
                                           Vec3(-1, 1, 1).normalized(),
                                           Vec3(1, -1, 1).normalized(),
                                           Vec3(1, 1, -1).normalized()};
    constexpr int most_ways_out = 3;
    int ways_out = 0;
    for (const Vec3& line : lines) {
        const auto [first, last] = span_of_hits(surface, point_m, line);
        if (first > last) return false;
        if ((first > 0 || last < 0) && ++ways_out > most_ways_out) return false;
    }
    return true;
}

bool stays_inside(const Shape& surface, const Vec3& from_m, const Vec3& to_m) {
    const float length_m = (to_m - from_m).norm();
    const float slack_m = 0.02F * length_m;
    if (length_m == 0) return true;
    const Vec3 direction = (to_m - from_m) / length_m;
    std::vector<float> walls_m{0, length_m};
    surface.pierce(from_m, direction, slack_m, length_m,
                   [&](const Spot& spot, float) { walls_m.push_back(spot.distance_m); });
    std::sort(walls_m.begin(), walls_m.end());
    for (std::size_t i = 1; i < walls_m.size(); ++i) {
        if (walls_m[i] - walls_m[i - 1] < slack_m) continue;
        if (!is_enclosed(surface, from_m + 0.5F * (walls_m[i - 1] + walls_m[i]) * direction)) return false;
    }
    return true;
}

CubeSolid::CubeSolid(const Soup& figure, float cube_m) : bounds_(figure.tree.bounds()), cube_m_(cube_m) {
    counts_ = cell_of(bounds_.max()) + Eigen::Vector3i::Ones();
    const auto middle_of = [&](const Eigen::Vector3i& cell) -> Vec3 {
        return bounds_.min() + cube_m * (cell.cast<float>() + Vec3::Constant(0.5F));
    };
    // Of the six ways out of each cube, how many the surface stops.
    std::vector<std::uint8_t> stopped(counts_.prod(), 0);
    for (int axis = 0; axis < 3; ++axis) {
        const int across = (axis + 1) % 3;
        const int down = (axis + 2) % 3;
        Eigen::Vector3i cell;
        for (int column = 0; column < counts_[across] * counts_[down]; ++column) {
            cell[across] = column % counts_[across];
            cell[down] = column / counts_[across];
            cell[axis] = 0;
            const auto [first, last] = span_of_hits(figure.shape(), middle_of(cell), Vec3::Unit(axis));
            for (; first <= last && cell[axis] < counts_[axis]; ++cell[axis])
                stopped[slot_of(cell)] += (first < cell[axis] * cube_m ? 1 : 0) + (last > cell[axis] * cube_m ? 1 : 0);
        }
    }
    constexpr std::uint8_t enough_stopped = 5;
    for (const Vec3& point : sample_surface(figure.points_m, figure.triangles, cube_m / 2))
        stopped[slot_of(cell_of(point).cwiseMax(0).cwiseMin(counts_ - Eigen::Vector3i::Ones()))] = enough_stopped;

    cube_of_slot_.assign(stopped.size(), no_triangle);
    for (int slot = 0; slot < counts_.prod(); ++slot) {
        if (stopped[slot] < enough_stopped) continue;
        cube_of_slot_[slot] = static_cast<std::uint32_t>(cubes_.size());
        const int row = slot / counts_.x();
        cubes_.push_back(middle_of({slot % counts_.x(), row % counts_.y(), row / counts_.y()}));
    }
}

Eigen::Vector3i CubeSolid::cell_of(const Vec3& point_m) const {
    return ((point_m - bounds_.min()) / cube_m_).array().floor().cast<int>();
}

std::size_t CubeSolid::slot_of(const Eigen::Vector3i& cell) const {
    return (cell.z() * counts_.y() + cell.y()) * counts_.x() + cell.x();
}

std::uint32_t CubeSolid::cube_at(const Vec3& point_m) const {
    const Eigen::Vector3i cell = cell_of(point_m);
    const bool is_in_grid = (cell.array() >= 0).all() && (cell.array() < counts_.array()).all();
    return is_in_grid ? cube_of_slot_[slot_of(cell)] : no_triangle;
}

std::vector<float> CubeSolid::distances_from(std::uint32_t start) const {
    std::vector<float> distances_m(cubes_.size(), std::numeric_limits<float>::infinity());
    using Reached = std::pair<float, std::uint32_t>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> front;
    front.emplace(distances_m[start] = 0, start);
    while (!front.empty()) {
        const auto [distance_m, cube] = front.top();
        front.pop();
        if (distance_m > distances_m[cube]) continue;
        for (int way = 0; way < 27; ++way) {
            const Vec3 step = cube_m_ * Eigen::Vector3i(way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1).cast<float>();
            const std::uint32_t next = cube_at(cubes_[cube] + step);
            if (next != no_triangle && distance_m + step.norm() < distances_m[next])
                front.emplace(distances_m[next] = distance_m + step.norm(), next);
        }
    }
    return distances_m;
}

}  // namespace fitgate
