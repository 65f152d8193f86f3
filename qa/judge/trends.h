#pragma once

#include "qa/judge/causes.h"
#include "qa/judge/finding_groups.h"

namespace fitgate {

/// Adds up, subject by subject, how much shows on each garment and how much did when it was accepted.
class TrendSums {
public:
    /// `leads` are the findings that stand for the subject's faults.
    void add(std::span<const JudgedCase> cases, std::span<const FindingRef> leads, const WornGarments& worn);

    /// A garment with a row of an earlier analysis gets none: its figures cannot be compared.
    std::vector<Trend> finish(std::span<const Cause> causes, const ChangedGarments& changed, double tolerance) const;

private:
    struct Sum {
        double accepted_mm2 = 0;
        double found_mm2 = 0;
        double lost_mm2 = 0;
        std::size_t clips = 0;  ///< Of all subjects.
        bool can_compare = true;
    };
    std::map<std::pair<std::string, std::string>, Sum> by_garments_;  ///< Inner and outer.
};

/// Such as "worse by 62% (120 cm² to 194 cm²)".
std::string trend_text(const Trend& trend);

std::string_view to_string(Trend::Direction direction);

}  // namespace fitgate
