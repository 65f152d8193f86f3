#pragma once

#include "qa/shells/pattern.h"
#include "qa/shells/recipe.h"

namespace fitgate::shell {

/// A cut on one body. What stays is below the plane.
struct PlacedCut {
    Plane plane;
    SegmentSet scope = 0;
};

/// One for each bone that the cut names. Throws `InputError`, opening with `file`, if there is none.
std::vector<PlacedCut> place_cut(const BoneCut& cut, const Pattern& pattern, const Skeleton& skeleton,
                                 const std::string& file);

}  // namespace fitgate::shell
