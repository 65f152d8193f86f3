#pragma once

#include "gates/frame_gate.h"
#include "qa/analysis/deformation/strain.h"

namespace fitgate {

namespace skin_code {
inline constexpr std::string_view unweighted = "skin.unweighted";
inline constexpr std::string_view unnormalised = "skin.unnormalised";
inline constexpr std::string_view far_weight = "skin.far-weight";
inline constexpr std::string_view stretched = "skin.stretched";
inline constexpr std::string_view flipped = "skin.flipped";
inline constexpr std::string_view collapsed_joint = "skin.collapsed-joint";
inline constexpr std::string_view automatic_weights = "skin.automatic-weights";
}  // namespace skin_code

/// What the skin gate knows of one character.
struct SkinStudy {
    Limits limits;
    float size = 1;  ///< The figure's height, in units of 1.8 m.
    std::vector<Affine> rest;
    BoneTurns from_rest;
    std::vector<PartIndex> parts;
    std::vector<Strain> strains;
    std::vector<float> stretch_limits;  ///< One per strain.
    double flipped_mm2 = 0;
    double girth_ratio = 0;
};

Fault fault_of_faces(Frame& frame, std::string_view code, PartIndex part, std::vector<std::uint32_t> triangles,
                     std::vector<Measure> measures);

/// At rest.
void check_weights(Frame& frame, const SkinStudy& study, Reading& reading);

/// In a clip.
void check_strain(Frame& frame, const SkinStudy& study, Reading& reading);

}  // namespace fitgate
