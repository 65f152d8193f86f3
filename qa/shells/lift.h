#pragma once

#include "qa/shells/pattern.h"

namespace fitgate::shell {

/// Gives each point its lift: along a smoothed normal, far enough that the faces around it stand `offset_m` off the
/// skin, and further over grooves, which cloth bridges.
void lift_off_skin(Pattern& pattern, float offset_m);

/// Leans the lifts in the fold of the hip upwards, which is where that fold opens when a thigh is raised. Lifted
/// straight off, the cloth there ends up under the skin.
void lean_out_of_hip_fold(Pattern& pattern, const Skeleton& skeleton, float offset_m);

}  // namespace fitgate::shell
