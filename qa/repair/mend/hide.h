#pragma once

#include "qa/repair/mend/pose_set.h"

namespace fitgate::repair {

/// For each part, one flag per triangle of its mesh; empty where none is hidden.
using HiddenFaces = std::vector<std::vector<bool>>;

/// The faces of the skin that can go without a hole in any pose: those under cloth that never show, and whole patches
/// that show only by poking through it. Skin within `margin_m` of bare skin stays, for the poses that were not played.
HiddenFaces find_hidden_faces(const Fitting& fitting, const PoseSet& poses, float margin_m);

}  // namespace fitgate::repair
