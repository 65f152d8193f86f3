#include "qa/repair/mend/reshape.h"

#include "qa/geometry/point_grid.h"
#include "qa/geometry/triangle.h"

namespace fitgate::repair {
namespace {

/// Müller, Bender, Chentanez and Macklin, "A Robust Method to Extract the Rotational Part of Deformations", 2016.
Quat rotation_in(const Eigen::Matrix3f& map) {
    constexpr int most_steps = 30;
    Quat rotation = Quat::Identity();
    for (int step = 0; step < most_steps; ++step) {
        const Eigen::Matrix3f axes = rotation.toRotationMatrix();
        Vec3 spin = Vec3::Zero();
        for (int axis = 0; axis < 3; ++axis) spin += axes.col(axis).cross(map.col(axis));
        spin /= std::abs(axes.cwiseProduct(map).sum()) + 1e-9F;
        if (!(spin.norm() > 1e-5F)) break;
        rotation = (Quat(Eigen::AngleAxisf(std::min(spin.norm(), 1.0F), spin.normalized())) * rotation).normalized();
    }
    return rotation;
}

}  // namespace

std::vector<std::uint32_t> first_twins(std::span<const Vec3> positions) {
    PointGrid grid(positions.size(), 1e-5F);
    std::vector<std::uint32_t> twins(positions.size());
    for (std::uint32_t i = 0; i < twins.size(); ++i)
        twins[i] =
            grid.find_or_add(positions[i], i, [&](std::uint32_t known) { return positions[known] == positions[i]; });
    return twins;
}

Eigen::Matrix3f skinning_slope(const Mesh& mesh, const Posture& posture, std::uint32_t vertex) {
    Eigen::Matrix3f slope = Eigen::Matrix3f::Zero();
    for (const Influence& influence : mesh.influences_of(vertex)) {
        const Joint& joint = mesh.joints[influence.joint];
        slope += influence.weight * posture.world[joint.bone].linear() * joint.inverse_bind.linear();
    }
    return slope;
}

void place_at_rest(Mesh& mesh, const Posture& rest, std::span<const Vec3> wanted_m) {
    constexpr float negligible_m = 1e-5F;
    const std::vector<Vec3> now_m = skin_mesh(mesh, rest);
    const std::vector<std::uint32_t> twins = first_twins(mesh.positions);
    for (std::uint32_t vertex = 0; vertex < now_m.size(); ++vertex) {
        const Vec3 step_m = wanted_m[vertex] - now_m[vertex];
        if (twins[vertex] != vertex) {
            mesh.positions[vertex] = mesh.positions[twins[vertex]];
        } else if (step_m.norm() > negligible_m) {
            const Vec3 step = skinning_slope(mesh, rest, vertex).inverse() * step_m;
            if (step.allFinite()) mesh.positions[vertex] += step;
        }
    }
}

std::vector<Quat> turns_between(const Mesh& before, std::span<const Vec3> after) {
    const std::vector<std::uint32_t> twins = first_twins(before.positions);
    std::vector<Eigen::Matrix3f> maps(after.size(), Eigen::Matrix3f::Zero());
    std::vector<bool> has_moved(after.size(), false);
    for (const Triangle& triangle : before.triangles) {
        const Corners from = corners_of(before.positions, triangle);
        const Corners to = corners_of(after, triangle);
        Eigen::Matrix3f map = 2 * area_vector(to).normalized() * area_vector(from).normalized().transpose();
        for (int side = 0; side < 3; ++side) {
            map += (to[(side + 1) % 3] - to[side]).normalized() *
                   (from[(side + 1) % 3] - from[side]).normalized().transpose();
        }
        for (const std::uint32_t vertex : triangle) {
            maps[twins[vertex]] += map;
            if (from != to) has_moved[twins[vertex]] = true;
        }
    }
    std::vector<Quat> turns(after.size(), Quat::Identity());
    for (std::uint32_t vertex = 0; vertex < turns.size(); ++vertex) {
        if (has_moved[vertex]) turns[vertex] = rotation_in(maps[vertex]);
        turns[vertex] = turns[twins[vertex]];
    }
    return turns;
}

void turn_normals(const Mesh& before, Mesh& after) {
    if (before.normals.empty() || before.positions == after.positions) return;
    const std::vector<Quat> turns = turns_between(before, after.positions);
    for (std::size_t vertex = 0; vertex < turns.size(); ++vertex)
        after.normals[vertex] = turns[vertex] * before.normals[vertex];
}

}  // namespace fitgate::repair
