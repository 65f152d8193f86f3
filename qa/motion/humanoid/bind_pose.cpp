#include "qa/motion/humanoid/bind_pose.h"

#include <algorithm>

#include "qa/motion/humanoid/baked_clip.h"

namespace fitgate {
namespace {

/// From the space of a skin's bind matrices to the world. Exporters bind in the world's space, the mesh's or the
/// armature's; the right one turns the topmost joint least from its rest.
Affine bind_space(const Skeleton& skeleton, std::span<const Affine> rest, const Part& part) {
    const Joint& top = *std::min_element(part.mesh.joints.begin(), part.mesh.joints.end(),
                                         [](const Joint& a, const Joint& b) { return a.bone < b.bone; });
    Affine as_rested = rest[top.bone] * top.inverse_bind;
    const auto rests_as_bound = [&](const Joint& joint) {
        return (rest[joint.bone] * joint.inverse_bind).isApprox(as_rested, 1e-3F);
    };
    if (std::all_of(part.mesh.joints.begin(), part.mesh.joints.end(), rests_as_bound)) return as_rested;

    std::vector<Affine> candidates;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skeleton[bone].is_joint) continue;
        const bool is_mesh_node = skeleton[bone].name == part.name;
        if (is_mesh_node) candidates.insert(candidates.begin(), rest[bone]);
        if (!is_mesh_node && descends_from(skeleton, top.bone, bone)) candidates.push_back(rest[bone]);
    }
    candidates.push_back(Affine::Identity());
    const Quat rested = decompose(as_rested).rotation;
    const auto misfit = [&](const Affine& space) {
        return std::round(degrees(decompose(space).rotation.angularDistance(rested)));
    };
    Affine space = *std::min_element(candidates.begin(), candidates.end(),
                                     [&](const Affine& a, const Affine& b) { return misfit(a) < misfit(b); });
    space.linear() *= mean_scale(as_rested) / mean_scale(space);
    return space;
}

Vec3 snapped_to_axis(const Vec3& direction, float within_deg) {
    Eigen::Index axis = 0;
    direction.cwiseAbs().maxCoeff(&axis);
    const Vec3 nearest = Vec3::Unit(axis) * (direction[axis] < 0 ? -1 : 1);
    return angle_between_deg(direction, nearest) < within_deg ? nearest : direction.normalized();
}

}  // namespace

std::vector<Affine> bind_pose(const Character& character) {
    const Skeleton& skeleton = character.skeleton;
    const std::vector<Affine> rest = rest_world_transforms(skeleton);
    std::vector<const Part*> skins;
    for (const Part& part : character.parts) {
        if (part.mesh.joints.size() > 1) skins.push_back(&part);
    }
    std::stable_sort(skins.begin(), skins.end(),
                     [](const Part* a, const Part* b) { return a->mesh.joints.size() > b->mesh.joints.size(); });

    std::vector<std::optional<Affine>> bound(rest.size());
    for (const Part* part : skins) {
        Affine space = bind_space(skeleton, rest, *part);
        for (const Joint& joint : part->mesh.joints) {
            // A bone that an earlier skin has placed ties this one to it.
            if (const std::optional<Affine>& placed = bound[joint.bone]) space = *placed * joint.inverse_bind;
        }
        for (const Joint& joint : part->mesh.joints) {
            const Affine world = space * joint.inverse_bind.inverse();
            if (!bound[joint.bone] && world.matrix().allFinite()) bound[joint.bone] = world;
        }
    }
    std::vector<Affine> bind(rest.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        bind[bone] =
            bound[bone].value_or(parent == no_bone ? rest[bone] : bind[parent] * to_affine(skeleton[bone].rest));
    }
    return bind;
}

Quat upright_turn(std::span<const Affine> bind, const BoneMapping& mapping) {
    const std::array<BoneIndex, 3>& char_frame = mapping.char_frame;
    constexpr float spine_lean_deg = 30;
    constexpr float shoulder_set_back_deg = 30;
    const Vec3 hips = bind[char_frame[0]].translation();
    const Vec3 up = snapped_to_axis(bind[char_frame[1]].translation() - hips, spine_lean_deg);
    const Vec3 sideways = bind[char_frame[2]].translation() -
                          (mapping.across == no_bone ? hips : Vec3(bind[mapping.across].translation()));
    Vec3 left = snapped_to_axis(sideways - sideways.dot(up) * up, shoulder_set_back_deg);
    left = (left - left.dot(up) * up).normalized();
    Eigen::Matrix3f axes;
    axes << left, up, left.cross(up);
    return Quat(axes.transpose()).normalized();
}

}  // namespace fitgate
