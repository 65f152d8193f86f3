#pragma once

#include "qa/suite/accept/choice.h"

namespace fitgate {

/// The known faults of a baseline, on their way to agreeing with a run.
class RowRevision {
public:
    /// All must outlive this.
    RowRevision(const Baseline& before, const RunHeading& heading, AcceptChoice& choice, std::string reason,
                Acceptance& counts)
        : before_(before), heading_(heading), choice_(choice), reason_(std::move(reason)), counts_(counts) {}

    /// `cases` are those of one subject that fail or have rows. A fault that is gone is retired, chosen or not, if
    /// `went_with_a_loss` says so.
    void revise(const std::string& family, const std::vector<CaseResult>& cases,
                const std::function<bool(const Finding&)>& went_with_a_loss);

    void retire_stale(const std::string& case_id);

    /// By case id.
    decltype(Baseline::known) rows() const;

    struct Picture {
        std::string image;             ///< Among the run's.
        bool is_of_a_new_row = false;  ///< If not, it is only taken where the baseline has none.
    };
    /// By their names in the baseline.
    const std::map<std::string, Picture>& pictures() const { return pictures_; }

private:
    /// One gate's report of a fault, beside the baseline.
    struct View {
        std::string case_id;
        const Finding* finding;
        Comparison comparison;
    };
    using Views = std::vector<View>;
    using RowSet = std::set<const KnownFault*>;

    /// Faults that share a row are kept or written anew together.
    void revise_pool(const std::string& family, std::span<const Views* const> faults, const RowSet& examined);
    void add_new_views(const Views& views);
    void write_row(const Views& views);

    const Baseline& before_;
    const RunHeading& heading_;
    AcceptChoice& choice_;
    std::string reason_;
    Acceptance& counts_;
    decltype(Baseline::known) written_;
    RowSet dropped_;  ///< The rows of `before_` that are retired or written anew.
    std::map<const KnownFault*, KnownFault> amended_;
    std::map<std::string, Picture> pictures_;
};

}  // namespace fitgate
