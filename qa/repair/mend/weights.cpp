// After Abdrashitov, Raichstat, Monsen and Hill, "Robust Skin Weights Transfer via Weight Inpainting", 2023.

#include "qa/repair/mend/weights.h"

#include <algorithm>

#include "qa/model/influences.h"
#include "qa/motion/skinning.h"

namespace fitgate::repair {
namespace {

/// For each point, the weights that it is drawn to and how firmly. The other parts hold their points where they are.
std::pair<PointValues, Eigen::VectorXd> wanted_weights(const Character& character, const Cloth& cloth,
                                                       const WholeSkin& skin, const std::vector<bool>& is_chosen) {
    constexpr double fixed_hold = 1e6;
    const Posture rest = rest_posture(character.skeleton);
    PointValues wanted = PointValues::Zero(cloth.size(), character.skeleton.size());
    Eigen::VectorXd holds = Eigen::VectorXd::Zero(cloth.size());
    std::vector<bool> is_pinned(cloth.size(), false);
    for (const std::uint32_t point : cloth.pinned) is_pinned[point] = true;
    for (PartIndex part = 0; part < std::ssize(character.parts); ++part) {
        if (!cloth.holds(part)) continue;
        const Mesh& mesh = character.parts[part].mesh;
        const std::vector<Vec3> rest_m = skin_mesh(mesh, rest);
        for (std::uint32_t vertex = 0; vertex < rest_m.size(); ++vertex) {
            const std::uint32_t point = cloth.point_of[part][vertex];
            const bool is_free = is_chosen[part] && !is_pinned[point];
            if (is_free && holds[point] > 0) continue;
            const Spot match = is_free ? match_to_skin(skin, rest_m[vertex], cloth.normals[point]) : Spot{};
            holds[point] = match ? hold_of_match(match.distance_m) : is_free ? faint_hold : fixed_hold;
            const BoneWeights weights = match ? skin.weights(match) : bone_weights(character.skeleton, mesh, vertex);
            wanted.row(point) = weights.cast<double>().transpose();
        }
    }
    return {std::move(wanted), std::move(holds)};
}

/// For each bone, the mesh's joint for it or for the nearest bone above it.
std::vector<std::uint32_t> joints_by_bone(const Skeleton& skeleton, const Mesh& mesh) {
    std::vector<std::uint32_t> joints(skeleton.bones.size(), no_triangle);
    for (std::uint32_t joint = mesh.joints.size(); joint-- > 0;) joints[mesh.joints[joint].bone] = joint;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (joints[bone] == no_triangle && skeleton[bone].parent != no_bone)
            joints[bone] = joints[skeleton[bone].parent];
    }
    return joints;
}

void fade_out_lightest(std::vector<Influence>& influences) {
    constexpr float negligible = 0.002F;
    sort_heaviest_first(influences);
    const float floor = fading_floor(influences, negligible);
    influences.resize(std::min(influences.size(), most_influences));
    for (Influence& influence : influences) influence.weight -= floor;
}

void apply_weights(Mesh& mesh, const Skeleton& skeleton, const WholeSkin& skin, std::span<const std::uint32_t> points,
                   const PointValues& weights) {
    const Mesh old = mesh;
    const std::vector<std::uint32_t> joints = joints_by_bone(skeleton, mesh);
    mesh.influences.clear();
    mesh.influence_starts = {0};
    std::vector<Influence> influences;
    for (std::uint32_t vertex = 0; vertex < points.size(); ++vertex) {
        influences.clear();
        for (std::uint32_t joint = 0; joint < mesh.joints.size(); ++joint) influences.push_back({joint, 0});
        float own_share = 0;
        for (const Influence& influence : old.influences_of(vertex)) {
            const BoneIndex bone = mesh.joints[influence.joint].bone;
            // Exporters give vertices without weights to a bone that hangs on nothing.
            if (skin.follows(bone) || nearest_joint(skeleton, skeleton[bone].parent) == no_bone) continue;
            influences[influence.joint].weight += influence.weight;
            own_share += influence.weight;
        }
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            if (joints[bone] != no_triangle && skin.follows(bone))
                influences[joints[bone]].weight += (1 - own_share) * static_cast<float>(weights(points[vertex], bone));
        }
        fade_out_lightest(influences);
        if (!append_influences(mesh, influences)) append_influences(mesh, old.influences_of(vertex));
    }
}

}  // namespace

void transfer_weights(Character& character, const Cloth& cloth, const WholeSkin& skin,
                      const std::vector<bool>& is_chosen) {
    auto [weights, holds] = wanted_weights(character, cloth, skin, is_chosen);
    const SmoothField field(cloth.links, holds);
    for (Eigen::Index bone = 0; bone < weights.cols(); ++bone) {
        if (!weights.col(bone).isZero()) weights.col(bone) = field.solve(weights.col(bone).cwiseProduct(holds));
    }
    for (PartIndex part = 0; part < std::ssize(character.parts); ++part) {
        if (is_chosen[part] && cloth.holds(part))
            apply_weights(character.parts[part].mesh, character.skeleton, skin, cloth.point_of[part], weights);
    }
}

}  // namespace fitgate::repair
