#pragma once

#include "qa/motion/humanoid/baked_clip.h"

namespace fitgate {

inline constexpr float default_ease_s = 0.25F;
inline constexpr float default_blend_s = 0.4F;

/// The clip forward and then back, ending on its first pose. It slows to a stop over `ease_s` before each turn and
/// gathers speed over as long after it.
BakedClip ping_pong(const BakedClip& clip, float ease_s = default_ease_s);

/// For each of its frames, where in the clip it is.
std::vector<float> ping_pong_frames(const BakedClip& clip, float ease_s = default_ease_s);

/// Takes out the hips' steady travel over the ground, and keeps their sway.
BakedClip in_place(const Skeleton& skeleton, BakedClip clip);

/// Spreads the gaps in pose and velocity between the last frame and the first over `blend_s` on each side of the seam.
/// Frames further in keep their rotations, and the hips keep their travel.
BakedClip with_seam_blended(const Skeleton& skeleton, const BakedClip& clip, float blend_s = default_blend_s);

struct ClosedLoop {
    BakedClip clip;
    BakedClip unblended;  ///< Frame for frame, before its seam was blended.
    int bridged_bones = 0;
    int dropped_frames = 0;
    bool has_new_closing_frame = false;
    float travel_m = 0;
};

/// Makes the clip a loop whose last frame repeats its first: drops snaps, held frames and travel, then blends the seam.
/// The clip must have `fewest_frames_per_loop`.
ClosedLoop close_loop(const Skeleton& skeleton, BakedClip clip, float blend_s = default_blend_s);

}  // namespace fitgate
