#pragma once

#include <functional>

#include "qa/exam/exam.h"

namespace fitgate::testing {

// An arm along +X at a height of 1.4 m, with its elbow at 0.3 m and its wrist at 0.58 m, and things to put on it.

/// The radius at a distance along the arm and an angle around it, where 0 faces +Z.
using Radius = std::function<float(float x_m, float angle_rad)>;

inline constexpr float arm_radius_m = 0.05F;
inline constexpr float arm_height_m = 1.4F;

Radius constant_radius(float radius_m);

/// A round swelling, 80 mm across at its foot, that faces +Z. A negative height makes a dent.
Radius with_lump(float radius_m, float height_m, float at_x_m = 0.15F);

struct Tube {
    Radius radius;
    float from_m = 0.05F;
    float to_m = 0.55F;
    int rings = 51;
    int sides = 24;
    bool is_capped = false;
    /// If set, this bone carries all of it; otherwise it bends at the elbow.
    std::string only_bone;
};

/// Bones: root, upper, lower, hand.
Skeleton arm_skeleton();

Part tube_part(const std::string& name, const Tube& tube);

/// The skin, called "body": capped, from 0 to 0.7 m.
Part arm_part(const Radius& radius = constant_radius(arm_radius_m), int rings = 71, int sides = 24);

/// Called "sleeve".
Part sleeve_part(float radius_m = 0.06F);

Character limb_character(std::vector<Part> parts);

/// Gives the character a new bone, and the vertices of its last part that `is_on_it` picks to that alone.
BoneIndex add_own_bone(Character& character, const Bone& bone, const std::function<bool(const Vec3&)>& is_on_it);

/// A few faces of "body" and of "sleeve", for tests that compare vertices.
Part coarse_arm();
Part coarse_sleeve(const std::string& name = "sleeve", float radius_m = 0.06F);

/// "Bend": the elbow goes from straight to this angle and back, in frames 0 to 10.
Clip elbow_bend(float angle_deg);

/// The rest case, then the clip's if there is one, of one gate.
std::vector<CaseResult> run_gate(const std::string& gate, const Character& character,
                                 const std::optional<Clip>& clip = {}, ExamPlan plan = {});

/// The codes of the findings of one severity.
std::vector<std::string> codes_of(const CaseResult& result, Severity severity = Severity::fail);

}  // namespace fitgate::testing
