#include "qa/analysis/posed/between_frames.h"

#include <algorithm>
#include <queue>

#include "qa/motion/skinning.h"

namespace fitgate {
namespace {

/// Bounds how far one joint or morph moves a point of an inner surface against its anchor on the wall. Two points
/// that both ride a joint fully, or not at all, cannot be moved against each other by it.
class Levers {
public:
    Levers(const Fitting& fitting, const Clip& clip)
        : skeleton_(fitting.character.skeleton),
          clip_(clip),
          world_(rest_world_transforms(skeleton_)),
          per_turn_m_(world_.size(), 0),
          per_shift_(world_.size(), 0) {
        for (const Cover& cover : fitting.covers) {
            for (const Cover::Sentinel& sentinel : cover.sentinels) add(fitting, cover, sentinel);
        }
        for (const Part& part : fitting.character.parts) {
            for (const MorphTarget& morph : part.mesh.morphs) add(part.mesh, morph);
        }
    }

    struct Moment {
        Pose pose;
        MorphWeights morphs;
    };
    Moment at(float time_s) const { return {sample_pose(skeleton_, clip_, time_s), sample_morphs(clip_, time_s)}; }

    float motion_m(const Moment& from, const Moment& to) const {
        float most_m = 0;
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
            const Transform& a = from.pose[bone];
            const Transform& b = to.pose[bone];
            const float growth = ((b.scale - a.scale).array() / skeleton_[bone].rest.scale.array()).abs().maxCoeff();
            most_m = std::max(most_m, per_turn_m_[bone] * (a.rotation.angularDistance(b.rotation) + growth) +
                                          per_shift_[bone] * (b.translation - a.translation).norm());
        }
        for (const auto& [name, weight] : from.morphs) {
            if (const auto lever = per_morph_m_.find(name); lever != per_morph_m_.end())
                most_m = std::max(most_m, lever->second * std::abs(to.morphs.at(name) - weight));
        }
        return most_m;
    }

private:
    /// For each bone, the share of a place that it or a bone below it carries.
    std::vector<float> carried(const Fitting& fitting, PartIndex part, std::uint32_t triangle,
                               const Vec2& place) const {
        std::vector<float> weights(world_.size(), 0);
        fitting.add_bone_weights(part, triangle, place, 1, weights);
        for (BoneIndex bone = skeleton_.size(); bone-- > 0;) {
            if (skeleton_[bone].parent != no_bone) weights[skeleton_[bone].parent] += weights[bone];
        }
        return weights;
    }

    void add(const Fitting& fitting, const Cover& cover, const Cover::Sentinel& sentinel) {
        const Surface& inner = fitting.surfaces[cover.inner];
        const Vec2 place = middle_of(inner.tiles[sentinel.tile]);
        const Spot& anchor = cover.anchors[sentinel.tile].spot;
        const Vec3 under_m = point_on(inner.rest_wall().corners(sentinel.triangle), place);
        const Vec3 over_m = fitting.surfaces[cover.outer].rest_wall().point(anchor);
        const std::vector<float> under = carried(fitting, cover.inner, sentinel.triangle, place);
        const std::vector<float> over = carried(fitting, cover.outer, anchor.triangle, anchor.place);
        constexpr float fully = 0.999F;
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
            if (under[bone] + over[bone] == 0 || std::min(under[bone], over[bone]) > fully) continue;
            const Vec3 joint_m = world_[bone].translation();
            const BoneIndex parent = skeleton_[bone].parent;
            per_turn_m_[bone] = std::max(per_turn_m_[bone],
                                         (under[bone] * (under_m - joint_m) - over[bone] * (over_m - joint_m)).norm());
            per_shift_[bone] =
                std::max(per_shift_[bone], std::abs(under[bone] - over[bone]) *
                                               (parent == no_bone ? 1 : world_[parent].linear().col(0).norm()));
        }
    }

