// After Abdrashitov, Raichstat, Monsen and Hill, "Robust Skin Weights Transfer via Weight Inpainting", 2023.

#include "qa/repair/mend/weights.h"

#include <algorithm>

#include "qa/geometry/points.h"
#include "qa/model/gather.h"
#include "qa/model/influences.h"
#include "qa/motion/skinning.h"

namespace fitgate::repair {
namespace {

std::vector<bool> pinned_flags(const Cloth& cloth) {
    std::vector<bool> is_pinned(cloth.size(), false);
    for (const std::uint32_t point : cloth.pinned) is_pinned[point] = true;
    return is_pinned;
}

/// For each point, the weights that it is drawn to and how firmly. The other parts hold their points where they are.
std::pair<PointValues, Eigen::VectorXd> wanted_weights(const Character& character, const Cloth& cloth,
                                                       const WholeSkin& skin, const std::vector<bool>& is_chosen) {
    constexpr double fixed_hold = 1e6;
    const Posture rest = rest_posture(character.skeleton);
    PointValues wanted = PointValues::Zero(cloth.size(), character.skeleton.size());
    Eigen::VectorXd holds = Eigen::VectorXd::Zero(cloth.size());
    const std::vector<bool> is_pinned = pinned_flags(cloth);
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

/// `weights_of` gives a vertex's new weights, or nothing to leave them.
template <class WeightsOf>
void apply_weights(Mesh& mesh, const Skeleton& skeleton, const WholeSkin& skin, WeightsOf weights_of) {
    const Mesh old = mesh;
    const std::vector<std::uint32_t> joints = joints_by_bone(skeleton, mesh);
    mesh.influences.clear();
    mesh.influence_starts = {0};
    std::vector<Influence> influences;
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const std::optional<BoneWeights> weights = weights_of(vertex);
        if (!weights) {
            std::ranges::copy(old.influences_of(vertex), std::back_inserter(mesh.influences));
            mesh.influence_starts.push_back(static_cast<std::uint32_t>(mesh.influences.size()));
            continue;
        }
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
                influences[joints[bone]].weight += (1 - own_share) * (*weights)[bone];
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
    const std::vector<bool> is_pinned = pinned_flags(cloth);
    for (PartIndex part = 0; part < std::ssize(character.parts); ++part) {
        if (!is_chosen[part] || !cloth.holds(part)) continue;
        apply_weights(
            character.parts[part].mesh, character.skeleton, skin, [&, &solved = weights](std::uint32_t vertex) {
                const std::uint32_t point = cloth.point_of[part][vertex];
                return is_pinned[point] ? std::nullopt
                                        : std::optional<BoneWeights>(solved.row(point).transpose().cast<float>());
            });
    }
}

void match_weights(Character& character, const Cloth& cloth, const WholeSkin& skin, PartIndex outer, PartIndex inner,
                   std::span<const std::uint32_t> faces) {
    constexpr float full_m = 0.03F;
    constexpr float none_m = 0.08F;
    const Skeleton& skeleton = character.skeleton;
    const Mesh& guide = character.parts[inner].mesh;
    const std::vector<Vec3> guide_m = skin_mesh(guide, rest_posture(skeleton));
    Soup whole;
    whole.add(guide_m, guide.triangles);
    whole.build_tree();
    Soup patch;
    patch.add(guide_m, gather(guide.triangles, faces));
    patch.build_tree();
    const Mesh old = character.parts[outer].mesh;
    const std::vector<Vec3> rest_m = skin_mesh(old, rest_posture(skeleton));
    const std::vector<bool> is_pinned = pinned_flags(cloth);
    apply_weights(character.parts[outer].mesh, skeleton, skin, [&](std::uint32_t vertex) -> std::optional<BoneWeights> {
        const Spot near = patch.shape().nearest(rest_m[vertex], none_m);
        if (!near || is_pinned[cloth.point_of[outer][vertex]]) return std::nullopt;
        const Spot under = whole.shape().nearest(rest_m[vertex], 2 * none_m);
        const float share = std::clamp((none_m - near.distance_m) / (none_m - full_m), 0.0F, 1.0F);
        BoneWeights weights = (1 - share) * bone_weights(skeleton, old, vertex);
        for (int corner = 0; corner < 3; ++corner)
            weights += share * shares_of(under.place)[corner] *
                       bone_weights(skeleton, guide, guide.triangles[under.triangle][corner]);
        return weights;
    });
}

}  // namespace fitgate::repair
