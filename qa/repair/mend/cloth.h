#pragma once

#include <map>

#include "qa/repair/mend/locks.h"
#include "qa/repair/mend/smooth_field.h"
#include "qa/repair/mend/whole_skin.h"

namespace fitgate::repair {

/// All that a character wears, as one net of points. Vertices at one place are one point, so no seam can open.
struct Cloth {
    Cloth(const Fitting& fitting, const Locks& locks);

    std::uint32_t size() const { return static_cast<std::uint32_t>(rest_m.size()); }
    bool holds(PartIndex part) const { return !point_of[part].empty(); }

    /// For each part, the point of each vertex of its mesh. Empty for skin, and for what is not worn.
    std::vector<std::vector<std::uint32_t>> point_of;
    std::vector<Vec3> rest_m;
    /// Of the garment's outer side; zero on a lining.
    std::vector<Vec3> normals;
    /// Points that are sewn to a rim of the skin, as a sleeve is to the hand in the same mesh. They cannot move, and
    /// nor can those that are locked.
    std::vector<std::uint32_t> pinned;
    /// For each inner garment and one that lies over it as they were made, the gap over each face of the inner mesh.
    /// It is 0 where the outer is absent or sunk in.
    std::map<std::pair<PartIndex, PartIndex>, std::vector<float>> layering;

    /// First the edges, then the ties that hold a lining to its wall and a strap to what it lies on.
    std::vector<Link> links;
    std::size_t edge_count = 0;
};

/// The spot of the skin that a point of cloth lies over or under, if one is near and faces its way.
Spot match_to_skin(const WholeSkin& skin, const Vec3& point_m, const Vec3& normal);

/// How firmly a point that far from its match is held to it, as for `SmoothField`: loose cloth is smoothed more.
double hold_of_match(float distance_m);

/// A hold that only settles pieces that nothing else does.
inline constexpr double faint_hold = 1e-9;

}  // namespace fitgate::repair
