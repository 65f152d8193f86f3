#pragma once

#include "qa/model/character.h"

namespace fitgate::segments {

inline const std::vector<std::string> default_segments{
    "head",        "neck",        "torso",       "torso_upper", "eyes",   "eyebrows",
    "arm_upper_l", "arm_upper_r", "arm_lower_l", "arm_lower_r", "hand_l", "hand_r",
    "leg_upper_l", "leg_upper_r", "leg_lower_l", "leg_lower_r", "foot_l", "foot_r"};

/// From the folder that holds `bodies`.
inline constexpr const char* armature_file = "skeleton/armature.glb";

inline std::string segment_part_name(const std::string& segment) {
    return "seg_" + segment;
}
/// A garment's `coverage.json`.
struct Hiding {
    std::vector<std::string> hides;
    bool swaps_in_upper_torso = false;
    bool multi_region = false;
};

std::string coverage_json(const Hiding& hiding);

/// The skin of a body as one part `seg_<segment>` for each of the 18 default segments, in their order. Faces keep all
/// that they had. Eyes and eyebrows are told by the names of their parts or materials, and are left out if there are
/// none. Throws `InputError` if any other segment would be empty.
Character segment_body(const Character& body);

/// The segment in a name like `seg_<segment>` or `seg_<segment>.<mesh>`; empty for any other name.
std::string segment_in_name(std::string_view name);

}  // namespace fitgate::segments
