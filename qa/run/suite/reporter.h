#pragma once

#include "qa/io/staged_file.h"
#include "qa/judge/tally.h"
#include "qa/report/sweep/sweep_record.h"
#include "qa/run/suite/in_order.h"
#include "qa/run/suite/outcome.h"

namespace fitgate {

/// Where the pictures of a run come from: its subjects, or the shards that it is merged from.
/// Each function may be called from many threads, and may return nothing.
struct Gallery {
    /// For this many causes, the worst first. Warnings get none.
    std::size_t most_pictured = 0;
    /// `subject_number` counts the outcomes that were taken; `rank` the causes.
    std::function<Evidence(std::size_t subject_number, const Example& example, std::size_t rank)> evidence;
    std::function<std::string(const std::string& fault_id)> accepted_png;
    std::function<std::string()> contact_sheet_png;
};

/// Judges a stream of outcomes against a baseline, and writes every report. A run and a merge both end here, which
/// is why they give the same bytes.
class Reporter {
public:
    /// The baseline must outlive this and the record.
    Reporter(SweepHeading heading, const Baseline& baseline, Path folder);

    /// May be called from many threads; the steps must then be taken in the order of the subjects.
    OrderedStep take(SubjectOutcome outcome);

    /// No report is replaced until all are written. `also` is committed with them, once the gallery is done with.
    SweepRecord finish(const Gallery& gallery, StagedFile* also = nullptr) &&;

private:
    void illustrate(const Gallery& gallery);
    void write_results(StagedFile& file);

    SweepRecord record_;
    const Baseline& baseline_;
    Path folder_;
    Tally tally_;
    StagedFile case_lines_;                 ///< Never committed: it keeps the cases out of memory.
    std::vector<std::size_t> first_cases_;  ///< The number of each outcome's first case.
    std::size_t case_count_ = 0;
    std::set<std::string> families_;
    RunRecord few_cases_;  ///< Dropped once they are too many for a JUnit test each.
};

}  // namespace fitgate
