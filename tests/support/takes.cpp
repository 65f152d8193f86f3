#include "tests/support/takes.h"

#include <random>

#include "qa/io/installation.h"
#include "qa/io/rig_family_file.h"
#include "qa/model/canonical_rig.h"

namespace fitgate::testing {
namespace {

/// Turns a bone about an axis of the resting body.
void bend_in_body_axes(Pose& pose, std::string_view name, const Vec3& axis, float angle_deg) {
    static const std::vector<Placement> rest = rest_placements(canonical_skeleton());
    const BoneIndex bone = canonical_bone(name);
    pose[bone].rotation =
        pose[bone].rotation * Eigen::AngleAxisf(radians(angle_deg), rest[bone].rotation.conjugate() * axis);
}

/// A bone of the foreign rig, fixed to a canonical one.
struct CarriedBone {
    BoneIndex carrier;
    Affine offset;
};

std::vector<Transform> foreign_locals(const Skeleton& skeleton, std::span<const CarriedBone> carried, const Pose& pose,
                                      const RigStyle& style) {
    const std::vector<Affine> canonical = world_transforms(canonical_skeleton(), pose);
    std::vector<Affine> world;
    std::vector<Transform> locals;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        world.push_back(style.world_turn * canonical[carried[bone].carrier] * carried[bone].offset);
        world.back().translation() *= style.size;
        const BoneIndex parent = skeleton[bone].parent;
        locals.push_back(decompose(parent == no_bone ? world[bone] : world[parent].inverse() * world[bone]));
        locals.back().scale.setOnes();
    }
    return locals;
}

Part triangle_on_every_bone(const Skeleton& skeleton) {
    Part part{.name = "Body", .role = Role::skin};
    Mesh& mesh = part.mesh;
    mesh.materials.emplace_back();
    for (const Affine& world : rest_world_transforms(skeleton)) {
        const auto joint = static_cast<std::uint32_t>(mesh.joints.size());
        mesh.joints.push_back({static_cast<BoneIndex>(joint), world.inverse()});
        for (int corner = 0; corner < 3; ++corner) {
            mesh.positions.emplace_back(world * (0.01F * Vec3::Unit(corner)));
            append_influences(mesh, std::array{Influence{joint, 1}});
        }
        mesh.triangles.push_back({3 * joint, 3 * joint + 1, 3 * joint + 2});
        mesh.triangle_materials.push_back(0);
    }
    return part;
}

}  // namespace

BoneIndex canonical_bone(std::string_view name) {
    return find_bone(canonical_skeleton(), name);
}

BakedClip canonical_walk(int steps) {
    BakedClip clip{.name = "Walk"};
    for (int frame = 0; frame <= steps; ++frame) {
        const float phase = 2 * pi * static_cast<float>(frame % steps) / static_cast<float>(steps);
        Pose pose = rest_pose(canonical_skeleton());
        pose[canonical_bone("pelvis")].translation += Vec3(0.02F * std::sin(phase), 0, 0.01F * std::cos(2 * phase));
        bend_in_body_axes(pose, "pelvis", Vec3::UnitY(), 6 * std::sin(phase));
        bend_in_body_axes(pose, "spine_03", Vec3::UnitY(), -9 * std::sin(phase));
        bend_in_body_axes(pose, "Head", Vec3::UnitX(), 4 * std::cos(phase));
        for (const auto& [suffix, side] : {std::pair<std::string, float>("_l", 1), {"_r", -1}}) {
            const float swing = side * std::sin(phase);
            bend_in_body_axes(pose, "upperarm" + suffix, Vec3::UnitX(), 25 * swing);
            bend_in_body_axes(pose, "upperarm" + suffix, Vec3::UnitZ(), -70 * side);
            bend_in_body_axes(pose, "lowerarm" + suffix, Vec3::UnitY(), -side * (30 - 15 * swing));
            bend_in_body_axes(pose, "hand" + suffix, Vec3::UnitX(), 20 * swing);
            bend_in_body_axes(pose, "middle_01" + suffix, Vec3::UnitZ(), -side * (30 + 10 * swing));
            bend_in_body_axes(pose, "thigh" + suffix, Vec3::UnitX(), -10 - 22 * swing);
            bend_in_body_axes(pose, "calf" + suffix, Vec3::UnitX(), 22 + 20 * side * std::cos(phase));
            bend_in_body_axes(pose, "foot" + suffix, Vec3::UnitX(), -14 + 8 * swing);
        }
        clip.poses.push_back(std::move(pose));
    }
    return clip;
}

