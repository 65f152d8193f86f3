#include "qa/takes/clips/seam.h"

#include <algorithm>
#include <map>

#include "qa/model/names.h"
#include "qa/motion/clip_binding.h"
#include "qa/motion/humanoid/bone_words.h"

namespace fitgate {
namespace {

using CrossingKind = SeamCrossing::Kind;

/// Below this, in degrees or millimetres a frame, is rounding.
constexpr float least_step = 1e-3F;

/// The steps of one rotation or position, from each frame to the next.
struct StepSeries {
    BoneIndex bone;
    CrossingKind kind;
    std::vector<Vec3> steps;
    Vec3 closing = Vec3::Zero();

    float gap_if_repeating() const { return closing.norm(); }
    float gap_if_leading_in() const { return (closing - (steps.front() + steps.back()) / 2).norm(); }
};

std::vector<StepSeries> collect_steps(const Skeleton& skeleton, const BakedClip& clip) {
    std::vector<StepSeries> all;
    const auto add = [&](BoneIndex bone, CrossingKind kind, const auto& step_between) {
        StepSeries series{bone, kind, {}, step_between(clip.frames() - 1, 0)};
        for (int frame = 1; frame < clip.frames(); ++frame) series.steps.push_back(step_between(frame - 1, frame));
        const auto moves = [](const Vec3& step) { return step.norm() > least_step; };
        if (std::any_of(series.steps.begin(), series.steps.end(), moves)) all.push_back(std::move(series));
    };
    const BoneIndex hips = carrying_bone(skeleton);
    const JointPaths paths = joint_paths(skeleton, clip);
    const auto hips_along = [&](const Vec3& axes) {
        return [&paths, hips, axes](int from, int to) -> Vec3 {
            return mm_per_m * (paths[to][hips] - paths[from][hips]).cwiseProduct(axes);
        };
    };
    add(hips, CrossingKind::travel, hips_along({1, 0, 1}));
    add(hips, CrossingKind::position, hips_along({0, 1, 0}));
    const std::vector<Affine> rest = rest_world_transforms(skeleton);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        add(bone, CrossingKind::rotation, [&](int from, int to) -> Vec3 {
            return degrees(1) * turn_between(clip.poses[from][bone].rotation, clip.poses[to][bone].rotation);
        });
        if (descends_from(skeleton, hips, bone)) continue;
        const float unit_mm =
            mm_per_m * (skeleton[bone].parent == no_bone ? 1 : mean_scale(rest[skeleton[bone].parent]));
        add(bone, CrossingKind::position, [&](int from, int to) -> Vec3 {
            return unit_mm * (clip.poses[to][bone].translation - clip.poses[from][bone].translation);
        });
    }
    return all;
}

bool plays_forward_then_back(std::span<const StepSeries> all) {
    return std::all_of(all.begin(), all.end(), [](const StepSeries& series) {
        return series.steps.size() % 2 == 0 &&
               std::equal(series.steps.begin(), series.steps.end(), series.steps.rbegin(),
                          [](const Vec3& out, const Vec3& back) { return (out + back).norm() < 10 * least_step; });
    });
}

/// `speeds` runs inwards from one end. A hold is a short dead stop, followed at once by the clip's usual pace; a
/// long stop is a pause that the animator meant.
template <class Iterator>
int count_held_frames(Iterator speeds, int count, float usual_speed) {
    constexpr int longest_hold = 3;
    int held = 0;
    while (held < count && speeds[held] < 0.01F * usual_speed) ++held;
    const bool is_hold =
        held <= longest_hold && held + fewest_frames_per_loop <= count + 1 && speeds[held] > 0.5F * usual_speed;
    return is_hold ? held : 0;
}

void find_held_frames(std::span<const StepSeries> all, int step_count, Seam& seam) {
    std::vector<float> speeds(step_count, 0);
    for (const StepSeries& series : all) {
        for (int i = 0; i < step_count; ++i) speeds[i] += series.steps[i].norm();
    }
    std::vector<float> sorted = speeds;
    std::sort(sorted.begin(), sorted.end());
    const float usual_speed = sorted[sorted.size() / 2];
    // A clip animated on twos holds frames all through.
    if (sorted[sorted.size() / 3] < 0.01F * usual_speed) return;
    seam.held_first_frames = count_held_frames(speeds.begin(), step_count, usual_speed);
    seam.held_last_frames = count_held_frames(speeds.rbegin(), step_count, usual_speed);
}

SeamCrossing cross_seam(const StepSeries& series, bool has_closing_frame, bool turns_in_middle) {
    const std::vector<Vec3>& steps = series.steps;
    SeamCrossing crossing{series.bone, series.kind};
    crossing.pose_gap = has_closing_frame ? series.gap_if_repeating() : series.gap_if_leading_in();
    crossing.velocity_gap = (steps.front() - steps.back()).norm() / (has_closing_frame ? 1.0F : 2.0F);
    crossing.neighbour_step = std::max(steps.front().norm(), steps.back().norm());
    crossing.closing_step = series.closing.norm();
    for (std::size_t i = 0; i < steps.size(); ++i) {
        crossing.steps.push_back(steps[i].norm());
        if (i == 0) continue;
        float& largest = turns_in_middle && i == steps.size() / 2 ? crossing.velocity_gap : crossing.sharpest_change;
        largest = std::max(largest, (steps[i] - steps[i - 1]).norm());
    }
    return crossing;
}

/// A foot strikes once in a cycle, and that may be at the seam; the other foot then shows what is normal.
void share_between_twins(const Skeleton& skeleton, std::vector<SeamCrossing>& crossings) {
    std::map<std::pair<CrossingKind, std::string>, std::vector<SeamCrossing*>> twins;
    for (SeamCrossing& crossing : crossings) {
        const std::string& name = skeleton[crossing.bone].name;
        const BoneWords read = read_bone_name(name);
        if (read.side == 0) continue;
        std::string key = join(read.words, "");
        std::copy_if(name.begin(), name.end(), std::back_inserter(key), [](char c) { return c >= '0' && c <= '9'; });
        twins[{crossing.kind, key}].push_back(&crossing);
    }
    for (const auto& [key, pair] : twins) {
        if (pair.size() != 2) continue;
        pair[0]->sharpest_change = pair[1]->sharpest_change =
            std::max(pair[0]->sharpest_change, pair[1]->sharpest_change);
    }
}

}  // namespace

Seam measure_seam(const Skeleton& skeleton, const BakedClip& clip) {
    const std::vector<StepSeries> all = collect_steps(skeleton, clip);
    float gap_if_repeating = 0;
    float gap_if_leading_in = 0;
    for (const StepSeries& series : all) {
        if (series.kind == CrossingKind::travel) continue;
        gap_if_repeating += series.gap_if_repeating();
        gap_if_leading_in += series.gap_if_leading_in();
    }
    Seam seam{.has_closing_frame = gap_if_repeating <= gap_if_leading_in};
    find_held_frames(all, clip.frames() - 1, seam);
    seam.is_ping_pong = plays_forward_then_back(all);
    for (const StepSeries& series : all) {
        seam.crossings.push_back(cross_seam(series, seam.has_closing_frame, seam.is_ping_pong));
    }
    share_between_twins(skeleton, seam.crossings);
    return seam;
}

BoneIndex carrying_bone(const Skeleton& skeleton) {
    for (const char* name : {"pelvis", "Hips"}) {
        if (const BoneIndex bone = find_bone(skeleton, name); bone != no_bone) return bone;
    }
    return std::max(find_hips(skeleton), 0);
}

}  // namespace fitgate
