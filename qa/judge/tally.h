#pragma once

#include <span>
#include <tuple>

#include "qa/judge/digest.h"

namespace fitgate {

/// The cases of one subject, with its findings sorted into faults. Making one is the part that can run in parallel.
struct JudgedSubject {
    /// The baseline must outlive this.
    JudgedSubject(Variant place, std::vector<CaseResult> results, const Baseline& baseline, double tolerance);

    Variant variant;
    std::vector<JudgedCase> cases;
    /// By case and finding: the bone of the fault that it belongs to, where that is not its own.
    std::map<std::pair<std::size_t, std::size_t>, std::string> fault_bones;
};

/// Makes a digest from a stream of subjects.
class Tally {
public:
    /// The baseline must outlive this and the digest.
    Tally(const Baseline& baseline, double tolerance) : baseline_(baseline), tolerance_(tolerance) {}

    void add(const JudgedSubject& subject);

    /// `is_whole` says that no filter or shard left cases out.
    Digest finish(bool is_whole) &&;

private:
    using CauseKey = std::tuple<std::string, std::string, std::string, Standing>;
    struct Gathered {
        Cause cause;
        double least_oddness = 0;
        std::size_t last_case = 0;
    };

    std::size_t gather(const Example& example, const JudgedCase& judged, const Variant& variant,
                       const std::string& bone, Standing standing);
    void add_error(const CaseResult& result);
    void rank_causes();

    const Baseline& baseline_;
    double tolerance_;
    Digest digest_;
    std::size_t case_count_ = 0;
    std::map<std::string, std::size_t> family_numbers_;
    std::map<std::string, std::size_t> error_numbers_;
    std::map<CauseKey, std::size_t> cause_numbers_;
    std::vector<Gathered> gathered_;
    FigureTable passing_;
    std::set<const KnownFault*> met_;
};

/// A name for the finding's parts and this bone that is safe in a path.
std::string fault_id_of(const Finding& finding, const std::string& bone);

/// The row of a baseline's passing figures to which a case belongs.
std::string figure_group(const std::string& family, const CaseResult& result);

}  // namespace fitgate
