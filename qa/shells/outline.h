#pragma once

#include "qa/shells/pattern.h"
#include "qa/shells/recipe.h"

namespace fitgate::shell {

// Each of these throws `InputError` for a segment or bone that the body lacks.

/// Marks the recipe's segments as cloth, carries each jagged border on to a plane just beyond it, and makes the cuts.
/// Every rim is then flat, on the skin and on the cloth.
void mark_out_cloth(Pattern& pattern, const Recipe& recipe, const Skeleton& skeleton);

/// Splits the cloth along the borders of the regions, and gives each face its own.
void mark_out_regions(Pattern& pattern, const Recipe& recipe, const Skeleton& skeleton);

}  // namespace fitgate::shell
