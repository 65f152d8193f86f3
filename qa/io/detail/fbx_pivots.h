#pragma once

#include "qa/model/clip.h"

namespace fitgate {

/// An FBX's own nodes, from the tree in which Assimp spells out each pivot, offset and pre-rotation as a helper node.
/// Assimp's own folding loses the animation of a node with a pivot, and applies a post-rotation the wrong way round.
struct FoldedPivots {
    Skeleton skeleton;
    /// For each bone, the nodes of Assimp's tree whose product is its transform. The last is the bone's own.
    std::vector<std::vector<BoneIndex>> chains;
    /// For each bone, the transform that moves its mesh and not its children.
    std::vector<Affine> geometric;
};

FoldedPivots fold_pivots(const Skeleton& spelled_out);

/// A clip on `spelled_out`, moved to the folded skeleton.
Clip fold_clip(const FoldedPivots& folded, const Skeleton& spelled_out, Clip clip);

/// Where an Euler angle wraps from one frame to the next, Assimp adds keys between the two that spin the long way
/// round. This removes them from a clip that is keyed on every frame.
void drop_keys_between_frames(Clip& clip);

}  // namespace fitgate
