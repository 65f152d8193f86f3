#pragma once

#include "qa/catalogue/catalogue.h"
#include "qa/io/files.h"

namespace fitgate::catalogue {

/// The version of `catalogue.json`. One without a "schema" key is taken to be of version 1.
inline constexpr int conventions_schema = 1;

/// Reads a `catalogue.json`; without the file, the defaults hold. Throws `InputError`.
Conventions read_conventions(const Path& path);

}  // namespace fitgate::catalogue
