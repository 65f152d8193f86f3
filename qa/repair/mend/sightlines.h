#pragma once

#include "qa/repair/mend/pose_set.h"

namespace fitgate::repair {

/// What cameras all around saw of one face, over all poses.
struct FaceExposure {
    /// It showed with no cloth of its own under it: without it there would be a hole.
    bool is_bare = false;
    /// It is bare, and not just by a glimpse in motion, which may have been of a crease.
    bool is_surely_bare = false;
    /// One bit for each of `rim_places` that stood outside the cloth while the face showed.
    std::uint8_t proud_places = 0;
};

/// A triangle's corners, and the middles of its edges.
inline const std::array<Vec2, 6> rim_places{Vec2(0, 0),    Vec2(1, 0),       Vec2(0, 1),
                                            Vec2(0.5F, 0), Vec2(0.5F, 0.5F), Vec2(0, 0.5F)};

/// Some inner parts with one garment over them, and nothing else worn.
struct Watch {
    /// Faces that are far from the garment start as bare.
    Watch(const Fitting& fitting, std::vector<PartIndex> inner_parts, std::vector<PartIndex> outer_parts);

    std::vector<PartIndex> inners;
    std::vector<PartIndex> outers;
    std::vector<std::vector<FaceExposure>> exposures;  ///< By part and face of its mesh; empty but for `inners`.
};

/// Whether any of the parts is near enough, at rest, to have a say in whether a face there is hidden.
bool is_within_reach(const Fitting& fitting, std::span<const PartIndex> parts, const Vec3& point_m);

/// Adds what about `view_count` views see, shared among the poses. Cloth with an alpha mode hides nothing.
void keep_watch(const Fitting& fitting, const PoseSet& poses, std::size_t view_count, std::span<Watch* const> watches);

}  // namespace fitgate::repair
