#pragma once

#include "qa/motion/humanoid/baked_clip.h"

namespace fitgate {

/// A seam needs a step on each side, and some motion between to judge it by.
inline constexpr int fewest_frames_per_loop = 6;

/// How one bone's rotation, position or scale, or one morph, crosses a loop's seam, beside what it does in the rest of
/// the clip. Everything is in degrees, millimetres or per cent, and speeds are per frame.
struct SeamCrossing {
    enum class Kind { rotation, position, travel, scale, morph };  ///< `travel` is the hips' motion over the ground.

    BoneIndex bone = no_bone;  ///< For a morph, its number in the list.
    Kind kind = Kind::rotation;
    float pose_gap = 0;         ///< From where the motion should have led.
    float velocity_gap = 0;     ///< The change of step across the seam.
    float neighbour_step = 0;   ///< The larger of the steps before and after the seam.
    float sharpest_change = 0;  ///< The largest change of step elsewhere, in this bone or its twin on the other side.
    float flash = 0;            ///< The smaller of a snap away before the seam and a snap back after it.
    int snapped_first_frames = 0;  ///< Those that lie between the two.
    int snapped_last_frames = 0;
    float largest_inner_step = 0;  ///< Further from the seam, in this bone or its twin.
    std::vector<float> steps;      ///< From each frame to the next.
    float closing_step = 0;        ///< From the last frame to the first.
};

/// As the names of limits and figures spell it, and as a message does.
std::string_view unit_of(SeamCrossing::Kind kind);
std::string_view unit_sign_of(SeamCrossing::Kind kind);

struct Seam {
    /// Whether the last frame repeats the first. If not, it leads into it.
    bool has_closing_frame = true;
    bool is_ping_pong = false;
    /// Frames that only repeat their neighbour, in a clip that is otherwise moving there.
    int held_first_frames = 0;
    int held_last_frames = 0;
    std::vector<SeamCrossing> crossings;  ///< Of whatever moves.
};

/// The clip must have `fewest_frames_per_loop`. One that plays forward and then back has a second turn in its
/// middle; that is measured as part of the seam.
/// `morphs` has each one's weight in every frame.
Seam measure_seam(const Skeleton& skeleton, const BakedClip& clip, std::span<const std::vector<float>> morphs = {});

/// The bone that carries the body: `pelvis` or `Hips`, else the topmost joint clear of the ground, else the first.
BoneIndex carrying_bone(const Skeleton& skeleton);

}  // namespace fitgate
