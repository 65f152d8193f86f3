#pragma once

#include "qa/model/clip.h"

namespace fitgate {

/// "rom", on `canonical_skeleton()`: one joint after another goes through its everyday range and back.
const Clip& range_of_motion_clip();

/// The lowest rate that samples the middle and the very end of every move.
inline constexpr float range_of_motion_least_fps = 7.5F;

struct MoveMoment {
    std::string move;  ///< Such as "the left knee bent". Empty between two moves.
    float angle_deg = 0;
};

MoveMoment range_of_motion_at(float time_s);

}  // namespace fitgate
