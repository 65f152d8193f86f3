#include "qa/judge/cause_sentence.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "qa/judge/fault_views.h"
#include "qa/judge/losses.h"
#include "qa/judge/phrases.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

std::string what_is_wrong(const Finding& finding) {
    const bool has_both = !finding.inner.empty() && !finding.outer.empty();
    if (is_loss(finding)) return "some of " + finding.outer + " is gone";
    if (has_both && (is_view_code(finding.code) || finding.code.find("through") != std::string::npos))
        return finding.inner + " through " + finding.outer;
    const std::string& code = finding.code;
    if (has_both) return fmt::format("{} of {} over {}", code, finding.outer, finding.inner);
    return finding.inner.empty() && finding.outer.empty() ? code : code + " of " + finding.inner + finding.outer;
}

std::string when_it_shows(const Scope& scope) {
    std::vector<std::string> clips;
    for (const auto& [clip, frames] : scope.frames_by_clip) {
        if (clip == rest_clip_name) {
            clips.insert(clips.begin(), "at rest");
        } else if (frames.first == frames.second) {
            clips.push_back(fmt::format("{} frame {}", clip, frames.first));
        } else {
            clips.push_back(fmt::format("{} frames {}–{}", clip, frames.first, frames.second));
        }
    }
    return few_of(clips, 3);
}

bool is_number(const std::string& text) {
    char* end = nullptr;
    std::strtod(text.c_str(), &end);
    return !text.empty() && *end == '\0';
}

std::string extent_on(const std::string& axis, std::vector<std::string> seen, std::vector<std::string> examined) {
    if (std::all_of(examined.begin(), examined.end(), is_number)) {
        const auto is_less = [](const std::string& a, const std::string& b) {
            return std::strtod(a.c_str(), nullptr) < std::strtod(b.c_str(), nullptr);
        };
        std::sort(seen.begin(), seen.end(), is_less);
        std::sort(examined.begin(), examined.end(), is_less);
        if (seen.size() > 1 && std::equal(seen.rbegin(), seen.rend(), examined.rbegin()))
            return fmt::format("{} ≥ {}", axis, seen.front());
        if (seen.size() > 1 && std::equal(seen.begin(), seen.end(), examined.begin()))
            return fmt::format("{} ≤ {}", axis, seen.back());
    }
    if (seen.size() == 1) return fmt::format("{} {}", std::string_view(axis).substr(0, axis.size() - 1), seen[0]);
    return axis + " " + few_of(seen, 5, "/");
}

}  // namespace

std::string scope_sentence(const Finding& worst, const Scope& scope, const AxisSets& examined,
                           const AxisSets& everywhere) {
    std::vector<std::string> pieces{what_is_wrong(worst)};
    if (!scope.bones.empty()) pieces.push_back(few_of(scope.bones, 3));
    pieces.push_back(is_loss(worst) && scope.codes.size() == 1 ? "at rest" : when_it_shows(scope));
    std::vector<std::string> whole_axes;
    for (const auto& [axis, values] : scope.axes.sets) {
        if (values.size() < examined.values_of(axis).size()) {
            pieces.push_back(extent_on(axis, values, examined.values_of(axis)));
        } else if (values.size() > 1 && values.size() == everywhere.values_of(axis).size()) {
            whole_axes.push_back(axis);
        }
    }
    if (whole_axes.size() > 1) {
        const std::string last = whole_axes.back();
        whole_axes.pop_back();
        whole_axes.back() += " and " + last;
    }
    if (!whole_axes.empty()) pieces.push_back("all " + join(whole_axes));
    const std::vector<std::string> families(scope.families.begin(), scope.families.end());
    pieces.push_back("in " + few_of(families, 3));
    return join(pieces);
}

}  // namespace fitgate
