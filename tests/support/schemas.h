#pragma once

#include <string>
#include <vector>

namespace fitgate::testing {

/// What `schemas/NAME.schema.json` finds wrong with a JSON text; empty if nothing.
std::string schema_problems(const std::string& name, const std::string& text);

/// The keys that the schema gives the object at a JSON pointer, such as "/definitions/files", less "$schema".
std::vector<std::string> schema_keys(const std::string& name, const std::string& pointer = "");

/// The keys that a reader listed when it refused an unknown one.
std::vector<std::string> keys_offered_in(const std::string& refusal);

}  // namespace fitgate::testing
