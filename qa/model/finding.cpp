#include "qa/model/finding.h"

namespace fitgate {

std::string_view to_string(Severity severity) {
    constexpr std::array<std::string_view, 3> names{"info", "warn", "fail"};
    return names[static_cast<std::size_t>(severity)];
}

std::string_view to_string(Status status) {
    constexpr std::array<std::string_view, 6> names{"skipped", "pass", "warn", "known", "fail", "error"};
    return names[static_cast<std::size_t>(status)];
}

}  // namespace fitgate
