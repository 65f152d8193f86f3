#pragma once

#include "qa/model/skeleton.h"

namespace fitgate {

/// How the bones of one file's skeleton correspond to the body's.
struct BoneMatch {
    /// For each bone of the file, the body's bone of the same name, or `no_bone`.
    std::vector<BoneIndex> body_bones;
    /// For each bone of the file, from its own space to that of the body's bone. This is the identity unless the
    /// exporters disagree on units or on which axis runs along a bone.
    std::vector<Affine> to_body_bone;
};

BoneMatch match_bones(const Skeleton& file, const Skeleton& body);

}  // namespace fitgate
