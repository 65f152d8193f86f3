#pragma once

#include "qa/model/character.h"
#include "qa/model/finding.h"
#include "qa/motion/humanoid/retarget.h"

namespace fitgate::testing {

BoneIndex canonical_bone(std::string_view name);

/// A walk on the spot for the canonical rig, at 30 frames a second; its last frame repeats its first.
BakedClip canonical_walk(int steps = 30);

/// Adds a turn to one bone, in its parent's axes, over a range of frames.
void turn_bone(BakedClip& clip, std::string_view bone, float angle_deg, int first_frame, int last_frame);

RigFamily shipped_family(const std::string& name);

struct RigStyle {
    std::string family = "mixamo";  ///< Whose names it takes; bones that the family lacks are left out.
    std::string prefix;
    float arm_drop_deg = 0;
    unsigned roll_seed = 0;  ///< Other than 0 gives every bone random axes.
    float size = 1;
    Quat world_turn = Quat::Identity();
    bool has_extra_bones = false;  ///< In the spine, and halfway along each upper arm and thigh.
};

/// A skinned character on another maker's rig, and a clip that moves it as the canonical one moves.
struct ForeignTake {
    Character character;
    Clip clip;
};

ForeignTake foreign_take(const BakedClip& canonical, const RigStyle& style = {});

RetargetedTake retarget_foreign(const ForeignTake& take, const RigFamily& family);

/// Between two clips on the canonical rig, over all frames.
float worst_limb_error_deg(const BakedClip& first, const BakedClip& second);
float worst_joint_error_mm(const BakedClip& first, const BakedClip& second);

/// The codes of the findings that are at least this severe.
std::vector<std::string> codes_in(const CaseResult& result, Severity least = Severity::warn);

}  // namespace fitgate::testing
