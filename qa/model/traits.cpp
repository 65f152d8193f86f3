#include "qa/model/traits.h"

#include <sstream>

#include "qa/model/names.h"

namespace fitgate {

Traits read_traits(const Part& part) {
    const auto said = [&](const char* key) {
        const auto found = part.declared.traits.find(key);
        return found == part.declared.traits.end() ? std::nullopt : std::optional(found->second);
    };
    Traits traits{
        said(slot_trait), said(placed_trait).has_value(), {}, said(weighting_trait).value_or("authored") != "authored"};
    if (!traits.plate_slot) return traits;
    std::istringstream globs(to_lower(said(advisory_trait).value_or(default_advisory_clips)));
    for (std::string glob; std::getline(globs >> std::ws, glob, ',');)
        traits.advisory_clips.push_back(glob.substr(0, glob.find_last_not_of(' ') + 1));
    return traits;
}

}  // namespace fitgate
