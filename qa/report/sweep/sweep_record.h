#pragma once

#include <functional>

#include "qa/judge/digest.h"
#include "qa/report/run_record.h"

namespace fitgate {

/// What was asked of a run. Paths are from the working folder.
struct SweepHeading {
    std::string suite;     ///< Empty for a run without one.
    std::string baseline;  ///< Its folder.
    double tolerance = default_tolerance;
    std::vector<std::string> filters;
    std::string shard;  ///< `I/N`, or empty.
    Figures limits;
    std::vector<std::string> notes;  ///< What a reader must know of the method, such as which frames were sampled.
    int analysis = analysis_version;

    bool is_whole() const { return filters.empty() && shard.empty(); }
};

/// Everything that the reports of a suite are made from, but for the list of cases, which is streamed.
struct SweepRecord {
    SweepHeading heading;
    Digest digest;
    std::vector<SubjectRecord> subjects;  ///< The first of each family.
    std::string contact_sheet;            ///< Relative to the output folder; may be empty.
    /// The words of a command that runs one case again.
    std::function<std::vector<std::string>(const CaseResult&)> reproduce;
};

/// Such as "3 fail, 2 known, 4 pass".
std::string case_counts_text(const StatusCounts& cases);

/// Such as "FAIL: 2 faults, 1 known, 3 fixed, 1 warning. Cases: 3 fail, 2 known, 4 pass."
std::string verdict_line(const Digest& digest);

/// What a reader must know if the baseline holds figures of an earlier analysis; else empty.
std::string earlier_analysis_note(const Digest& digest);

/// One finding of a cause, in words. For a fixed one, what had been accepted.
std::string example_text(const Example& example);

/// Such as "depth_mm 4.2, area_mm2 310".
std::string figures_text(const Figures& figures);

/// The words of the command that writes a cause's worst example as a GLB; none if that cannot be done.
std::vector<std::string> export_words(const SweepHeading& heading, const SweepCause& cause);

}  // namespace fitgate
