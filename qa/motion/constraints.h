#pragma once

#include "qa/model/skeleton.h"

namespace fitgate {

/// Sets the rotation of each constrained bone, whatever it was.
void apply_constraints(const Skeleton& skeleton, Pose& pose);

}  // namespace fitgate