    void add(const Mesh& mesh, const MorphTarget& morph) {
        const float metres = (world_[mesh.joints[0].bone] * mesh.joints[0].inverse_bind).linear().col(0).norm();
        float longest_m = 0;
        for (const Vec3& offset : morph.offsets) longest_m = std::max(longest_m, metres * offset.norm());
        for (const std::string& key : {morph.name, morph.channel})
            per_morph_m_[key] = std::max(per_morph_m_[key], longest_m);
    }

    const Skeleton& skeleton_;
    const Clip& clip_;
    std::vector<Affine> world_;
    std::vector<float> per_turn_m_;  ///< Per radian.
    std::vector<float> per_shift_;
    MorphWeights per_morph_m_;
};

/// A stretch of time with a look at each end.
struct Unseen {
    float motion_m;
    float from_s;
    float split_s;
    float to_s;
    int depth;

    bool operator<(const Unseen& other) const {
        return std::pair(motion_m, other.from_s) < std::pair(other.motion_m, from_s);
    }
};

/// It is split at the moment that is furthest from both ends: a key that leaps out and back, or else its middle.
Unseen measure_unseen(const Levers& levers, std::span<const float> keys_s, float from_s, float to_s, int depth) {
    const Levers::Moment from = levers.at(from_s);
    const Levers::Moment to = levers.at(to_s);
    Unseen unseen{0, from_s, (from_s + to_s) / 2, to_s, depth};
    float furthest_m = 0;
    const auto consider = [&](float time_s) {
        const Levers::Moment moment = levers.at(time_s);
        const float before_m = levers.motion_m(from, moment);
        const float after_m = levers.motion_m(moment, to);
        unseen.motion_m = std::max(unseen.motion_m, before_m + after_m);
        if (!(std::min(before_m, after_m) > furthest_m)) return;
        furthest_m = std::min(before_m, after_m);
        unseen.split_s = time_s;
    };
    consider(unseen.split_s);
    // A cubic curve may swing one way and then the other.
    for (const float share : {0.25F, 0.75F}) consider(from_s + share * (to_s - from_s));
    std::for_each(std::upper_bound(keys_s.begin(), keys_s.end(), from_s),
                  std::lower_bound(keys_s.begin(), keys_s.end(), to_s), consider);
    return unseen;
}

}  // namespace

Betweens choose_betweens(const Fitting& fitting, const Clip& clip, std::span<const float> frame_times_s) {
    constexpr float small_enough_m = 0.001F;
    constexpr int deepest = 8;  // A stepped key is a leap however finely its time is cut.
    constexpr std::size_t fewest_allowed = 16;
    const std::size_t allowed = std::max(frame_times_s.size() * 3 / 2, fewest_allowed);
    const Levers levers(fitting, clip);
    const std::vector<float> keys_s = key_times(clip);
    std::priority_queue<Unseen> waiting;
    const auto add = [&](float from_s, float to_s, int depth) {
        if (depth <= deepest && from_s < to_s) waiting.push(measure_unseen(levers, keys_s, from_s, to_s, depth));
    };
    for (std::size_t frame = 1; frame < frame_times_s.size(); ++frame)
        add(frame_times_s[frame - 1], frame_times_s[frame], 0);

    Betweens betweens;
    while (!waiting.empty() && waiting.top().motion_m > small_enough_m && betweens.times_s.size() < allowed) {
        const Unseen widest = waiting.top();
        waiting.pop();
        if (widest.split_s <= widest.from_s || widest.split_s >= widest.to_s) continue;
        betweens.times_s.push_back(widest.split_s);
        add(widest.from_s, widest.split_s, widest.depth + 1);
        add(widest.split_s, widest.to_s, widest.depth + 1);
    }
    std::sort(betweens.times_s.begin(), betweens.times_s.end());
    betweens.unseen_motion_m = waiting.empty() ? 0 : waiting.top().motion_m;
    return betweens;
}

}  // namespace fitgate
