#include "qa/props/mount.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/geometry/joined_mesh.h"
#include "qa/geometry/mesh_transform.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/humanoid/bind_alignment.h"
#include "qa/motion/sampling.h"

namespace fitgate {
namespace {

/// Not zero, which would leave the bone without an inverse bind matrix.
constexpr float released_scale = 0.01F;

std::string unused_name(const Character& character, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; find_bone(character.skeleton, name + ".socket") != no_bone ||
                         std::ranges::count(character.parts, name, &Part::name) > 0;
         ++number) {
        name = fmt::format("{}_{}", wanted, number);
    }
    return name;
}

/// All the model's parts as they rest, moved by the transform and bound to the joint, with normals and without morphs.
Mesh as_one_rigid_mesh(Character model, const Affine& transform, const Skeleton& skeleton, const Joint& joint) {
    const std::vector<Affine> rest = rest_world_transforms(model.skeleton);
    std::vector<Mesh> meshes;
    for (Part& part : model.parts) {
        Mesh& mesh = meshes.emplace_back(std::move(part.mesh));
        mesh.morphs.clear();
        mesh.second_uvs.clear();
        bake_to_world(mesh, rest);
        transform_mesh(mesh, transform);
        if (mesh.normals.empty()) set_smooth_normals(mesh);
        bind_rigidly(mesh, joint);
    }
    return join_meshes(std::move(meshes), skeleton);
}

Transform blend_of(const Transform& from, const Transform& to, float share) {
    return {from.translation + share * (to.translation - from.translation), from.rotation.slerp(share, to.rotation),
            from.scale};
}

}  // namespace

PropMount::PropMount(Character& character, Prop prop)
    : prop_(std::move(prop)),
      skeleton_(character.skeleton),
      hands_{find_hand(skeleton_, HandSide::left), find_hand(skeleton_, HandSide::right)} {
    find_socket();
    if (!prop_.says_upright) prop_.traits.upright = carrier_ ? Upright::thumb : Upright::up;
    const float scale = prop_.scale * wearer_scale_;
    for (Grip& grip : prop_.traits.grips) {
        hand_of(grip);
        grip.at *= scale;
    }

    const std::string name = unused_name(character, prop_.name);
    bone_ = skeleton_.size();
    skeleton_.bones.push_back({name + ".socket", socket_, place_in(prop_.poses[0])});
    for (const Grip& grip : prop_.traits.grips) {
        const bool is_held = grip_in(prop_.poses[0], grip.hand) == &grip;
        skeleton_.bones.push_back({name + hold_bone_suffix(grip),
                                   bone_,
                                   {grip.at, Quat::Identity(), Vec3::Constant(is_held ? 1 : released_scale)}});
    }
    character.skeleton = skeleton_;

    // The mesh lies where it rests, as every skinned mesh does, so that editors keep it and its grips together.
    const Affine rest = rest_world_transforms(skeleton_)[bone_];
    Part part{.name = name, .mesh_name = name, .file = prop_.model.parts[0].file, .role = Role::rigid};
    part.mesh =
        as_one_rigid_mesh(std::move(prop_.model), rest * Eigen::Scaling(scale), skeleton_, {bone_, rest.inverse()});
    PropTraits at_rest = prop_.traits;
    if (at_rest.axis) at_rest.axis = (rest.linear() * *at_rest.axis).normalized();
    for (Grip& grip : at_rest.grips)
        grip = {grip.name, grip.hand, rest * grip.at, (rest.linear() * grip.along).normalized()};
    declare_prop(part.declared, at_rest);
    character.parts.push_back(std::move(part));
}

const Hand& PropMount::hand_of(const Grip& grip) const {
    const std::optional<Hand>& hand = hands_[static_cast<std::size_t>(grip.hand)];
    if (hand) return *hand;
    throw InputError(fmt::format(
        "the rig has no {} hand on an arm.\nName its bone like hand_{}, or give another --socket and no grip for it.",
        to_string(grip.hand), to_string(grip.hand)[0]));
}

const Grip* PropMount::grip_in(const PropPose& pose, HandSide side) const {
    const auto found = std::ranges::find_if(prop_.traits.grips, [&](const Grip& grip) {
        return grip.hand == side && std::ranges::count(pose.grips, grip.name) > 0;
    });
    return found == prop_.traits.grips.end() ? nullptr : &*found;
}

void PropMount::find_socket() {
    socket_ = find_bone(skeleton_, prop_.socket);
    if (prop_.socket == "left hand") socket_ = hand_of({.hand = HandSide::left}).arm.end;
    if (prop_.socket == "right hand") socket_ = hand_of({.hand = HandSide::right}).arm.end;
    if (socket_ == no_bone) {
        throw InputError(
            fmt::format("there is no bone \"{}\" for a socket (nearest: \"{}\").\nRun fitgate inspect for the bones.",
                        prop_.socket, nearest_name(prop_.socket, joint_names(skeleton_))));
    }
    const std::vector<Affine> rest = rest_world_transforms(skeleton_);
    socket_frame_ = Eigen::Scaling(1 / mean_scale(rest[socket_]));
    for (const std::optional<Hand>& hand : hands_) {
        if (!hand) continue;
        if (descends_from(skeleton_, socket_, hand->arm.end)) carrier_ = hand->side;
        if (socket_ == hand->arm.end) socket_frame_ = hand->fist;
        if (prop_.drawn_for_shoulders_m)
            wearer_scale_ = rest[hand->arm.upper].translation().y() / *prop_.drawn_for_shoulders_m;
    }
    if (prop_.in_character_axes) socket_frame_.linear() = rest[socket_].linear().inverse();
    if (!socket_frame_.matrix().allFinite() || !(wearer_scale_ > 0))
        throw InputError(
            fmt::format("the bone \"{}\" has no size, or the figure is not upright.\nChoose another socket.",
                        skeleton_[socket_].name));
}

