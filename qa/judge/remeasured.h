#pragma once

#include "qa/model/finding.h"

namespace fitgate {

/// Whether `found` may be what an earlier analysis reported as `earlier`. Only the family of the code and the parts
/// outlast a change of analysis: in either order, and whole or split by material.
bool may_be_remeasured(const Finding& earlier, const Finding& found);

}  // namespace fitgate
