#include "qa/motion/bone_match.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "qa/model/names.h"
#include "qa/motion/humanoid/bind_alignment.h"

namespace fitgate {
namespace {

/// Whether the two rigs describe the way from a joint to its child in the same local axes. A different pose
/// leaves that direction alone; another exporter's bone axes do not.
bool share_bone_axes(const Skeleton& file, const Skeleton& body, std::span<const BoneIndex> body_bones) {
    constexpr float cos_45_deg = 0.707F;
    int votes = 0;
    for (BoneIndex bone = 0; bone < file.size(); ++bone) {
        const BoneIndex parent = file[bone].parent;
        const BoneIndex twin = body_bones[bone];
        if (twin == no_bone || parent == no_bone || !file[parent].is_joint) continue;
        if (body_bones[parent] != body[twin].parent) continue;
        const Vec3& in_file = file[bone].rest.translation;
        const Vec3& in_body = body[twin].rest.translation;
        if (in_file.isZero() || in_body.isZero()) continue;
        votes += in_file.normalized().dot(in_body.normalized()) > cos_45_deg ? 1 : -1;
    }
    return votes >= 0;
}

std::vector<BoneIndex> find_twins(const Skeleton& file, const Skeleton& body, std::string_view garment_file) {
    std::multimap<std::string_view, BoneIndex> by_name;
    std::map<std::string_view, BoneIndex> by_place;
    for (BoneIndex bone = 0; bone < body.size(); ++bone) {
        if (!body[bone].garment_file.empty() && body[bone].garment_file != garment_file) continue;
        by_name.emplace(bare_bone_name(body[bone].name), bone);
        if (!body[bone].humanoid.empty()) by_place.emplace(body[bone].humanoid, bone);
    }
    std::vector<BoneIndex> twins;
    std::vector<bool> is_taken(body.bones.size(), false);
    for (const Bone& bone : file.bones) {
        const BoneIndex parents_twin = bone.parent == no_bone ? no_bone : twins[bone.parent];
        const auto likeness = [&](BoneIndex other) {
            return std::tuple(body[other].is_joint, body[other].name == bone.name, body[other].parent == parents_twin,
                              !is_taken[other]);
        };
        BoneIndex twin = no_bone;
        const auto [first, end] = by_name.equal_range(bare_bone_name(bone.name));
        for (auto named = first; named != end; ++named) {
            if (twin == no_bone || likeness(named->second) > likeness(twin)) twin = named->second;
        }
        if (const auto placed = by_place.find(bone.humanoid); placed != by_place.end()) twin = placed->second;
        if (twin != no_bone) is_taken[twin] = true;
        twins.push_back(twin);
    }
    return twins;
}

/// Whether the bone and its parent have twins that are parent and child too.
bool has_same_parent(const Skeleton& file, const Skeleton& body, const BoneMatch& match, BoneIndex bone) {
    const BoneIndex twin = match.body_bones[bone];
    return twin != no_bone && file[bone].parent != no_bone && body[twin].parent != no_bone &&
           match.body_bones[file[bone].parent] == body[twin].parent;
}

/// How many of the body's units make one of the file's, between bones. A scale on the armature or on the topmost joint
/// is a matter of units only if the bones' lengths make up for it; any other scale is a matter of shape.
float choose_unit_ratio(const Skeleton& file, const Skeleton& body, std::span<const Affine> file_world,
                        std::span<const Affine> body_world, BoneMatch& match) {
    BoneIndex top = no_bone;
    std::vector<float> length_ratios;
    for (BoneIndex bone = 0; bone < file.size(); ++bone) {
        const BoneIndex twin = match.body_bones[bone];
        if (top == no_bone && twin != no_bone && file[bone].is_joint && body[twin].is_joint) top = bone;
        if (top == no_bone || bone == top || !has_same_parent(file, body, match, bone)) continue;
        const float ratio = body[twin].rest.translation.norm() / file[bone].rest.translation.norm();
        if (std::isnormal(ratio)) length_ratios.push_back(ratio);
    }
    if (top == no_bone)
        top = static_cast<BoneIndex>(
            std::ranges::find_if(match.body_bones, [](BoneIndex twin) { return twin != no_bone; }) -
            match.body_bones.begin());
    if (top == file.size()) return 1;
    const BoneIndex twin = match.body_bones[top];
    const float at_top = mean_scale(file_world[top]) / mean_scale(body_world[twin]);
    const float above_top = at_top * mean_scale(to_affine(body[twin].rest)) / mean_scale(to_affine(file[top].rest));
    if (!std::isnormal(at_top) || !std::isnormal(above_top)) return 1;
    if (length_ratios.empty()) return std::abs(std::log(at_top / above_top)) > std::log(2.0F) ? at_top : above_top;

    const auto middle = length_ratios.begin() + std::ssize(length_ratios) / 2;
    std::ranges::nth_element(length_ratios, middle);
    const auto misfit = [&](float ratio) { return std::abs(std::log(ratio / *middle)); };
    constexpr float rounding = 1e-3F;
    const float nearer = misfit(above_top) < misfit(at_top) - rounding ? above_top : at_top;
    if (misfit(nearer) < misfit(1) + rounding) return nearer;
    match.growth = 1 / above_top;
    return 1;
}

/// In the world, from each joint to the mean of its children that both rigs have; zero where they tell no direction.
std::vector<std::array<Vec3, 2>> limb_directions(const Skeleton& file, const BoneMatch& match,
                                                 std::span<const Affine> file_world,
                                                 std::span<const Affine> body_world) {
    std::vector<std::array<Vec3, 2>> sums(file.bones.size(), {Vec3::Zero(), Vec3::Zero()});
    std::vector<float> counts(file.bones.size(), 0);
    for (BoneIndex bone = 0; bone < file.size(); ++bone) {
        const BoneIndex parent = file[bone].parent;
        if (parent == no_bone || match.body_bones[bone] == no_bone || match.body_bones[parent] == no_bone ||
            !file[parent].is_joint)
            continue;
        sums[parent][0] += (file_world[bone].translation() - file_world[parent].translation()).normalized();
        sums[parent][1] +=
            (body_world[match.body_bones[bone]].translation() - body_world[match.body_bones[parent]].translation())
                .normalized();
        ++counts[parent];
    }
    for (BoneIndex bone = 0; bone < file.size(); ++bone) {
        if (std::min(sums[bone][0].norm(), sums[bone][1].norm()) < 0.8F * counts[bone])
            sums[bone] = {Vec3::Zero(), Vec3::Zero()};
    }
    return sums;
}

/// Of the quarter turns about the vertical, the one that brings the file's joints nearest to the body's.
Quat facing_turn(const BoneMatch& match, std::span<const Affine> file_world, std::span<const Affine> body_world,
                 const Skeleton& file) {
    std::array<float, 4> agreement{0.1F, 0, 0, 0};
    const auto turn = [](std::size_t quarters) {
        return Quat(Eigen::AngleAxisf(static_cast<float>(quarters) * pi / 2, Vec3::UnitY()));
    };
    for (BoneIndex bone = 0; bone < file.size(); ++bone) {
        const BoneIndex parent = file[bone].parent;
        if (parent == no_bone || match.body_bones[bone] == no_bone || match.body_bones[parent] == no_bone) continue;
        const Vec3 own = (file_world[bone].translation() - file_world[parent].translation()).normalized();
        const Vec3 wanted =
            (body_world[match.body_bones[bone]].translation() - body_world[match.body_bones[parent]].translation())
                .normalized();
        for (std::size_t quarters = 0; quarters < agreement.size(); ++quarters)
            agreement[quarters] += (turn(quarters) * own).dot(wanted);
    }
    return turn(std::ranges::max_element(agreement) - agreement.begin());
}

/// Positive if its humanoid map has the left side at +X, and 0 if it has no map.
float leftward_m(const Skeleton& skeleton) {
    const auto hips = std::ranges::find(skeleton.bones, "hips", &Bone::humanoid);
    if (hips == skeleton.bones.end()) return 0;
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    float sum_m = 0;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skeleton[bone].humanoid.starts_with("left"))
            sum_m += world[bone].translation().x() - world[hips - skeleton.bones.begin()].translation().x();
    }
    return sum_m;
}

}  // namespace

