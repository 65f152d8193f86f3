#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/json.h"
#include "qa/model/error.h"

namespace fitgate {

/// A file without "schema" is taken to be of the first.
inline void require_take_schema(const Json& json, int newest, const Path& path) {
    if (!json.is_object()) throw InputError(path.string() + ": expected an object.\nWrite {...} around its keys.");
    const Json schema = json.value("schema", Json(1));
    if (schema.is_number() && schema >= 1 && schema <= newest) return;
    throw InputError(
        fmt::format("{}: \"schema\" is {}, and this fitgate reads up to {}.\nUpdate fitgate, or correct it.",
                    path.string(), schema.dump(), newest));
}

/// `place` is the file and the key.
inline std::string require_name(const Json& json, std::string_view place) {
    if (json.is_string() && !json.get_ref<const std::string&>().empty()) return json.get<std::string>();
    throw InputError(fmt::format("{}: expected a name, found {}.\nWrite it in double quotes.", place,
                                 json.is_null() ? "nothing" : json.dump().substr(0, 60)));
}

}  // namespace fitgate
