#include "qa/io/json.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/text.h"
#include "qa/model/error.h"

namespace fitgate {

Json parse_json(std::string_view text, std::string_view file) {
    constexpr int deepest_nesting = 100;
    std::vector<std::set<std::string>> keys_seen;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > deepest_nesting) {
            throw InputError(fmt::format("{}: brackets nest more than {} deep.\nCheck that it is the right file.", file,
                                         deepest_nesting));
        }
        if (event == Json::parse_event_t::object_start) keys_seen.emplace_back();
        if (event == Json::parse_event_t::object_end) keys_seen.pop_back();
        if (event == Json::parse_event_t::key && !keys_seen.back().insert(parsed.get<std::string>()).second) {
            throw InputError(
                fmt::format("{}: key {} appears twice in one object.\nKeep one of them.", file, parsed.dump()));
        }
        return true;
    };
    try {
        return Json::parse(text, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        throw InputError(
            fmt::format("{}: {}.\nCorrect the JSON there; the usual causes are a stray comma and a curly quote.", file,
                        printable(what.substr(what.find(']') + 2, 300))));
    }
}

std::string to_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string to_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

double rounded_to(double value, int places) {
    const double steps = std::pow(10.0, places);
    return std::round(value * steps) / steps + 0.0;  // Adding zero turns -0 into 0.
}

}  // namespace fitgate
