#include <fmt/format.h>

#include "gates/character_gates.h"
#include "gates/patch_faults.h"

namespace fitgate {
namespace {

constexpr std::string_view out_of_order = "layer.out-of-order";

constexpr std::array<CodeInfo, 1> layer_codes{{
    {out_of_order,
     "A garment shows outside one that should be over it. Only a warning if their order is not declared."},
}};

PreparedGate prepare_layer(const GateInput& input) {
    const Fitting& fitting = input.fitting;
    const double covered_mm2 = covered_area_mm2(
        fitting, [&](const Cover& cover) { return !fitting.is_skin(cover.inner) && is_examined(fitting, cover); });
    if (covered_mm2 == 0) return {"no two garments overlap"};
    return {{},
            {{"covered_area_mm2", covered_mm2}},
            [by_garment = PatchLimits(layer_gate.info, fitting, input.limits)](AnalysedFrame& frame, Marks marks) {
                Reading reading;
                for (const Patch& patch : frame.patches().reported) {
                    if (frame.fitting().is_skin(patch.cover->inner) || by_garment.severity_of(patch) != Severity::fail)
                        continue;
                    reading.faults.push_back(fault_of_patch(
                        frame, patch, out_of_order,
                        is_declared(frame.fitting(), *patch.cover) ? Severity::fail : Severity::warn, marks));
                }
                reading.metrics = patch_metrics(reading.faults);
                return reading;
            }};
}

void describe_layer(Finding& finding, const std::string& /*blamed_bone*/) {
    finding.message = fmt::format("{} is {:.1f} mm outside {}, which should be over it", finding.inner,
                                  finding.figures.at("depth_mm"), finding.outer);
    finding.remedy = fmt::format("Put {} a rung below {} there.", finding.inner, finding.outer);
}

}  // namespace

const FrameGate layer_gate{{"layer", 3, "Checks cloth against cloth, in the declared order, at rest.", layer_codes,
                            patch_limits, true, "poke"},
                           Poses::rest_only,
                           false,
                           prepare_layer,
                           describe_layer};

}  // namespace fitgate
