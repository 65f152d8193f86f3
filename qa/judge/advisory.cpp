#include "qa/judge/advisory.h"

#include <algorithm>
#include <sstream>

#include "qa/analysis/armor_traits.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

bool finds_clip_advisory(const Part& piece, const std::string& clip) {
    const auto declared = piece.declared.traits.find(advisory_trait);
    std::istringstream globs(declared == piece.declared.traits.end() ? default_advisory_clips : declared->second);
    for (std::string glob; std::getline(globs >> std::ws, glob, ',');) {
        glob.erase(glob.find_last_not_of(' ') + 1);
        if (glob_matches(to_lower(glob), to_lower(clip))) return true;
    }
    return false;
}

}  // namespace

void excuse_advisory_faults(const Character& character, CaseResult& result) {
    if (result.clip == rest_clip_name) return;
    for (Finding& finding : result.findings) {
        const auto excuses_it = [&](const Part& part) {
            return (part.name == finding.inner || part.name == finding.outer) && is_armor(part) &&
                   finds_clip_advisory(part, result.clip);
        };
        if (finding.severity != Severity::fail || std::ranges::none_of(character.parts, excuses_it)) continue;
        finding.severity = Severity::warn;
        finding.message += " The clip is advisory.";
    }
}

}  // namespace fitgate
