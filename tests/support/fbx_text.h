#pragma once

#include "tests/support/takes.h"

namespace fitgate::testing {

/// Ways to spell the same motion in an FBX.
struct FbxStyle {
    float unit_m = 0.01F;
    bool is_z_up = false;
    bool has_pre_rotations = false;
    bool has_post_rotations = false;
    bool has_pivots = false;
    bool has_mesh = true;
    bool rests_in_first_frame = false;  ///< Only the skin then knows the bind pose.
};

/// An ASCII FBX 7.4 of the take, whose keys must be 30 a second. It follows the FBX SDK's order of transforms.
std::string fbx_text(const ForeignTake& take, const FbxStyle& style = {});

}  // namespace fitgate::testing
