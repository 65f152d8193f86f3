#pragma once

#include "qa/model/clip.h"

namespace fitgate {

inline constexpr int spring_steps_per_s = 60;
/// For so long the first frame is held before a clip starts.
inline constexpr int spring_settling_s = 2;

/// These bones and all below them, each with its first child as its tail, as in VRM 0. One without a child gets a tail
/// of 7 cm. A root may be `no_bone`.
std::vector<SpringBone> spring_bones_from(std::span<const BoneIndex> roots, const SpringBone& settings,
                                          const Skeleton& skeleton);

/// Leaves out its bones that have no length or that already swing, and adds nothing if none is left.
void add_spring_chain(SpringChain chain, Skeleton& skeleton);

/// The clip with a key for each spring bone at each step, in place of its own. It then plays the same in any order, and
/// so on any number of threads. Throws `InputError` for one that is too long.
Clip with_springs_baked(const Skeleton& skeleton, Clip clip);

/// From a point in the world to the collider's surface; negative on the side that it forbids.
float clearance_m(const Collider& collider, const Affine& bone, const Vec3& point_m);

}  // namespace fitgate
