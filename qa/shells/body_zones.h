#pragma once

#include "qa/model/mesh.h"

namespace fitgate::segments {

/// The stretches of a body. They form a tree that starts at the hips, which take in the thighs.
enum class Zone : std::uint8_t { hips, belly, chest, neck, head, arm_upper, arm_lower, hand, leg_lower, foot };

struct Place {
    Zone zone = Zone::hips;
    int side = 0;  ///< 1 for left, -1 for right.
};

/// One per bone, by its name in any common rig. A bone whose name says nothing belongs with its parent.
std::vector<Place> places_of_bones(const Skeleton& skeleton);

/// The stretch whose bones carry most of the vertex. A tie goes to the one nearer the hips.
Place place_of_vertex(const Mesh& mesh, std::uint32_t vertex, std::span<const Place> bone_places);

/// A face that spans a border goes to the stretch further from the hips, so that borders follow rings of vertices.
Place place_of_face(const std::array<Place, 3>& corners);

}  // namespace fitgate::segments
