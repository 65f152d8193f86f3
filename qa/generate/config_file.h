#pragma once

#include "qa/generate/config.h"
#include "qa/io/json_value.h"

namespace fitgate {

/// The version of the config format. A config without a "schema" key is taken to be of version 1.
inline constexpr int config_schema = 1;

/// A config that gives no "name" takes the file's stem. Its own folders of garments go on top of `wardrobe`.
Config read_config(const Path& path, gen::Wardrobe wardrobe = {});

/// Throws `InputError`, opening with the value's place, for anything that `validate` refuses. Paths start from
/// `folder`.
Config config_from_json(const JsonValue& said, const Path& folder = {}, gen::Wardrobe wardrobe = {});

Json config_to_json(const Config& config);

/// Every key, garment and knob of a config, as the text of a JSON Schema.
std::string config_json_schema(const gen::Wardrobe& wardrobe = {});

}  // namespace fitgate
