#include <algorithm>
#include <map>
#include <utility>

#include "qa/io/detail/fbx_pivots.h"
#include "qa/motion/sampling.h"

namespace fitgate {
namespace {

/// "PreRotation" for "Hips_$AssimpFbx$_PreRotation"; empty for one of the file's own nodes.
std::string_view helper_kind(const Bone& node) {
    constexpr std::string_view mark = "_$AssimpFbx$_";
    const std::size_t at = node.name.rfind(mark);
    return at == std::string::npos ? std::string_view() : std::string_view(node.name).substr(at + mark.size());
}

/// Assimp keys a node that has no pivot as a whole, with its post-rotation not inverted as it should be.
Track mend_whole_track(Track track, const Skeleton& spelled_out, std::span<const BoneIndex> chain) {
    for (const BoneIndex node : chain) {
        if (helper_kind(spelled_out[node]) != "PostRotation") continue;
        const Quat& inverted = spelled_out[node].rest.rotation;
        for (Quat& rotation : track.rotation.values) rotation = rotation * inverted * inverted;
    }
    return track;
}

Track multiply_tracks(const Skeleton& spelled_out, std::span<const BoneIndex> chain,
                      std::span<const Track* const> tracks) {
    // A helper has one placeholder key in each property that is not its own.
    Clip keyed;
    for (const BoneIndex node : chain) {
        if (tracks[node] == nullptr) continue;
        Track& track = keyed.tracks.emplace_back(*tracks[node]);
        if (track.translation.times_s.size() == 1) track.translation = {};
        if (track.rotation.times_s.size() == 1) track.rotation = {};
        if (track.scale.times_s.size() == 1) track.scale = {};
    }
    std::vector<float> times_s = key_times(keyed);
    if (times_s.empty()) times_s.push_back(0);
    Track product{.translation = {.times_s = times_s}, .rotation = {.times_s = times_s}, .scale = {.times_s = times_s}};
    for (const float time_s : times_s) {
        Affine whole = Affine::Identity();
        for (const BoneIndex node : chain) {
            Transform local = spelled_out[node].rest;
            if (const Track* track = tracks[node]) {
                if (!track->translation.empty()) local.translation = sample(track->translation, time_s);
                if (!track->rotation.empty()) local.rotation = sample(track->rotation, time_s);
                if (!track->scale.empty()) local.scale = sample(track->scale, time_s);
            }
            whole = whole * to_affine(local);
        }
        const Transform local = decompose(whole);
        product.translation.values.push_back(local.translation);
        product.rotation.values.push_back(local.rotation);
        product.scale.values.push_back(local.scale);
    }
    return product;
}

/// The key times that most of the baked tracks share; empty if they do not agree.
std::vector<float> usual_frames(const Clip& clip) {
    constexpr float longest_frame_s = 1.0F / 20;
    std::map<std::vector<float>, int> uses;
    int baked = 0;
    for (const Track& track : clip.tracks) {
        const std::vector<float>& times_s = track.rotation.times_s;
        const auto is_long = [](float from_s, float to_s) { return to_s - from_s > longest_frame_s; };
        if (times_s.size() < 2 || std::adjacent_find(times_s.begin(), times_s.end(), is_long) != times_s.end())
            continue;
        ++uses[times_s];
        ++baked;
    }
    const auto usual = std::find_if(uses.begin(), uses.end(), [&](const auto& use) { return 2 * use.second > baked; });
    return usual == uses.end() ? std::vector<float>{} : usual->first;
}

template <class Value>
void keep_whole_frames(Channel<Value>& channel, const std::vector<float>& frames_s) {
    if (channel.times_s.size() <= frames_s.size()) return;
    std::vector<Value> kept;
    for (std::size_t key = 0; key < channel.times_s.size() && kept.size() < frames_s.size(); ++key) {
        if (channel.times_s[key] == frames_s[kept.size()]) kept.push_back(channel.values[key]);
    }
    if (kept.size() == frames_s.size()) channel = {channel.interpolation, frames_s, std::move(kept)};
}

}  // namespace

FoldedPivots fold_pivots(const Skeleton& spelled_out) {
    FoldedPivots folded;
    std::vector<BoneIndex> bone_of_node(spelled_out.bones.size(), no_bone);
    for (BoneIndex node = 0; node < spelled_out.size(); ++node) {
        if (node > 0 && !helper_kind(spelled_out[node]).empty()) continue;
        Bone bone = spelled_out[node];
        std::vector<BoneIndex> chain{node};
        Affine local = to_affine(bone.rest);
        Affine geometric = Affine::Identity();
        for (; bone.parent != no_bone && bone_of_node[bone.parent] == no_bone;
             bone.parent = spelled_out[bone.parent].parent) {
            const Bone& helper = spelled_out[bone.parent];
            if (!helper_kind(helper).starts_with("Geometric")) {
                chain.insert(chain.begin(), bone.parent);
                local = to_affine(helper.rest) * local;
            } else if (!helper_kind(helper).ends_with("Inverse")) {
                geometric = to_affine(helper.rest) * geometric;
            }
        }
        if (chain.size() > 1) bone.rest = decompose(local);
        if (bone.parent != no_bone) bone.parent = bone_of_node[bone.parent];
        bone_of_node[node] = folded.skeleton.size();
        folded.skeleton.bones.push_back(std::move(bone));
        folded.chains.push_back(std::move(chain));
        folded.geometric.push_back(geometric);
    }
    return folded;
}

Clip fold_clip(const FoldedPivots& folded, const Skeleton& spelled_out, Clip clip) {
    const std::vector<Track> spelled_tracks = std::exchange(clip.tracks, {});
    std::vector<const Track*> tracks(spelled_out.bones.size(), nullptr);
    for (const Track& track : spelled_tracks) tracks[track.bone] = &track;
    for (BoneIndex bone = 0; bone < folded.skeleton.size(); ++bone) {
        const std::vector<BoneIndex>& chain = folded.chains[bone];
        if (std::none_of(chain.begin(), chain.end(), [&](BoneIndex node) { return tracks[node] != nullptr; })) continue;
        const Track* whole = tracks[chain.back()];
        clip.tracks.push_back(whole != nullptr ? mend_whole_track(*whole, spelled_out, chain)
                                               : multiply_tracks(spelled_out, chain, tracks));
        clip.tracks.back().bone = bone;
    }
    return clip;
}

void drop_keys_between_frames(Clip& clip) {
    const std::vector<float> frames_s = usual_frames(clip);
    if (frames_s.empty()) return;
    for (Track& track : clip.tracks) {
        keep_whole_frames(track.translation, frames_s);
        keep_whole_frames(track.rotation, frames_s);
        keep_whole_frames(track.scale, frames_s);
    }
}

}  // namespace fitgate
