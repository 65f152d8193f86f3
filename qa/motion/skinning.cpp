#include "qa/motion/skinning.h"

#include <algorithm>
#include <numeric>

#include "qa/motion/dual_quaternions.h"

namespace fitgate {

float weight_of(const MorphTarget& morph, const MorphWeights& weights) {
    auto animated = weights.find(morph.channel);
    if (animated == weights.end()) animated = weights.find(morph.name);
    const float weight = animated == weights.end() ? morph.rest_weight : animated->second;
    if (morph.response.empty()) return weight;
    // The line runs on beyond its ends.
    const auto to = std::find_if(morph.response.begin() + 1, morph.response.end() - 1,
                                 [&](const Vec2& point) { return point.x() > weight; });
    const Vec2& from = *std::prev(to);
    return std::lerp(from.y(), to->y(), (weight - from.x()) / (to->x() - from.x()));
}

Posture rest_posture(const Skeleton& skeleton) {
    return {rest_world_transforms(skeleton), {}};
}

Posture sample_posture(const Skeleton& skeleton, const Clip& clip, float time_s) {
    return {world_transforms(skeleton, sample_pose(skeleton, clip, time_s)), sample_morphs(clip, time_s)};
}

void skin_vertices(const Mesh& mesh, const Posture& posture, std::span<const std::uint32_t> vertices,
                   std::span<Vec3> posed) {
    for (std::size_t i = 0; i < vertices.size(); ++i) posed[i] = mesh.positions[vertices[i]];
    for (const MorphTarget& morph : mesh.morphs) {
        const float weight = weight_of(morph, posture.morphs);
        if (weight == 0) continue;
        for (std::size_t i = 0; i < vertices.size(); ++i) posed[i] += weight * morph.offsets[vertices[i]];
    }

    std::vector<Eigen::Matrix4f> palette;
    palette.reserve(mesh.joints.size());
    for (const Joint& joint : mesh.joints) palette.push_back((posture.world[joint.bone] * joint.inverse_bind).matrix());

    if (!mesh.dual_quaternion_shares.empty()) return skin_with_dual_quaternions(mesh, palette, vertices, posed);

    // Each matrix column is one SIMD register.
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vec4 x = Vec4::Constant(posed[i].x());
        const Vec4 y = Vec4::Constant(posed[i].y());
        const Vec4 z = Vec4::Constant(posed[i].z());
        Vec4 sum = Vec4::Zero();
        for (const Influence& influence : mesh.influences_of(vertices[i])) {
            const Eigen::Matrix4f& to_world = palette[influence.joint];
            sum += influence.weight * (to_world.col(0).cwiseProduct(x) + to_world.col(1).cwiseProduct(y) +
                                       to_world.col(2).cwiseProduct(z) + to_world.col(3));
        }
        posed[i] = sum.head<3>();
    }
}

std::vector<Vec3> skin_mesh(const Mesh& mesh, const Posture& posture) {
    std::vector<std::uint32_t> vertices(mesh.positions.size());
    std::iota(vertices.begin(), vertices.end(), 0);
    std::vector<Vec3> posed(vertices.size());
    skin_vertices(mesh, posture, vertices, posed);
    return posed;
}

}  // namespace fitgate
