#pragma once

#include "qa/suite/accept/acceptance.h"
#include "qa/suite/accept/results_reader.h"

namespace fitgate {

/// What `--filter`, `--fault` and `--cause` leave of a run.
class AcceptChoice {
public:
    /// Throws `InputError` for a cause that the run does not have.
    AcceptChoice(const AcceptOptions& options, const StoredRun& run);

    bool has_case(const std::string& case_id);
    bool takes(const std::string& case_id, const std::string& family, const Finding& finding, Standing standing);
    bool has_garment(const std::string& garment) const;

    bool has_every_fault() const { return options_.faults.empty() && causes_.empty(); }
    bool has_all() const { return has_every_fault() && options_.filters.empty(); }

    /// Throws `InputError` if nothing has been taken.
    void require_a_match() const;

private:
    const AcceptOptions& options_;
    std::vector<StoredCause> causes_;
    bool has_matched_ = false;
};

}  // namespace fitgate
