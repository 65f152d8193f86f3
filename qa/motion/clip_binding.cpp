#include "qa/motion/clip_binding.h"

#include <algorithm>
#include <set>

#include "qa/motion/bone_match.h"
#include "qa/motion/humanoid/baked_clip.h"

namespace fitgate {
namespace {

/// `change(value, is_tangent)` is applied to every value of the channel.
template <class Value, class Change>
void change_values(Channel<Value>& channel, Change change) {
    for (std::size_t i = 0; i < channel.values.size(); ++i) {
        const bool is_tangent = channel.interpolation == Interpolation::cubic && i % 3 != 1;
        channel.values[i] = change(channel.values[i], is_tangent);
    }
}

/// Rewrites a track so that its local transform becomes `before * local * after`; `after` has no translation.
void change_spaces(Track& track, const Affine& before, const Affine& after) {
    const Transform outer = decompose(before);
    const Transform inner = decompose(after);
    change_values(track.translation, [&](const Vec3& value, bool is_tangent) {
        return is_tangent ? Vec3(before.linear() * value) : Vec3(before * value);
    });
    change_values(track.rotation, [&](const Quat& value, bool) { return outer.rotation * value * inner.rotation; });
    const Eigen::Matrix3f axis_shuffle = inner.rotation.toRotationMatrix().transpose().cwiseAbs2();
    const float unit_ratio = mean_scale(before) * mean_scale(after);
    change_values(track.scale, [&](const Vec3& value, bool) { return Vec3(unit_ratio * axis_shuffle * value); });
    const Eigen::Matrix3f outer_shuffle = outer.rotation.toRotationMatrix().cwiseAbs2();
    change_values(track.compensation, [&](const Vec3& value, bool) { return Vec3(outer_shuffle * value); });
}

Affine parent_world(const Skeleton& skeleton, std::span<const Affine> world, BoneIndex bone) {
    return skeleton[bone].parent == no_bone ? Affine::Identity() : world[skeleton[bone].parent];
}

/// Adds the tracks that land on the bones which `garment_file` brought, or with no file on the body's own.
void bind_tracks(const Clip& clip, const Skeleton& from, const Skeleton& to, Proportions proportions,
                 const std::string& garment_file, Clip& bound) {
    const BoneMatch match = match_bones(from, to, garment_file);
    const std::vector<Affine> from_world = rest_world_transforms(from);
    const std::vector<Affine> to_world = rest_world_transforms(to);
    const BoneIndex from_hips = proportions == Proportions::from_body ? find_hips(from) : no_bone;
    const BoneIndex hips = from_hips == no_bone ? no_bone : match.body_bones[from_hips];
    const float hip_ratio =
        hips == no_bone ? 1
                        : to_world[hips].translation().y() / (match.growth * from_world[from_hips].translation().y());

    for (Track track : clip.tracks) {
        const BoneIndex source = track.bone;
        const BoneIndex parent = from[source].parent;
        // Root motion may sit on the armature object, which is no joint.
        track.bone = match.twins[source];
        if (track.bone == no_bone || to[track.bone].garment_file != garment_file) continue;

        const bool parents_match = parent != no_bone && match.body_bones[parent] != no_bone &&
                                   match.body_bones[parent] == to[track.bone].parent;
        const Affine before = parents_match ? match.to_body_bone[parent]
                                            : parent_world(to, to_world, track.bone).inverse() * match.to_body_world *
                                                  parent_world(from, from_world, source);
        Affine after = match.to_body_bone[source].inverse();
        if (match.body_bones[source] == no_bone) {
            after.linear() =
                (match.to_body_world * from_world[source]).linear().inverse() * to_world[track.bone].linear();
        }
        if (!before.matrix().isIdentity(1e-6F) || !after.matrix().isIdentity(1e-6F)) {
            change_spaces(track, before, after);
        }

        if (proportions == Proportions::from_body) {
            track.scale = track.compensation = {};
            if (hips == no_bone || !descends_from(to, hips, track.bone)) track.translation = {};
            const Vec3 from_rest = before * from[source].rest.translation;
            const Vec3 to_rest = to[track.bone].rest.translation;
            change_values(track.translation, [&](const Vec3& value, bool is_tangent) {
                return is_tangent ? Vec3(hip_ratio * value) : Vec3(to_rest + hip_ratio * (value - from_rest));
            });
        }
        if (track.translation.empty() && track.rotation.empty() && track.scale.empty()) continue;
        bound.tracks.push_back(std::move(track));
    }
}

/// Each bone turns in the world as its twin does, from rests that are both a T-pose.
void bind_humanoid_tracks(const Clip& clip, const Skeleton& from, const Skeleton& to, Clip& bound) {
    const std::vector<Affine> from_world = rest_world_transforms(from);
    const std::vector<Affine> to_world = rest_world_transforms(to);
    const Affine facing = turn_to_face_alike(from, to);
    const auto turn_between = [](const Affine& wanted, const Affine& given) {
        return decompose(wanted).rotation.conjugate() * decompose(given).rotation;
    };
    for (const Track& source : clip.tracks) {
        const BoneIndex bone = find_humanoid_bone(to, from[source.bone].humanoid);
        if (bone == no_bone) continue;
        const Affine from_parent = facing * parent_world(from, from_world, source.bone);
        const Affine to_parent = parent_world(to, to_world, bone);
        const Quat before = turn_between(to_parent, from_parent);
        const Quat after = turn_between(facing * from_world[source.bone], to_world[bone]);
        Track& track = bound.tracks.emplace_back(Track{.bone = bone, .rotation = source.rotation});
        change_values(track.rotation, [&](const Quat& value, bool) { return before * value * after; });

        const float hip_ratio = to_world[bone].translation().y() / from_world[source.bone].translation().y();
        if (to[bone].humanoid != "hips" || !std::isnormal(hip_ratio)) continue;
        const Affine to_hips_parent = to_parent.inverse() * Eigen::Scaling(hip_ratio) * from_parent;
        track.translation = source.translation;
        change_values(track.translation, [&](const Vec3& value, bool is_tangent) {
            return is_tangent ? Vec3(to_hips_parent.linear() * value) : Vec3(to_hips_parent * value);
        });
    }
}

}  // namespace

BoneIndex find_hips(const Skeleton& skeleton) {
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    std::vector<int> joints_below(skeleton.bones.size(), 0);
    float top_m = 0;
    for (BoneIndex bone = skeleton.size() - 1; bone >= 0; --bone) {
        if (skeleton[bone].is_joint) {
            ++joints_below[bone];
            top_m = std::max(top_m, world[bone].translation().y());
        }
        if (skeleton[bone].parent != no_bone) joints_below[skeleton[bone].parent] += joints_below[bone];
    }
    constexpr float lowest_share_of_height = 0.15F;
    BoneIndex hips = no_bone;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton[bone].is_joint || world[bone].translation().y() <= lowest_share_of_height * top_m) continue;
        if (hips == no_bone || joints_below[bone] > joints_below[hips]) hips = bone;
    }
    return hips;
}

