#pragma once

#include <functional>
#include <memory>

#include "qa/io/files.h"
#include "qa/judge/digest.h"
#include "qa/report/examination.h"

namespace fitgate {

/// What was asked of a run. Paths are from the working folder.
struct RunHeading {
    std::string suite;     ///< Empty for a run without one.
    std::string baseline;  ///< Its folder.
    double tolerance = default_tolerance;
    std::vector<std::string> filters;
    std::string shard;  ///< `I/N`, or empty.
    Figures limits;
    std::vector<std::string> notes;  ///< What a reader must know of the method, such as which frames were sampled.
    int analysis = analysis_version;

    bool has_suite() const { return !suite.empty(); }
    bool is_whole() const { return filters.empty() && shard.empty(); }
};

/// The words of a command that runs one case again.
using Reproduction = std::function<std::vector<std::string>(const CaseResult&)>;

/// A run of up to this many cases gets one JUnit test for each. A larger suite's cases are never all in memory.
inline constexpr std::size_t most_listed_cases = 5000;

/// Everything that a run found. Every report and the exit code are made from this, so they cannot disagree.
struct RunRecord {
    RunHeading heading;
    std::shared_ptr<const Baseline> baseline;  ///< The digest points into it.
    Digest digest;
    std::vector<SubjectRecord> subjects;  ///< The first of each family.
    /// The few subjects of each family that a baseline holds to their cover and silhouette, with that family.
    std::vector<std::pair<std::string, WornGarments>> witnesses;
    std::vector<CaseResult> cases;  ///< None for a large suite.
    Reproduction reproduce;
    Path folder;                         ///< Of the reports; empty if none were written.
    std::string contact_sheet;           ///< Relative to that; may be empty.
    std::set<std::string> shared_files;  ///< Those that its 3D views use, likewise.
    std::string results_json;            ///< Only of a run without a suite.
};

/// A figure as every report gives it: to a hundredth of a millimetre or so, which hides float noise.
double rounded_figure(std::string_view name, double value);

/// A site in one line. In a suite that says where among its subjects it shows; else what its worst finding says.
std::string site_headline(const RunHeading& heading, const Site& site);

/// The likeliest account of a cause, with its clip.
std::string diagnosis_text(const Cause& cause);

/// The garments that are better or worse and have no failing cause, in one line; else empty.
std::string other_changes_text(const Digest& digest);

/// Such as "3 fail, 2 known, 4 pass".
std::string case_counts_text(const StatusCounts& cases);

/// Such as "FAIL: 2 faults, 1 known, 3 fixed, 1 warning. Cases: 3 fail, 2 known, 4 pass."
std::string verdict_line(const Digest& digest);

/// What a reader must know if the baseline is of an earlier analysis; else empty.
std::string earlier_analysis_note(const Digest& digest);

/// One finding of a cause, in words. For a fixed one, what had been accepted.
std::string example_text(const Example& example);

/// Such as "depth_mm 4.2, area_mm2 310".
std::string figures_text(const Figures& figures);

}  // namespace fitgate
