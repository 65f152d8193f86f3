#pragma once

#include "qa/geometry/shape.h"
#include "qa/model/character.h"
#include "qa/motion/bone_segments.h"

namespace fitgate {

/// The main bones of a figure at rest. Whatever it lacks is `no_bone`, or empty.
struct Landmarks {
    BoneIndex head = no_bone;
    Vec3 skull_m = Vec3::Zero();   ///< A point well inside the head.
    std::vector<bool> is_of_head;  ///< Per bone: the head and all that hangs on it.
    std::vector<bool> is_of_hand;
    /// Spine, neck, arms and legs: what runs inside the body, unlike the bones of a skirt or a braid.
    std::vector<BoneSegment> core;
    std::vector<BoneSegment> spine;  ///< Those of them from the hips to the head.

    /// Away from the nearest of the core; zero if there is none.
    Vec3 outward_at(const Vec3& point_m) const;

    /// The share of the directions from the skull, from level to straight up, in which the shape lies.
    float scalp_share(const Shape& shape) const;
};

/// By the bones' names where they have the usual ones, else by the shape of the rig and what its bones carry.
Landmarks find_landmarks(const Character& character);

/// One of `count` directions that are evenly spread between two heights on the unit sphere.
Vec3 spread_direction(int index, int count, float lowest_y, float highest_y);

}  // namespace fitgate