Transform PropMount::place_in(const PropPose& pose) const {
    Affine place = socket_frame_ * Eigen::Translation3f(wearer_scale_ * pose.at_m);
    for (const int axis : {2, 1, 0}) place.rotate(Eigen::AngleAxisf(radians(pose.turn_deg[axis]), Vec3::Unit(axis)));
    // A hand that carries the prop cannot reach for it, so the grip comes to the fist.
    if (const Grip* grip = carrier_ ? grip_in(pose, *carrier_) : nullptr)
        place.rotate(swing_between(grip->along, Vec3::UnitY())).translate(-grip->at);
    return decompose(place);
}

float PropMount::hold(Pose& pose, HandSide side, const Grip* grip) const {
    if (grip == nullptr && carrier_ != side) return 0;
    const Hand& hand = hand_of({.hand = side});
    const Affine prop = world_transforms(skeleton_, pose)[bone_];
    if (carrier_ != side) take_hold(skeleton_, pose, hand, prop * grip->at, prop.linear() * grip->along);
    close_fingers(skeleton_, pose, hand);
    if (grip == nullptr) return 0;
    return (world_transforms(skeleton_, pose)[hand.arm.end] * hand.fist.translation() - prop * grip->at).norm();
}

float PropMount::pose_between(Pose& pose, const PropPose& from, const PropPose& to, float share) const {
    pose[bone_] = blend_of(place_in(from), place_in(to), share);
    for (std::size_t i = 0; i < prop_.traits.grips.size(); ++i) pose[bone_ + 1 + i].scale.setConstant(released_scale);
    float miss_m = 0;
    for (const HandSide side : {HandSide::left, HandSide::right}) {
        const Grip* leaving = grip_in(share < 1 ? from : to, side);
        const Grip* taking = grip_in(share > 0 ? to : from, side);
        if (leaving == taking) {
            miss_m = std::max(miss_m, hold(pose, side, taking));
            if (taking != nullptr) pose[bone_ + 1 + (taking - prop_.traits.grips.data())].scale.setOnes();
            continue;
        }
        Pose arrived = pose;
        hold(pose, side, leaving);
        hold(arrived, side, taking);
        for (std::size_t bone = 0; bone < pose.size(); ++bone) pose[bone] = blend_of(pose[bone], arrived[bone], share);
    }
    return miss_m;
}

PropMount::Solved PropMount::solve(const Clip& clip, const PropRoutine& routine) const {
    // Between keys an arm's bones turn on their own, and a fist strays from its grip; so keys are close.
    constexpr float keys_per_s = 60;
    const std::vector<float> own_keys_s = key_times(clip);
    const float start_s = own_keys_s.empty() ? 0 : own_keys_s.front();
    const float own_length_s = own_keys_s.empty() ? 0 : own_keys_s.back() - start_s;
    const float length_s = std::max(own_length_s, routine.keys.back().time_s);
    if (length_s * keys_per_s > most_frames_per_take) {
        throw InputError(fmt::format("clip \"{}\" is longer than the limit of {} s.\nCut it into shorter clips.",
                                     clip.name, most_frames_per_take / keys_per_s));
    }
    const int steps = std::max(static_cast<int>(std::round(length_s * keys_per_s)), 1);
    BakedClip baked{clip.name, std::max(length_s, 1 / keys_per_s) / static_cast<float>(steps)};
    const bool repeats = own_length_s > 0 && length_s > own_length_s;
    const auto own_time_s = [&](float time_s) {
        return start_s + (repeats ? std::fmod(time_s, own_length_s) : time_s);
    };
    float worst_miss_m = 0;
    for (int step = 0; step <= steps; ++step) {
        const float time_s = static_cast<float>(step) * baked.step_s;
        Pose& pose = baked.poses.emplace_back(sample_pose(skeleton_, clip, own_time_s(time_s)));
        const auto later = std::ranges::upper_bound(routine.keys, time_s, {}, &PropRoutine::Key::time_s);
        const PropRoutine::Key& from = later == routine.keys.begin() ? *later : *(later - 1);
        const PropRoutine::Key& to = later == routine.keys.end() ? from : *later;
        const float share = to.time_s > from.time_s ? (time_s - from.time_s) / (to.time_s - from.time_s) : 0;
        worst_miss_m = std::max(worst_miss_m, pose_between(pose, prop_.poses[from.pose], prop_.poses[to.pose],
                                                           share * share * (3 - 2 * share)));
    }
    Solved solved{to_keyed_clip(skeleton_, baked), worst_miss_m};
    solved.clip.morph_tracks = clip.morph_tracks;
    for (MorphTrack& track : solved.clip.morph_tracks) {
        if (!repeats || track.weight.empty()) {
            for (float& time_s : track.weight.times_s) time_s -= start_s;
            continue;
        }
        Channel<float> repeated;
        for (int step = 0; step <= steps; ++step) {
            repeated.times_s.push_back(static_cast<float>(step) * baked.step_s);
            repeated.values.push_back(sample(track.weight, own_time_s(repeated.times_s.back())));
        }
        track.weight = std::move(repeated);
    }
    return solved;
}

}  // namespace fitgate