void turn_bone(BakedClip& clip, std::string_view bone, float angle_deg, int first_frame, int last_frame) {
    for (int frame = first_frame; frame <= last_frame; ++frame) {
        Quat& rotation = clip.poses[frame][canonical_bone(bone)].rotation;
        rotation = Eigen::AngleAxisf(radians(angle_deg), Vec3::UnitX()) * rotation;
    }
}

RigFamily shipped_family(const std::string& name) {
    return read_rig_family(fixtures_folder() / "rigs" / (name + ".json"), canonical_skeleton());
}

ForeignTake foreign_take(const BakedClip& canonical, const RigStyle& style) {
    const Skeleton& original = canonical_skeleton();
    std::map<std::string, std::string> names;
    for (const auto& [from, to] : shipped_family(style.family).bone_map) names[to] = style.prefix + from;
    std::mt19937 random(style.roll_seed);
    const auto random_axes = [&] {
        Vec4 coefficients;
        for (float& value : coefficients) value = static_cast<float>(random() % 2001) / 1000 - 1;
        return style.roll_seed == 0 ? Affine::Identity() : Affine(Quat(coefficients).normalized());
    };

    ForeignTake take{{.name = "take"}};
    Skeleton& skeleton = take.character.skeleton;
    std::vector<CarriedBone> carried;
    std::vector<BoneIndex> stand_ins;
    for (BoneIndex bone = 0; bone < original.size(); ++bone) {
        const std::string& name = original[bone].name;
        BoneIndex parent = original[bone].parent == no_bone ? no_bone : stand_ins[original[bone].parent];
        const auto add = [&](const std::string& foreign_name, BoneIndex carrier, const Vec3& offset_m) {
            skeleton.bones.push_back({foreign_name, parent});
            carried.push_back({carrier, Eigen::Translation3f(offset_m) * random_axes()});
            parent = skeleton.size() - 1;
        };
        if (style.has_extra_bones && (name == "spine_03" || name.starts_with("lowerarm") || name.starts_with("calf"))) {
            add("Twist" + std::to_string(bone), original[bone].parent, original[bone].rest.translation / 2);
        }
        if (names.contains(name)) add(names[name], bone, Vec3::Zero());
        stand_ins.push_back(parent);
    }
    Pose bind = rest_pose(original);
    bend_in_body_axes(bind, "upperarm_l", Vec3::UnitZ(), -style.arm_drop_deg);
    bend_in_body_axes(bind, "upperarm_r", Vec3::UnitZ(), style.arm_drop_deg);
    const Pose rest = foreign_locals(skeleton, carried, bind, style);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) skeleton.bones[bone].rest = rest[bone];
    take.character.parts.push_back(triangle_on_every_bone(skeleton));

    BakedClip moved{canonical.name, canonical.step_s, {}};
    for (const Pose& pose : canonical.poses) moved.poses.push_back(foreign_locals(skeleton, carried, pose, style));
    take.clip = to_keyed_clip(skeleton, moved);
    return take;
}

RetargetedTake retarget_foreign(const ForeignTake& take, const RigFamily& family) {
    const BoneMapping mapping = map_bones(family, take.character.skeleton, canonical_skeleton());
    if (!mapping.problem.empty()) throw std::logic_error(mapping.problem);
    return retarget_take(take.character, take.clip, mapping, canonical_skeleton());
}

float worst_limb_error_deg(const BakedClip& first, const BakedClip& second) {
    const JointPaths a = joint_paths(canonical_skeleton(), first);
    const JointPaths b = joint_paths(canonical_skeleton(), second);
    float worst_deg = a.size() == b.size() ? 0 : 180;
    for (const auto& [near_name, far_name] : limb_segments()) {
        const BoneIndex near = canonical_bone(near_name);
        const BoneIndex far = canonical_bone(far_name);
        for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
            worst_deg = std::max(angle_between_deg(a[i][far] - a[i][near], b[i][far] - b[i][near]), worst_deg);
        }
    }
    return worst_deg;
}

float worst_joint_error_mm(const BakedClip& first, const BakedClip& second) {
    const JointPaths a = joint_paths(canonical_skeleton(), first);
    const JointPaths b = joint_paths(canonical_skeleton(), second);
    float worst_m = a.size() == b.size() ? 0 : 1e3F;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        for (std::size_t bone = canonical_bone("pelvis"); bone < a[i].size(); ++bone) {
            worst_m = std::max((a[i][bone] - b[i][bone]).norm(), worst_m);
        }
    }
    return worst_m * mm_per_m;
}

std::vector<std::string> codes_in(const CaseResult& result, Severity least) {
    std::vector<std::string> codes;
    for (const Finding& finding : result.findings) {
        if (finding.severity >= least) codes.push_back(finding.code);
    }
    return codes;
}

}  // namespace fitgate::testing
