#include "qa/suite/accept/choice.h"

#include <fmt/format.h>

#include "qa/io/text.h"
#include "qa/judge/site_list.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

bool is_chosen(std::span<const std::string> globs, const std::string& name) {
    return globs.empty() ||
           std::ranges::any_of(globs, [&](const std::string& glob) { return glob_matches(glob, name); });
}

}  // namespace

AcceptChoice::AcceptChoice(const AcceptOptions& options, const StoredRun& run) : options_(options) {
    for (const std::string& id : options.causes) {
        const auto cause = run.causes.find(id);
        if (cause == run.causes.end()) {
            throw InputError(
                fmt::format("{}: there is no cause \"{:.100}\".\nCopy the command from the report of this same run.",
                            options.results.string(), printable(id)));
        }
        causes_.push_back(cause->second);
    }
}

bool AcceptChoice::has_case(const std::string& case_id) {
    const bool is_taken = is_chosen(options_.filters, case_id);
    has_matched_ |= is_taken && has_every_fault();
    return is_taken;
}

bool AcceptChoice::takes(const std::string& case_id, const std::string& family, const Finding& finding,
                         Standing standing) {
    const auto holds_it = [&](const StoredCause& cause) {
        return cause.kind == class_of(standing) &&
               cause.places.contains({family, inner_or_code(finding), finding.outer});
    };
    const bool is_taken = has_case(case_id) && (causes_.empty() || std::ranges::any_of(causes_, holds_it)) &&
                          is_chosen(options_.faults, fmt::format("{}/{}/{}/{}", finding.inner, finding.outer,
                                                                 finding.bone, finding.code));
    has_matched_ |= is_taken;
    return is_taken;
}

bool AcceptChoice::has_garment(const std::string& garment) const {
    return has_every_fault() || std::ranges::count(causes_, garment, &StoredCause::garment) > 0;
}

void AcceptChoice::require_a_match() const {
    if (has_matched_) return;
    throw InputError(
        "--filter, --fault and --cause match no failure in the results.\nA glob must match the whole of "
        "SUBJECT/CLIP/GATE, "
        "or of INNER/OUTER/BONE/CODE.");
}

}  // namespace fitgate