Affine turn_to_face_alike(const Skeleton& file, const Skeleton& body) {
    const float side = leftward_m(file) * leftward_m(body) < 0 ? -1 : 1;
    return Affine(Eigen::Scaling(side, 1.0F, side));
}

bool is_the_bodys_skeleton(const Skeleton& file, const Skeleton& body) {
    return file.size() <= body.size() &&
           std::equal(file.bones.begin(), file.bones.end(), body.bones.begin(), [](const Bone& a, const Bone& b) {
               return a.name == b.name && a.parent == b.parent && b.garment_file.empty() &&
                      to_affine(a.rest).matrix() == to_affine(b.rest).matrix();
           });
}

BoneMatch match_bones(const Skeleton& file, const Skeleton& body, std::string_view garment_file) {
    BoneMatch match{find_twins(file, body, garment_file)};
    if (is_the_bodys_skeleton(file, body)) std::iota(match.twins.begin(), match.twins.end(), 0);
    for (BoneIndex bone = 0; bone < file.size(); ++bone) {
        const BoneIndex twin = match.twins[bone];
        match.body_bones.push_back(twin != no_bone && (file[bone].is_joint || body[twin].is_joint) ? twin : no_bone);
    }

    const std::vector<Affine> file_world = rest_world_transforms(file);
    const std::vector<Affine> body_world = rest_world_transforms(body);
    const Affine facing = turn_to_face_alike(file, body);
    match.has_same_axes = facing.matrix().isIdentity() && share_bone_axes(file, body, match.body_bones);
    constexpr float same_unit_within = 1e-3F;
    const float unit_ratio = choose_unit_ratio(file, body, file_world, body_world, match);
    match.to_body_world = Eigen::Scaling(match.growth) * facing;
    match.to_body_bone.assign(file.bones.size(),
                              Affine(Eigen::Scaling(std::abs(unit_ratio - 1) > same_unit_within ? unit_ratio : 1.0F)));
    for (BoneIndex bone = 0; bone < file.size() && !match.has_same_axes; ++bone) {
        const BoneIndex twin = match.body_bones[bone];
        if (twin == no_bone) continue;
        const Eigen::Matrix3f turn = body_world[twin].linear().inverse() * facing.linear() * file_world[bone].linear();
        const float size = std::cbrt(std::abs(turn.determinant()));
        if (std::isnormal(size)) match.to_body_bone[bone].linear() *= turn / size;
    }
    return match;
}

