#pragma once

#include "qa/catalogue/making.h"

namespace fitgate::catalogue {

/// A whole catalogue from the character generator and the shipped recipes: 24 garments and 12 outfits on these of the
/// default bodies, or on all 11 if none is named. It is the same every time.
NewFiles make_example_catalogue(const std::vector<std::string>& bodies);

}  // namespace fitgate::catalogue
