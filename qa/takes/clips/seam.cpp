#include "qa/takes/clips/seam.h"

#include <algorithm>
#include <map>
#include <numeric>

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

std::vector<StepSeries> collect_steps(const Skeleton& skeleton, const BakedClip& clip,
                                      std::span<const std::vector<float>> morphs) {
    constexpr float per_cent = 100;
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
        add(bone, CrossingKind::scale, [&](int from, int to) -> Vec3 {
            return per_cent * (clip.poses[to][bone].scale - clip.poses[from][bone].scale) /
                   std::max(skeleton[bone].rest.scale.norm(), 1e-6F);
        });
        if (descends_from(skeleton, hips, bone)) continue;
        const float unit_mm =
            mm_per_m * (skeleton[bone].parent == no_bone ? 1 : mean_scale(rest[skeleton[bone].parent]));
        add(bone, CrossingKind::position, [&](int from, int to) -> Vec3 {
            return unit_mm * (clip.poses[to][bone].translation - clip.poses[from][bone].translation);
        });
    }
    for (BoneIndex morph = 0; morph < std::ssize(morphs); ++morph) {
        add(morph, CrossingKind::morph,
            [&](int from, int to) { return Vec3(per_cent * (morphs[morph][to] - morphs[morph][from]), 0, 0); });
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

/// A hold is a dead stop that the clip's usual pace runs into. An animator who means a pause eases into it and out.
void find_held_frames(std::span<const StepSeries> all, int step_count, Seam& seam) {
    constexpr int longest_stutter = 3;
    constexpr float still = 0.1F;
    std::vector<float> speeds(step_count, 0);
    for (const StepSeries& series : all) {
        if (series.kind == CrossingKind::morph) continue;
        for (int i = 0; i < step_count; ++i) speeds[i] += series.steps[i].norm();
    }
    const float mean_speed = std::accumulate(speeds.begin(), speeds.end(), 0.0F) / static_cast<float>(step_count);
    const auto moves = [&](float speed) { return speed >= still * mean_speed; };
    const auto first = std::ranges::find_if(speeds, moves);
    const auto end = std::find_if(speeds.rbegin(), speeds.rend(), moves).base();
    if (end - first + 1 < fewest_frames_per_loop) return;
    std::vector<float> sorted(first, end);
    std::ranges::sort(sorted);
    const float usual_speed = sorted[sorted.size() / 2];
    // A clip animated on twos holds frames all through.
    if (!moves(sorted[sorted.size() / 3])) return;

    const bool starts_abruptly = *first > usual_speed / 2;
    const bool stops_abruptly = *std::prev(end) > usual_speed / 2;
    const auto held = [&](std::ptrdiff_t frames, bool is_abrupt) {
        return (frames <= longest_stutter ? is_abrupt : starts_abruptly && stops_abruptly) ? static_cast<int>(frames)
                                                                                           : 0;
    };
    seam.held_first_frames = held(first - speeds.begin(), starts_abruptly);
    seam.held_last_frames = held(speeds.end() - end, stops_abruptly);
}

/// A pose that is wrong on both sides of the seam is left and reached by steps that would pass for the bone's own
/// motion.
void measure_flash(SeamCrossing& crossing, float step_s) {
    constexpr float near_seam_s = 0.3F;
    const std::span<const float> steps = crossing.steps;
    const std::size_t near = std::clamp<std::size_t>(std::lround(near_seam_s / step_s), 1, steps.size() / 3);
    // A snap is one step, where a quick move takes several.
    const auto snap_at = [&](std::size_t i) {
        const float beside = std::max(i == 0 ? 0 : steps[i - 1], i + 1 == steps.size() ? 0 : steps[i + 1]);
        return steps[i] > 3 * beside ? steps[i] : 0;
    };
    float after = 0;
    float before = 0;
    for (std::size_t i = 0; i < near; ++i) {
        if (snap_at(i) > after)
            std::tie(after, crossing.snapped_first_frames) = std::pair(snap_at(i), static_cast<int>(i) + 1);
        if (const float snap = snap_at(steps.size() - 1 - i); snap > before)
            std::tie(before, crossing.snapped_last_frames) = std::pair(snap, static_cast<int>(i) + 1);
    }
    // The seam itself may be one of the two snaps.
    if (crossing.closing_step > std::min(before, after)) {
        (before < after ? crossing.snapped_last_frames : crossing.snapped_first_frames) = 0;
        (before < after ? before : after) = crossing.closing_step;
    }
    crossing.flash = std::min(before, after);
    crossing.largest_inner_step = std::ranges::max(steps.subspan(near, steps.size() - 2 * near));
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
        if (crossing.kind == CrossingKind::morph) continue;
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
        pair[0]->largest_inner_step = pair[1]->largest_inner_step =
            std::max(pair[0]->largest_inner_step, pair[1]->largest_inner_step);
    }
}

}  // namespace

Seam measure_seam(const Skeleton& skeleton, const BakedClip& clip, std::span<const std::vector<float>> morphs) {
    const std::vector<StepSeries> all = collect_steps(skeleton, clip, morphs);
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
        measure_flash(seam.crossings.emplace_back(cross_seam(series, seam.has_closing_frame, seam.is_ping_pong)),
                      clip.step_s);
    }
    share_between_twins(skeleton, seam.crossings);
    return seam;
}

std::string_view unit_of(SeamCrossing::Kind kind) {
    return kind == CrossingKind::rotation                               ? "deg"
           : kind == CrossingKind::scale || kind == CrossingKind::morph ? "percent"
                                                                        : "mm";
}

std::string_view unit_sign_of(SeamCrossing::Kind kind) {
    return unit_of(kind) == "deg" ? "°" : unit_of(kind) == "mm" ? " mm" : "%";
}

BoneIndex carrying_bone(const Skeleton& skeleton) {
    for (const char* name : {"pelvis", "Hips"}) {
        if (const BoneIndex bone = find_bone(skeleton, name); bone != no_bone) return bone;
    }
    return std::max(find_hips(skeleton), 0);
}

}  // namespace fitgate
