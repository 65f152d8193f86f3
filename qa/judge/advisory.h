#pragma once

#include "qa/model/character.h"
#include "qa/model/finding.h"

namespace fitgate {

/// Turns failures into warnings where a piece of armour at fault declares the case's clip advisory. Whichever gate
/// saw them, they stay listed.
void excuse_advisory_faults(const Character& character, CaseResult& result);

}  // namespace fitgate