bool align_bone_axes(const Skeleton& garment, const Skeleton& body, BoneMatch& match) {
    constexpr float same_pose_deg = 15;
    constexpr float other_axes_deg = 45;
    const std::vector<Affine> own_world = rest_world_transforms(garment);
    const std::vector<Affine> body_world = rest_world_transforms(body);
    const Quat facing = facing_turn(match, own_world, body_world, garment);
    const std::vector<std::array<Vec3, 2>> directions = limb_directions(garment, match, own_world, body_world);

    std::vector<Quat> turns;
    std::vector<Quat> to_twins(garment.bones.size(), Quat::Identity());
    int limbs = 0;
    int posed_alike = 0;
    int rolled = 0;
    const auto is_rolled = [&](BoneIndex bone) {
        return degrees(to_twins[bone].angularDistance(Quat::Identity())) > other_axes_deg;
    };
    for (BoneIndex bone = 0; bone < garment.size(); ++bone) {
        const Quat above = garment[bone].parent == no_bone ? facing : turns[garment[bone].parent];
        turns.push_back(swing_between(above * directions[bone][0], directions[bone][1]) * above);
        if (match.body_bones[bone] == no_bone) continue;
        to_twins[bone] = decompose(body_world[match.body_bones[bone]]).rotation.conjugate() * turns[bone] *
                         decompose(own_world[bone]).rotation;
        if (directions[bone][0].isZero()) continue;
        ++limbs;
        posed_alike += degrees(turns[bone].angularDistance(facing)) < same_pose_deg ? 1 : 0;
        rolled += is_rolled(bone) ? 1 : 0;
    }
    // In another pose, one bone's roll cannot be told from a twist of the limb.
    const bool all_differ = !match.has_same_axes || (limbs > 2 && 3 * rolled > 2 * limbs);
    if (!all_differ && (rolled == 0 || posed_alike < limbs)) return false;
    for (BoneIndex bone = 0; bone < garment.size(); ++bone) {
        if (match.body_bones[bone] == no_bone || (!all_differ && !is_rolled(bone))) continue;
        // A mirrored bone stays mirrored.
        const Vec3 own_signs = decompose(own_world[bone]).scale.cwiseSign();
        const Vec3 body_signs = decompose(body_world[match.body_bones[bone]]).scale.cwiseSign();
        match.to_body_bone[bone].linear() =
            mean_scale(match.to_body_bone[bone]) *
            (body_signs.asDiagonal() * to_twins[bone].toRotationMatrix() * own_signs.asDiagonal());
    }
    return true;
}

}  // namespace fitgate
