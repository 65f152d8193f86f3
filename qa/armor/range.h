#pragma once

#include "qa/armor/report/knob_range.h"
#include "qa/armor/wearer.h"

namespace fitgate {

inline constexpr std::size_t most_range_samples = 200;

/// What is not given comes from the knob's own bounds.
struct RangeRequest {
    std::string knob;
    std::optional<double> from;
    std::optional<double> to;
    std::optional<double> step;
};

/// Runs the plan at each value of a knob: one of the armour's, or of a generated wearer `build` or `SLOT.KNOB`.
/// Throws `InputError` for a knob that this subject lacks, or values outside its bounds.
KnobRange survey_knob(armor::Wearer wearer, armor::Loadout loadout, const ExamPlan& plan, const RangeRequest& request,
                      const std::function<void(const KnobSample&, Examination)>& on_sample);

}  // namespace fitgate
