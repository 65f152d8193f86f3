#pragma once

#include <span>

#include <nlohmann/json_fwd.hpp>

#include "qa/io/files.h"

namespace fitgate {

/// Keeps keys in the order in which they were added.
using Json = nlohmann::ordered_json;

/// Comments are allowed. A syntax error or a repeated key is an `InputError` that names `file` and the place.
Json parse_json(std::string_view text, std::string_view file);

/// Reads a file that a person wrote: any byte-order mark, any line ends.
Json read_json(const Path& path);

/// Indented, with a final newline.
std::string to_text(const Json& json);

/// Throws `InputError` unless `json` is an object with only known keys; suggests the nearest one.
/// `place` is the file and the path within it, such as `suite.json: limits`.
void require_known_keys(const Json& json, std::span<const std::string> known, std::string_view place);

}  // namespace fitgate
