#pragma once

#include "qa/analysis/rest/surface.h"

namespace fitgate {

/// One connected sheet or solid of a rigid part, wound outwards. Its triangles name the part's points.
struct Plate {
    std::vector<Triangle> triangles;
    std::vector<Triangle> neighbours;
    std::vector<std::array<std::uint32_t, 2>> rim;
    /// For each point of the part, the plate's triangles that meet there.
    std::map<std::uint32_t, std::vector<std::uint32_t>> fans;
    BoxTree rest_tree;
};

std::vector<Plate> find_plates(const Surface& surface);

/// A plate in one pose.
struct PosedPlate {
    const Plate& plate;
    Shape shape;
};

/// Where a point lies as seen from a plate.
struct PlateOffset {
    float height_m = 0;  ///< Above the wall; negative under it.
    float margin_m = 0;  ///< From the spot under it to the rim; negative if it is past the rim.

    /// How far it must move to leave one side (1 is outside, -1 inside): back through the wall, or out past the rim.
    float depth_m(float side) const { return std::min(side * height_m, margin_m); }
};

PlateOffset offset_from(const PosedPlate& wall, const Vec3& point_m);

}  // namespace fitgate
