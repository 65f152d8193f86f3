#pragma once

#include <span>

#include <nlohmann/json_fwd.hpp>

#include "qa/io/files.h"

namespace fitgate {

/// Keeps keys in the order in which they were added.
using Json = nlohmann::ordered_json;

/// Comments are allowed. A syntax error or a repeated key is an `InputError` that names `file` and the place.
Json parse_json(std::string_view text, std::string_view file);

/// Indented, with a final newline.
std::string to_text(const Json& json);

std::string to_line(const Json& json);

/// To this many places after the point, which hides float noise.
double rounded_to(double value, int places);

}  // namespace fitgate
