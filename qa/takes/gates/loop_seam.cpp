#include "qa/takes/gates/loop_seam.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/names.h"
#include "qa/motion/sampling.h"

namespace fitgate {
namespace {

constexpr std::string_view seam_pose_gap = "loop-seam.pose-gap";
constexpr std::string_view seam_velocity_gap = "loop-seam.velocity-gap";
constexpr std::string_view seam_root_drift = "loop-seam.root-drift";
constexpr std::string_view seam_held_frame = "loop-seam.held-frame";
constexpr std::string_view seam_late_start = "loop-seam.late-start";
constexpr std::string_view seam_no_closing_frame = "loop-seam.no-closing-frame";

constexpr std::array<CodeInfo, 6> seam_codes{{
    {seam_pose_gap, "The last pose neither repeats the first nor leads into it, or a bone snaps away and back there."},
    {seam_velocity_gap,
     "A bone changes velocity far more sharply at the seam than elsewhere. Near the limit, a warning."},
    {seam_root_drift, "The hips end somewhere else on the ground than they start."},
    {seam_held_frame, "The first or last frame is repeated, so the loop stutters or freezes."},
    {seam_late_start, "The keys start after time 0, so a player holds the first pose. A warning."},
    {seam_no_closing_frame, "The last frame leads into the first instead of repeating it. For information."},
}};

constexpr std::array<LimitInfo, 10> seam_limits{{
    {"pose_deg", 1, 0.001, 180, "The gap allowed in the rotation of a bone that is still at the seam."},
    {"pose_mm", 10, 0.001, 1e4, "The same for a position."},
    {"pose_percent", 2, 0.001, 1e4, "The same for a scale, or for a morph's weight."},
    {"step_share", 0.5, 0, 100,
     "A moving bone is also allowed this share of its step at the seam, or of its sharpest change."},
    {"velocity_deg_per_s", 5, 0.001, 1e5, "The change of speed allowed in a bone that moves evenly elsewhere."},
    {"velocity_mm_per_s", 100, 0.001, 1e6, "The same for a position."},
    {"velocity_percent_per_s", 100, 0.001, 1e6, "The same for a scale, or for a morph's weight."},
    {"change_ratio", 3, 0, 100, "How many times its sharpest change of speed elsewhere a bone is allowed on top."},
    {"turn_ratio", 2, 0, 100, "The same at the two turns of a clip that plays forward and then back."},
    {"root_drift_mm", 10, 0.001, 1e7, "How far from its start the hips may end. Raise it for root motion."},
}};

bool is_rotation(const SeamCrossing& crossing) {
    return crossing.kind == SeamCrossing::Kind::rotation;
}

WeighedCrossing weigh_crossing(const SeamCrossing& crossing, const Seam& seam, float step_s, const Limits& limits) {
    const auto limit = [&](std::string_view name) { return static_cast<float>(limits.get(loop_seam_gate, name)); };
    const std::string_view unit = unit_of(crossing.kind);
    const float still_allowed = limit(fmt::format("pose_{}", unit));
    // Without a closing frame, where the motion should lead is itself only known to within a change of step.
    const float doubt = seam.has_closing_frame ? 0 : crossing.sharpest_change;
    const float pose_allowed =
        crossing.kind == SeamCrossing::Kind::travel
            ? limit("root_drift_mm") + doubt
            : still_allowed +
                  std::max(limit("step_share") * std::max(crossing.neighbour_step, crossing.sharpest_change), doubt);
    const float velocity_allowed = step_s * limit(fmt::format("velocity_{}_per_s", unit)) +
                                   limit(seam.is_ping_pong ? "turn_ratio" : "change_ratio") * crossing.sharpest_change;
    WeighedCrossing weighed{crossing, "", crossing.pose_gap / pose_allowed, crossing.velocity_gap / velocity_allowed};
    // A blink may well fall on the seam.
    constexpr float times_still = 10;
    const float flash_share =
        crossing.flash / (times_still * still_allowed + limit("change_ratio") * crossing.largest_inner_step);
    if (crossing.kind != SeamCrossing::Kind::travel && crossing.kind != SeamCrossing::Kind::morph &&
        flash_share > std::max(weighed.pose_share, 1.0F)) {
        weighed.pose_share = flash_share;
        weighed.crossing.pose_gap = crossing.flash;
    }
    return weighed;
}

/// The crossings with more than `least` of one share, worst first.
std::vector<WeighedCrossing> over_share(std::vector<WeighedCrossing> all, float WeighedCrossing::*share, float least) {
    std::erase_if(all, [&](const WeighedCrossing& weighed) { return weighed.*share <= least; });
    std::stable_sort(all.begin(), all.end(), [&](const auto& a, const auto& b) { return a.*share > b.*share; });
    return all;
}

std::string curve_name(const WeighedCrossing& weighed) {
    const SeamCrossing::Kind kind = weighed.crossing.kind;
    return (kind == SeamCrossing::Kind::morph   ? "The morph "
            : kind == SeamCrossing::Kind::scale ? "The scale of "
                                                : "") +
           weighed.bone;
}

std::string other_bones_text(std::span<const WeighedCrossing> over) {
    constexpr std::size_t most_named = 4;
    std::vector<std::string> names;
    for (const WeighedCrossing& weighed : over) {
        if (std::find(names.begin(), names.end(), weighed.bone) == names.end()) names.push_back(weighed.bone);
    }
    if (names.size() < 2) return "";
    const std::size_t named = std::min(names.size() - 1, most_named);
    const std::size_t more = names.size() - 1 - named;
    return fmt::format(" Also {}{}.", join(std::span(names).subspan(1, named)),
                       more == 0 ? "" : fmt::format(" and {} more", more));
}

void add_gap_findings(std::vector<WeighedCrossing> all, float step_s, std::vector<Finding>& findings) {
    // Animators put a key pose on the first frame, so a sound loop often has its sharpest turn there.
    constexpr float warning_share = 0.7F;
    const auto jolts = over_share(all, &WeighedCrossing::velocity_share, warning_share);
    const auto is_travel = [](const WeighedCrossing& w) { return w.crossing.kind == SeamCrossing::Kind::travel; };
    if (const auto travel = std::find_if(all.begin(), all.end(), is_travel); travel != all.end()) {
        if (travel->pose_share > 1) {
            findings.push_back(
                {.code = std::string(seam_root_drift),
                 .message = fmt::format("The hips end {:.0f} mm from where they start.", travel->crossing.pose_gap),
                 .remedy = "Export it in place, or convert with --in-place. If the game uses its root motion, raise "
                           "loop-seam.root_drift_mm.",
                 .bone = travel->bone,
                 .figures = {{"root_drift_mm", travel->crossing.pose_gap}}});
        }
        all.erase(travel);
    }
    if (const auto gaps = over_share(all, &WeighedCrossing::pose_share, 1); !gaps.empty()) {
        const SeamCrossing& worst = gaps[0].crossing;
        const std::string_view unit = unit_sign_of(worst.kind);
        findings.push_back(
            {.code = std::string(seam_pose_gap),
             .message =
                 fmt::format("{} {} {:.1f}{} at the seam, where its own motion allows {:.1f}{}.{}", curve_name(gaps[0]),
                             worst.pose_gap == worst.flash ? "snaps away and back by" : "jumps", worst.pose_gap, unit,
                             worst.pose_gap / gaps[0].pose_share, unit, other_bones_text(gaps)),
             .remedy = "Cut the take on matching poses, run fitgate loop-fix, or ship the ping-pong.",
             .bone = gaps[0].bone,
             .figures = {{fmt::format("pose_gap_{}", unit_of(worst.kind)), worst.pose_gap}}});
    }
    if (jolts.empty()) return;
    const float jolt = jolts[0].crossing.velocity_gap / step_s;
    const SeamCrossing::Kind kind = jolts[0].crossing.kind;
    findings.push_back(
        {.code = std::string(seam_velocity_gap),
         .severity = jolts[0].velocity_share > 1 ? Severity::fail : Severity::warn,
         .message = fmt::format(
             "{0} changes velocity by {1:.0f}{2}/s at the seam, where its own motion allows {3:.0f}{2}/s.{4}",
             curve_name(jolts[0]), jolt, unit_sign_of(kind), jolt / jolts[0].velocity_share, other_bones_text(jolts)),
         .remedy = "Match the tangents of the first and last keys, or run fitgate loop-fix.",
         .bone = jolts[0].bone,
         .figures = {{fmt::format("velocity_gap_{}_per_s", unit_of(kind)), jolt}}});
}

void add_timing_findings(const Seam& seam, float start_s, float step_s, std::vector<Finding>& findings) {
    if (const int held = seam.held_first_frames + seam.held_last_frames; held > 0) {
        findings.push_back({.code = std::string(seam_held_frame),
                            .message = fmt::format("The motion stops dead for {} frame{} at the {}.", held,
                                                   held == 1 ? "" : "s", seam.held_last_frames > 0 ? "end" : "start"),
                            .remedy = "Trim the export range to the cycle, or run fitgate loop-fix.",
                            .figures = {{"held_frames", held}}});
    }
    if (start_s > step_s / 2) {
        findings.push_back({.code = std::string(seam_late_start),
                            .severity = Severity::warn,
                            .message = fmt::format("The first key is at {:.3f} s, so a player that starts at 0 holds "
                                                   "the first pose on every lap.",
                                                   start_s),
                            .remedy = "Export from frame 0, or run fitgate loop-fix.",
                            .figures = {{"start_s", start_s}}});
    }
    if (seam.has_closing_frame || std::any_of(findings.begin(), findings.end(),
                                              [](const Finding& finding) { return finding.code == seam_pose_gap; })) {
        return;
    }
    findings.push_back({.code = std::string(seam_no_closing_frame),
                        .severity = Severity::info,
                        .message = "The last frame leads into the first; it does not repeat it.",
                        .remedy = "If the player wraps at the last key, add the closing frame with fitgate loop-fix."});
}

Figures seam_metrics(const Seam& seam, const BakedClip& clip) {
    Figures metrics{{"frames", clip.frames()}, {"closing_frame", seam.has_closing_frame ? 1 : 0},
                    {"pose_gap_deg", 0},       {"pose_gap_mm", 0},
                    {"root_drift_mm", 0},      {"velocity_gap_deg_per_s", 0}};
    const auto raise = [&](const std::string& name, double value) { metrics[name] = std::max(value, metrics[name]); };
    for (const SeamCrossing& crossing : seam.crossings) {
        const bool is_travel = crossing.kind == SeamCrossing::Kind::travel;
        raise(is_travel ? "root_drift_mm" : fmt::format("pose_gap_{}", unit_of(crossing.kind)), crossing.pose_gap);
        if (is_rotation(crossing)) raise("velocity_gap_deg_per_s", crossing.velocity_gap / clip.step_s);
    }
    return metrics;
}

}  // namespace

const GateInfo loop_seam_gate{"loop-seam", 2,
                              "A looping clip runs from its end into its start without a jump or a jolt.", seam_codes,
                              seam_limits};

SeamReading measure_loop_seam(const Skeleton& skeleton, const Clip& clip, const Limits& limits) {
    const BakedClip baked = bake_clip(skeleton, clip);
    SeamReading reading{.result = {.clip = clip.name, .gate = std::string(loop_seam_gate.name)},
                        .step_s = baked.step_s};
    CaseResult& result = reading.result;
    if (baked.frames() < fewest_frames_per_loop) {
        result.status = Status::skipped;
        result.reason =
            fmt::format("it has {} frames; a seam can be judged from {}", baked.frames(), fewest_frames_per_loop);
        return reading;
    }
    const float start_s = key_times(clip).front();
    std::vector<std::vector<float>> morphs;
    for (const MorphTrack& track : clip.morph_tracks) {
        std::vector<float>& weights = morphs.emplace_back();
        for (int frame = 0; frame < baked.frames(); ++frame)
            weights.push_back(sample(track.weight, start_s + static_cast<float>(frame) * baked.step_s));
    }
    const Seam seam = measure_seam(skeleton, baked, morphs);
    if (seam.crossings.empty()) {
        result.status = Status::skipped;
        result.reason = "nothing in it moves";
        return reading;
    }
    reading.has_closing_frame = seam.has_closing_frame;
    result.metrics = seam_metrics(seam, baked);
    result.metrics["moving_curves"] = static_cast<double>(seam.crossings.size());
    for (const SeamCrossing& crossing : seam.crossings) {
        reading.worst.push_back(weigh_crossing(crossing, seam, baked.step_s, limits));
        reading.worst.back().bone = crossing.kind == SeamCrossing::Kind::morph ? clip.morph_tracks[crossing.bone].morph
                                                                               : skeleton[crossing.bone].name;
    }
    add_gap_findings(reading.worst, baked.step_s, result.findings);
    add_timing_findings(seam, start_s, baked.step_s, result.findings);
    const std::vector<Affine> last = world_transforms(skeleton, baked.poses.back());
    for (Finding& finding : result.findings) {
        finding.frame = finding.first_frame = finding.last_frame = baked.frames() - 1;
        finding.time_s = baked.length_s();
        if (const BoneIndex bone = find_bone(skeleton, finding.bone); bone != no_bone)
            finding.position_m = last[bone].translation();
    }

    constexpr std::size_t most_kept = 4;
    const auto share_of = [](const WeighedCrossing& w) { return std::max(w.pose_share, w.velocity_share); };
    std::stable_sort(reading.worst.begin(), reading.worst.end(),
                     [&](const auto& a, const auto& b) { return share_of(a) > share_of(b); });
    reading.worst.resize(std::min(reading.worst.size(), most_kept));
    result.metrics["share_of_limit"] = share_of(reading.worst[0]);
    return reading;
}

}  // namespace fitgate
