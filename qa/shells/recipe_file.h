#pragma once

#include "qa/io/files.h"
#include "qa/shells/recipe.h"

namespace fitgate::shell {

/// The version of the recipe format. A recipe without a "schema" key is taken to be of version 1.
inline constexpr int recipe_schema = 1;

/// A recipe that gives no "name" takes the file's stem.
Recipe read_recipe(const Path& path);

}  // namespace fitgate::shell
