#pragma once

#include <array>
#include <utility>

#include "qa/model/skeleton.h"

namespace fitgate {

/// How one maker's rig maps to the target's. Its bone names match with or without an exporter's prefix.
struct RigFamily {
    std::string name;
    int version = 1;  ///< Of the map; raised by whoever edits it.
    std::vector<std::string> probe_bones;
    /// The hips, the head and a bone on the left, which give the character's up and left.
    std::array<std::string, 3> char_frame;
    /// The take's bone, then the target's.
    std::vector<std::pair<std::string, std::string>> bone_map;
    std::string notes;
    /// It names a convention, not one maker's rig: it fits after any prefix, and gives way to every other family.
    bool is_generic = false;
    bool is_shipped = false;
};

/// Of those that are not generic, the families whose probe bones are all there and most in number. More than one is a
/// tie.
std::vector<const RigFamily*> matching_families(const Skeleton& skeleton, std::span<const RigFamily> families);

/// A family applied to one take and one target.
struct BoneMapping {
    std::vector<BoneIndex> sources;  ///< For each bone of the target, the take's bone or `no_bone`.
    std::array<BoneIndex, 3> char_frame{};
    BoneIndex across = no_bone;  ///< The twin, on the other side, of the last of those.
    /// Why the take cannot be retargeted with this family; empty if it can.
    std::string problem;
};

BoneMapping map_bones(const RigFamily& family, const Skeleton& source, const Skeleton& target);

/// The take's joints that are not among `mapped`.
std::vector<std::string> unmapped_joints(const Skeleton& source, std::span<const BoneIndex> mapped);

/// The target's bones that every map must fill.
std::span<const std::string> required_bones();

/// The upper and lower arms and legs, each as its own bone and the one at its far end.
std::span<const std::array<std::string, 2>> limb_segments();

inline constexpr std::array<const char*, 2> side_suffixes{"_l", "_r"};
inline constexpr std::array<const char*, 5> finger_names{"thumb", "index", "middle", "ring", "pinky"};

bool is_finger_bone(std::string_view target_name);

}  // namespace fitgate
