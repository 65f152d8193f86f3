#include "qa/takes/gates/motion.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/takes/clips/motion_measures.h"

namespace fitgate {
namespace {

constexpr std::string_view motion_limb = "motion.limb-direction";
constexpr std::string_view motion_upside_down = "motion.upside-down";
constexpr std::string_view motion_lying = "motion.never-upright";
constexpr std::string_view motion_facing = "motion.facing";
constexpr std::string_view motion_sides = "motion.sides-swapped";
constexpr std::string_view motion_order = "motion.bones-out-of-order";
constexpr std::string_view motion_slide = "motion.foot-slide";
constexpr std::string_view motion_floor = "motion.floor-penetration";
constexpr std::string_view motion_pop = "motion.pop";
constexpr std::string_view motion_calibration = "motion.calibration-frame";

constexpr std::array<CodeInfo, 10> motion_codes{{
    {motion_limb, "An arm or a leg points another way than in the source."},
    {motion_upside_down, "The head is below the hips in every frame."},
    {motion_lying, "The body is never near upright. A warning, since swimmers and sleepers are not."},
    {motion_facing, "The body faces another way than in the source."},
    {motion_sides, "A left bone takes its motion from the source's right, or the other way round."},
    {motion_order, "A bone takes its motion from one that hangs below its child's."},
    {motion_slide, "A planted foot moves over the ground differently than in the source. A warning."},
    {motion_floor, "A joint goes below the floor. A warning."},
    {motion_pop, "A bone leaves its path for a single frame. It fails from twice the limit, except in hands and toes."},
    {motion_calibration, "The take began with one frame of its bind pose, which was dropped. A warning."},
}};

constexpr std::array<LimitInfo, 5> motion_limits{{
    {"limb_deg", 2, 0, 180, "How far a limb may point from the source's."},
    {"facing_deg", 30, 0, 180, "How far the body may face from the source's."},
    {"foot_slide_mm", 50, 0, 1e6, "How far a foot may stray from the source's during one contact."},
    {"floor_mm", 30, 0, 1e6, "How far below the floor a joint may go."},
    {"pop_deg", 20, 0, 180, "How far a bone may leave its path for one frame."},
}};

class MotionFindings {
public:
    MotionFindings(const Skeleton& target, const BakedClip& clip)
        : paths(joint_paths(target, clip)),
          result{.clip = clip.name, .gate = std::string(motion_gate.name)},
          target_(target),
          step_s_(clip.step_s) {}

    /// `message` takes the bone's name, the value and the frame. Returns the finding.
    Finding& add(std::string_view code, Severity severity, const WorstMoment& worst, const char* message,
                 const char* remedy) {
        const std::string& bone = target_[worst.bone].name;
        return result.findings.emplace_back(
            Finding{.code = std::string(code),
                    .severity = severity,
                    .message = fmt::format(fmt::runtime(message), bone, worst.value, worst.frame),
                    .remedy = remedy,
                    .bone = bone,
                    .first_frame = worst.frame,
                    .last_frame = worst.frame,
                    .frame = worst.frame,
                    .time_s = step_s_ * static_cast<float>(worst.frame),
                    .position_m = paths[worst.frame][worst.bone]});
    }

    /// Keeps the value as a metric, and adds a finding if it is over the limit of that name.
    void limit(const Limits& limits, const std::string& name, std::string_view code, Severity severity,
               const WorstMoment& worst, const char* message, const char* remedy) {
        double& metric = result.metrics["max_" + name];
        metric = std::max<double>(worst.value, metric);
        if (worst.value > limits.get(motion_gate, name))
            add(code, severity, worst, message, remedy).figures[name] = worst.value;
    }

