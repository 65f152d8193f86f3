#pragma once

#include "qa/analysis/cover.h"
#include "qa/geometry/blockers.h"

namespace fitgate {

class Frame;

/// A piece of an inner triangle that no wall crosses, so that all of it is on one side.
struct Cell {
    std::uint32_t triangle;
    std::uint32_t tile;
    Polygon outline;
    Spot wall;   ///< Its own stretch of the wall, under its middle.
    Ray middle;  ///< With the normal there.
    float area_m2;
};

/// A connected area of an inner surface that is meant to be covered, is outside the wall, and can be seen.
struct Patch {
    const Cover* cover = nullptr;
    std::vector<Cell> cells;
    float area_m2 = 0;
    float depth_m = 0;
    Vec3 deepest_m = Vec3::Zero();
    BoneIndex bone = no_bone;
    bool is_tuck = false;
};

/// Bare skin that visibly presses into a garment. Only the faces that the wall cuts are measured.
struct Contact {
    PartIndex skin = no_part;
    PartIndex garment = no_part;
    std::vector<std::uint32_t> triangles;
    float area_m2 = 0;
    float depth_m = 0;
    Vec3 position_m = Vec3::Zero();
};

struct Showings {
    std::vector<Patch> patches;
    std::vector<Contact> contacts;
};

enum class Search {
    quick,       ///< Uses neighbourhoods and trees, starts from crossings and sentinels, and spreads.
    exhaustive,  ///< Tests every pair of triangles and every tile: the reference for `quick`.
};

/// Covers whose inner part is culled, or is allowed through, are left out.
Showings find_showings(Frame& frame, Search search = Search::quick);

/// The patches of one cover, whatever its parts.
std::vector<Patch> find_patches(Frame& frame, const Cover& cover, Search search = Search::quick);

/// The patch as triangles in world space.
std::vector<Corners> patch_triangles(Frame& frame, const Patch& patch);

/// The inner triangles that hold the patch; a few may be listed twice.
std::vector<std::uint32_t> inner_triangles(const Patch& patch);

}  // namespace fitgate
