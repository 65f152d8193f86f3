#pragma once
#include "qa/analysis/posed/frame.h"

namespace fitgate {

/// What a player makes of a patch. The first four are faults.
enum class PatchClass {
    island,   ///< Ringed by its crossing with the wall.
    bite,     ///< It reaches an opening, so that the hem seems to retreat.
    buried,   ///< The garment is lost under it, whole or in a large piece.
    stump,    ///< A thin strip along the edge at which the skin was cut off. It only warns.
    tuck,     ///< It reaches an opening, and little of the garment is lost.
    opening,  ///< It leaves through a cap or a turned hem, which nobody would see.
    overlap,  ///< Two garments of no declared order lie the other way round here.
    stud,     ///< One of the two is a button or a buckle, set into the other.
    hair,     ///< A hairline, an ear, or hair that lies on something.
    adrift,   ///< It has come to lie beside the wall, not through it.
    unseen,   ///< No game camera shows it.
};
inline constexpr std::size_t patch_class_count = 11;

std::string_view to_string(PatchClass shown);

/// A piece of an inner triangle that no wall crosses, so that all of it is on one side.
struct Cell {
    std::uint32_t triangle;
    std::uint32_t tile;
    Polygon outline;
    Spot wall;   ///< Its own stretch of the wall, under its middle.
    Ray middle;  ///< With the normal there.
    float area_m2;
    std::uint32_t blocker = no_triangle;  ///< The number of the first triangle along its normal, if there is one.
    bool is_in_plain_view = false;        ///< Known from other frames, so that it needs no rays.
};

/// A connected area of an inner surface that is meant to be covered, is outside the wall, and can be seen.
struct Patch {
    const Cover* cover = nullptr;
    std::vector<Cell> cells;
    float area_m2 = 0;
    BoneIndex bone = no_bone;
    PatchClass shown = PatchClass::island;
    // These are measured for faults and tucks only.
    float depth_m = 0;
    Vec3 deepest_m = Vec3::Zero();
    Spot deepest = {};  ///< The same, on the inner part.
    std::uint32_t deepest_tile = 0;

    bool is_fault() const { return shown <= PatchClass::stump; }
    bool is_reported() const { return shown <= PatchClass::tuck; }
};

/// What is left of a cell that no camera sees.
struct HiddenCell {
    std::uint32_t triangle;
    float area_m2;
    std::uint32_t blocker;
    bool is_enclosed;  ///< Its blocker shows it to be inside the body or the garment.
};

/// What the search finds of one cover in one frame.
struct CoverPatches {
    std::vector<Patch> patches;
    std::vector<HiddenCell> hidden;
    std::vector<Cell> cut;                         ///< Seen or not, and before trimming.
    std::vector<std::uint32_t> outside_triangles;  ///< Those of `cut` and of `hidden`. Some are listed twice.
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

/// All that the search finds in one frame.
struct FramePatches {
    std::vector<Patch> reported;                     ///< Faults and tucks.
    std::vector<Patch> set_aside;                    ///< The other patches.
    std::array<float, patch_class_count> area_m2{};  ///< By class, with all that is outside but hidden as unseen.
    std::vector<Contact> contacts;
};

/// The patch as triangles in world space.
std::vector<Corners> patch_triangles(Frame& frame, const Patch& patch);

/// The inner triangles that hold the cells; a few may be listed twice.
std::vector<std::uint32_t> triangles_of(std::span<const Cell> cells);

}  // namespace fitgate
