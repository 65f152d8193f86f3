#include <fmt/format.h>

#include "gates/character_gates.h"
#include "gates/patch_faults.h"
#include "qa/analysis/patches/weight_mismatch.h"

namespace fitgate {
namespace {

constexpr std::string_view grind = "pose.grind";
constexpr std::string_view through = "pose.through";

constexpr std::array<CodeInfo, 2> pose_codes{{
    {grind, "Two layers that are in order at rest cross in motion, because their weights disagree."},
    {through,
     "A layer is out of place in motion although the weights agree. Only a warning if their fit is not declared."},
}};

Reading measure_pose(AnalysedFrame& frame, Marks marks, const PatchLimits& by_garment) {
    Reading reading;
    for (const std::vector<Patch>* patches : {&frame.patches().reported, &frame.culled_patches()}) {
        for (const Patch& patch : *patches) {
            if (by_garment.severity_of(patch) != Severity::fail) continue;
            const BoneIndex blamed = find_weight_mismatch(frame.fitting(), patch).bone;
            // Nobody sees culled skin; whether its absence shows is for `cull` to say.
            const bool is_certain = frame.fitting().is_drawn(patch.cover->inner) &&
                                    (blamed != no_bone || is_declared(frame.fitting(), *patch.cover));
            const Severity severity = is_certain ? Severity::fail : Severity::warn;
            reading.faults
                .emplace_back(fault_of_patch(frame, patch, blamed == no_bone ? through : grind, severity, marks))
                .blamed_bone = blamed;
        }
    }
    reading.metrics = patch_metrics(reading.faults);
    return reading;
}

PreparedGate prepare_pose(const GateInput& input) {
    if (!input.fitting.anything_is_worn()) return {"no garment lies over the skin"};
    return {{},
            {{"covered_area_mm2", covered_area_mm2(input.fitting, [](const Cover&) { return true; })}},
            [by_garment = PatchLimits(pose_gate.info, input.fitting, input.limits)](AnalysedFrame& frame, Marks marks) {
                return measure_pose(frame, marks, by_garment);
            }};
}

void describe_pose(Finding& finding, const std::string& blamed_bone) {
    finding.message =
        fmt::format("{} comes {:.1f} mm through {}", finding.inner, finding.figures.at("depth_mm"), finding.outer);
    finding.remedy = blamed_bone.empty() ? fmt::format("Give {} more room there.", finding.outer)
                                         : weights_remedy(finding, blamed_bone);
}

}  // namespace

const FrameGate pose_gate{
    {"pose", 6, "Checks fit and layer order on every frame, and names the bone on which weights disagree.", pose_codes,
     patch_limits, true, "poke"},
    Poses::clips_only,
    false,
    prepare_pose,
    describe_pose};

}  // namespace fitgate
