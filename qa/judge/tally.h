#pragma once

#include <span>

#include "qa/judge/site_list.h"
#include "qa/judge/trends.h"

namespace fitgate {

/// The cases of one subject, with its findings sorted into faults. Making one is the part that can run in parallel.
struct JudgedSubject {
    /// The baseline must outlive this. `worn` may be a sibling's.
    JudgedSubject(Variant place, std::vector<CaseResult> results, const WornGarments& worn, const Baseline& baseline,
                  double tolerance);

    Variant variant;
    std::vector<JudgedCase> cases;
    /// By case and finding: the bone of the fault that it belongs to, where that is not its own.
    std::map<std::pair<std::size_t, std::size_t>, std::string> fault_bones;
    std::vector<FindingRef> leads;  ///< For each fault, the view that stands for it.
};

/// Makes a digest from a stream of subjects.
class Tally {
public:
    /// The baseline must outlive this and the digest.
    Tally(const Baseline& baseline, double tolerance) : baseline_(baseline), tolerance_(tolerance) {}

    void add(const JudgedSubject& subject, const WornGarments& worn);

    /// `is_whole` says that no filter or shard left cases out.
    Digest finish(bool is_whole) &&;

private:
    /// Returns the numbers of its family and of its place there.
    std::pair<std::size_t, std::size_t> place(const Variant& variant);
    void note_changes(const WornGarments& worn);
    void count(const CaseResult& result, std::span<BoardCell* const> cells);
    void write_sentences();

    const Baseline& baseline_;
    double tolerance_;
    Digest digest_;
    std::size_t case_count_ = 0;
    std::map<std::string, std::size_t> family_numbers_;
    std::map<std::tuple<std::size_t, std::string, std::string>, std::size_t> place_numbers_;
    std::map<std::string, std::size_t> error_numbers_;
    SiteList sites_;
    TrendSums trends_;
    ChangedGarments changed_;
    bool has_garments_ = false;
    bool has_extents_ = false;
    FigureTable passing_;
    std::set<const KnownFault*> met_;
};

/// The row of a baseline's passing figures to which a case belongs.
std::string figure_group(const std::string& family, const CaseResult& result);

}  // namespace fitgate
