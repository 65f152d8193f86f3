#pragma once

#include <vector>

#include "qa/model/clip.h"

namespace fitgate {

/// The loops "idle", "walk", "run", "crouch", "reach" and "sit", on `canonical_skeleton()`, whose hips are 0.95 m
/// high. Put one on a body with `bind_clip(clip, canonical_skeleton(), body, Proportions::from_body)`.
const std::vector<Clip>& builtin_clips();

}  // namespace fitgate