    JointPaths paths;
    CaseResult result;

private:
    const Skeleton& target_;
    float step_s_;
};

void check_map(const SourceMotion& source, const Skeleton& target, MotionFindings& findings) {
    for (const BoneIndex bone : bones_on_wrong_side(source, target)) {
        findings.add(motion_sides, Severity::fail, {.bone = bone},
                     "{0} takes its motion from the other side of the source's body.",
                     "Swap its left and right lines in the bone map, and see that \"char_frame\" ends in a left bone.");
    }
    for (const auto& [above, below] : source.inverted_pairs) {
        findings.add(motion_order, Severity::fail, {.bone = above}, "{0} and ", "Swap their lines in the bone map.")
            .message += target[below].name + " take their motion from bones that hang the other way round.";
    }
}

void check_posture(const Skeleton& target, MotionFindings& findings) {
    constexpr float lying_deg = 60;
    constexpr float upside_down_deg = 120;
    const WorstMoment upright = least_tilt_deg(target, findings.paths);
    findings.result.metrics["least_tilt_deg"] = upright.value;
    if (upright.value <= lying_deg) return;
    const bool is_inverted = upright.value > upside_down_deg;
    findings.add(is_inverted ? motion_upside_down : motion_lying, is_inverted ? Severity::fail : Severity::warn,
                 upright, "The body is never within {1:.0f}° of upright.",
                 "Unless the take is meant so, check the export's up axis and the map's \"char_frame\".");
}

}  // namespace

const GateInfo motion_gate{"motion", 1, "A retargeted clip moves as its source does, and as a body can.", motion_codes,
                           motion_limits};

Finding dropped_calibration_frame() {
    return {std::string(motion_calibration), Severity::warn, "The first frame was a calibration pose, and was dropped.",
            "If it is part of the take, pass --keep-first-frame."};
}

CaseResult measure_motion(const SourceMotion& source, const Skeleton& target, const BakedClip& clip,
                          const Limits& limits, const BakedClip* unedited) {
    MotionFindings findings(target, clip);
    findings.result.metrics["frames"] = clip.frames();
    check_map(source, target, findings);
    check_posture(target, findings);
    const WorstMoment limb = worst_limb_deg(source, target, findings.paths);
    if (unedited != nullptr) findings.result.metrics["max_edited_limb_deg"] = limb.value;
    findings.limit(limits, "limb_deg", motion_limb, Severity::fail,
                   unedited == nullptr ? limb : worst_limb_deg(source, target, joint_paths(target, *unedited)),
                   "{0} points {1:.1f}° away from the source's at frame {2}.",
                   "Check the bone map, and that the take was exported from its bind pose's rig.");
    findings.limit(limits, "facing_deg", motion_facing, Severity::fail,
                   worst_facing_deg(source, target, findings.paths),
                   "The body faces {1:.0f}° away from the source's at frame {2}.",
                   "Map the pelvis to the bone that carries both legs.");
    for (const bool extremities : {false, true}) {
        // A knee that a lunge carries over its foot flexes for one frame, by up to some 30°.
        const WorstMoment pop = worst_pop_deg(target, clip, extremities);
        const bool is_grave = !extremities && pop.value > 2 * limits.get(motion_gate, "pop_deg");
        findings.limit(
            limits, "pop_deg", motion_pop, is_grave ? Severity::fail : Severity::warn, pop,
            "{0} leaves its path by {1:.0f}° for frame {2} alone.",
            "Delete that key in the source; a calibration pose or a flipped Euler curve is the usual cause.");
    }
    findings.limit(limits, "foot_slide_mm", motion_slide, Severity::warn,
                   worst_foot_slide_mm(source, target, findings.paths),
                   "{0} slides {1:.0f} mm more than in the source, in the contact that ends at frame {2}.",
                   "The two rigs' legs differ in proportion. Lock the feet, or animate on a closer rig.");
    findings.limit(limits, "floor_mm", motion_floor, Severity::warn, deepest_below_floor_mm(target, findings.paths),
                   "{0} is {1:.0f} mm below the floor at frame {2}.",
                   "Raise the hips in the source, unless the take is meant to leave the floor.");
    return findings.result;
}

}  // namespace fitgate
