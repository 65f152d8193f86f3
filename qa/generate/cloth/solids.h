#pragma once

#include "qa/generate/cloth/sheet.h"

namespace fitgate::gen {

/// One cross-section of a strand. A radius of 0 makes a tip.
struct Knot {
    Point centre;
    float radius_m;
    Vec3 wide;  ///< The way in which a flattened strand keeps its full radius.
};

/// A place on the body with axes and a unit of its own, so that what is built on it grows with the part under it.
struct Anchor {
    Point origin;
    float unit_m;  ///< Half the width of the station.
    Eigen::Matrix3f axes = Eigen::Matrix3f::Identity();

    Point at(float x, float y, float z) const;
    Knot knot(float x, float y, float z, float radius) const { return {at(x, y, z), radius * unit_m, axes.col(0)}; }
};

/// A closed tube through the knots of its path. With four sides it is a box, and a radius is half its side.
void add_strand(Sheet& sheet, const std::vector<Knot>& path, Zone zone, int sides = 6, float flatness = 1);

void add_ball(Sheet& sheet, const Anchor& anchor, const Vec3& centre, float radius, Zone zone);

using Ring = std::vector<Point>;

/// A ring of a lofted shape, and the zone of the band that leads to it.
struct Course {
    Ring ring;
    Zone zone;
};

/// Joins rings that run anticlockwise about the way in which they follow one another. A ring of one point is a tip.
void add_loft(Sheet& sheet, std::span<const Course> courses);

}  // namespace fitgate::gen
