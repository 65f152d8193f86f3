#pragma once

#include <sstream>

#include "qa/io/folder_lock.h"
#include "qa/io/staged_file.h"
#include "qa/judge/tally.h"
#include "qa/report/illustration.h"

namespace fitgate {

/// The cases of one examination, by the name of their subject.
using CasesByVariant = std::vector<std::pair<Variant, std::vector<CaseResult>>>;
CasesByVariant split_by_subject(std::vector<CaseResult> cases,
                                const std::function<Variant(const std::string&)>& variant_of);

/// Judges a stream of subjects against a baseline, and writes every report. Every command that runs gates ends here.
class Reporter {
public:
    /// A run without a suite may have no folder, and then writes nothing.
    Reporter(RunHeading heading, Baseline baseline, Path folder, Reproduction reproduce = {});

    /// May be called from many threads. The steps that it returns must be taken one at a time, in the subjects' order.
    std::function<void()> take(SubjectRecord subject, CasesByVariant cases);

    /// No report is replaced until all are written. `also` is committed with them, once the pictures are made.
    RunRecord finish(const PictureSource& pictures, StagedFile* also = nullptr) &&;

private:
    void note_if_witness(const Variant& variant, const WornGarments& worn);
    void write_results(const std::function<void(std::string_view)>& write);
    void write_reports(StagedFile* also);

    FolderLock lock_;
    RunRecord record_;
    Tally tally_;
    std::optional<StagedFile> lines_on_disk_;  ///< Never committed: it keeps a suite's cases out of memory.
    std::stringstream lines_in_memory_;
    std::vector<std::size_t> first_cases_;  ///< The number of each subject's first case.
    std::size_t case_count_ = 0;
    std::map<std::string, std::set<std::string>> witnessed_;  ///< By family: the rows of its heat map that have one.
};

/// The run of a suite that has only these subjects.
RunRecord report_alone(std::vector<Examination> examinations, const Path& folder, Reproduction reproduce,
                       Baseline baseline = {}, double tolerance = default_tolerance);

}  // namespace fitgate
