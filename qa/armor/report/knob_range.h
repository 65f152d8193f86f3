#pragma once

#include "qa/armor/draft/figures.h"
#include "qa/model/finding.h"
#include "qa/model/image.h"

namespace fitgate {

/// What the gates made of one value of a knob.
struct KnobSample {
    double value = 0;
    std::map<std::string, Status> gates;  ///< The worst status of each gate that applied.
    std::size_t faults = 0;               ///< Findings that fail.
    double deepest_mm = 0;                ///< Of those.
    std::string worst;                    ///< The deepest of them, or an error, in words.
    std::optional<armor::FitFigures> armor;

    /// Something was examined, and nothing failed.
    bool passes() const;
};

struct KnobRange {
    std::string subject;
    std::string knob;
    std::vector<std::string> clips;
    std::vector<KnobSample> samples;  ///< By rising value.
};

KnobSample summarise_sample(double value, std::span<const CaseResult> cases);

/// The first and last value of each run of samples that pass.
std::vector<std::array<double, 2>> passing_intervals(const KnobRange& range);

/// The deepest fault by value, over a row of verdicts for each gate.
Image plot_range(const KnobRange& range);

}  // namespace fitgate
