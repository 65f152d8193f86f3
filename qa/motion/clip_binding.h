#pragma once

#include "qa/model/clip.h"

namespace fitgate {

enum class Proportions {
    from_clip,  ///< Every track plays, as in an engine.
    from_body,  ///< Only rotations, and the hips' travel scaled by hip height.
};

/// The clip, made for skeleton `from`, with its tracks on the same-named bones of `to`. Tracks without such a bone
/// are dropped. Differences of unit and up axis between the two files are taken out. `clip_file` matters if it is also
/// a garment's.
Clip bind_clip(const Clip& clip, const Skeleton& from, const Skeleton& to, Proportions proportions,
               std::string_view clip_file = {});

/// Whether `bind_clip` goes by `Bone::humanoid`, and not by names.
bool plays_by_humanoid_map(const Clip& clip, const Skeleton& to);

/// `no_bone` if no bone has that place.
BoneIndex find_humanoid_bone(const Skeleton& skeleton, std::string_view place);

/// The topmost joint that stands clear of the ground, or `no_bone`.
BoneIndex find_hips(const Skeleton& skeleton);

}  // namespace fitgate
