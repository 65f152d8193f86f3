#include "qa/io/json.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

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

Json read_json(const Path& path) {
    return parse_json(read_text(path), path.string());
}

std::string to_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void require_known_keys(const Json& json, std::span<const std::string> known, std::string_view place) {
    if (!json.is_object()) {
        throw InputError(fmt::format("{}: expected an object, found {}.\nWrite {{...}} with keys from: {}.", place,
                                     json.type_name(), join(known)));
    }
    for (const auto& item : json.items()) {
        if (item.key() == "$schema") continue;  // For editors.
        if (std::find(known.begin(), known.end(), item.key()) != known.end()) continue;
        throw InputError(fmt::format("{}: unknown key \"{}\" (nearest: \"{}\").\nThe keys here are: {}.", place,
                                     printable(item.key()), nearest_name(item.key(), known), join(known)));
    }
}

}  // namespace fitgate
