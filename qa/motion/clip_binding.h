#pragma once

#include "qa/model/clip.h"

namespace fitgate {

enum class Proportions {
    from_clip,  ///< Every track plays, as in an engine.
    from_body,  ///< Only rotations, and the hips' travel scaled by hip height.
};

/// The clip, made for skeleton `from`, with its tracks on the same-named bones of `to`. Tracks without such a bone
/// are dropped. Differences of unit and up axis between the two files are taken out.
Clip bind_clip(const Clip& clip, const Skeleton& from, const Skeleton& to, Proportions proportions);

/// The topmost joint that stands clear of the ground, or `no_bone`.
BoneIndex find_hips(const Skeleton& skeleton);

}  // namespace fitgate
