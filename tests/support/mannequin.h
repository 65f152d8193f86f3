#pragma once

#include <functional>

#include <nlohmann/json.hpp>

#include "qa/model/character.h"
#include "tests/support/harness.h"

namespace fitgate::testing {

// A figure of 1.78 m in a T-pose that faces +Z, made of turned shapes, and a way to check it as a user would.

inline constexpr float trunk_radius_m = 0.14F;
inline constexpr float head_radius_m = 0.1F;
inline constexpr float skull_height_m = 1.68F;
inline constexpr float shoulder_height_m = 1.42F;
inline constexpr float limb_radius_m = 0.045F;

struct Ring {
    float along_m;
    float radius_m;  ///< 0 closes the shape.
};

/// A surface of revolution. Where the profile runs along the axis, it faces outwards.
struct Lathe {
    std::vector<Ring> profile;
    Vec3 origin_m = Vec3::Zero();
    Vec3 axis = Vec3::UnitY();
    /// If set, this bone carries all of it; otherwise the nearest bone carries each vertex.
    std::string only_bone;
};

/// With one two-sided material of the same name.
Part turned_part(const std::string& name, const std::vector<Lathe>& lathes);

/// The upper part of a ball, from this angle below its top.
Lathe dome(const Vec3& centre_m, float radius_m, float from_top_deg = 180, const std::string& bone = "Head");

/// Around the left arm, with distances from the figure's middle; the wrist is at 0.7 m.
Lathe on_left_arm(std::vector<Ring> profile);

Lathe neck_and_head(float from_height_m);
/// From `from_m` to the finger tips; open at that end if it is beyond the shoulder.
Lathe bare_arm(float side, float from_m = 0.1F);
Lathe bare_leg(float side);

/// Called "body": trunk, head, arms and legs.
Part whole_body();

/// A tube around the trunk, open at both ends.
Part trunk_wear(const std::string& name, float radius_m, float from_height_m = 1.0F, float to_height_m = 1.34F);

/// Moves the vertices within `reach_m` of a place, most at its middle.
Part pushed(Part part, const Vec3& place_m, const Vec3& by_m, float reach_m = 0.045F);

Part coloured(Part part, const Vec3& colour);

Character mannequin(std::vector<Part> parts);

/// What `fitgate check` made of the rest pose.
struct Verdict {
    Outcome outcome;
    std::vector<std::string> failures;  ///< Codes, each once.
    std::vector<std::string> warnings;
    nlohmann::json results;

    /// Of a gate, in the first case; 0 if it has none of that name.
    double metric(const std::string& gate, const std::string& name) const;
};

Verdict check_files(const std::vector<std::string>& glbs, const std::vector<std::string>& flags = {});
/// All in one file.
Verdict check_figure(std::vector<Part> parts, const std::vector<std::string>& flags = {});

}  // namespace fitgate::testing
