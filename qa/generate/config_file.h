#pragma once

#include "qa/generate/config.h"
#include "qa/io/json_value.h"

namespace fitgate {

/// The version of the config format. A config without a "schema" key is taken to be of version 1.
inline constexpr int config_schema = 1;

/// A config that gives no "name" takes the file's stem.
Config read_config(const Path& path);

/// Throws `InputError`, opening with `place`, for anything that `build_character` could not build.
Config config_from_json(const JsonValue& said);

Json config_to_json(const Config& config);

/// Every key, garment and knob of a config, as the text of a JSON Schema.
std::string config_json_schema();

}  // namespace fitgate