BoneIndex find_humanoid_bone(const Skeleton& skeleton, std::string_view place) {
    const auto found = std::ranges::find(skeleton.bones, place, &Bone::humanoid);
    return place.empty() || found == skeleton.bones.end() ? no_bone
                                                          : static_cast<BoneIndex>(found - skeleton.bones.begin());
}

bool plays_by_humanoid_map(const Clip& clip, const Skeleton& to) {
    return clip.is_for_any_humanoid && find_humanoid_bone(to, "hips") != no_bone;
}

Clip bind_clip(const Clip& clip, const Skeleton& from, const Skeleton& to, Proportions proportions,
               std::string_view clip_file) {
    Clip bound{.name = clip.name, .morph_tracks = clip.morph_tracks, .frames_per_s = clip.frames_per_s};
    if (plays_by_humanoid_map(clip, to)) {
        bind_humanoid_tracks(clip, from, to, bound);
        return bound;
    }
    if (proportions == Proportions::from_clip && is_the_bodys_skeleton(from, to)) {
        bound.tracks = clip.tracks;
        return bound;
    }
    std::set<std::string> files;
    for (const Bone& bone : to.bones) files.insert(bone.garment_file);
    // A garment's own clip leaves other garments' bones of the same names alone.
    if (files.contains(std::string(clip_file)) && !clip_file.empty()) files = {"", std::string(clip_file)};
    for (const std::string& file : files) bind_tracks(clip, from, to, proportions, file, bound);
    return bound;
}

}  // namespace fitgate
