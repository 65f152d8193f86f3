#pragma once

#include "qa/geometry/shape.h"

namespace fitgate {

// These need no watertight mesh and trust no winding: a point is inside if the surface is all around it.

/// Whether the surface stops nearly every line from the point. A hole or two does not let it out, but a slot that is
/// open at both ends, like an armpit or the gap between two thighs, does.
bool is_enclosed(const Shape& surface, const Vec3& point_m);

/// Whether the way from a point of the surface to another point passes through no open air. It may pass through other
/// layers, as from a coat to the spine.
bool stays_inside(const Shape& surface, const Vec3& from_m, const Vec3& to_m);

/// The cubes of a grid that are inside a figure or on its surface.
class CubeSolid {
public:
    CubeSolid(const Soup& figure, float cube_m);

    const Box& bounds() const { return bounds_; }
    float cube_m() const { return cube_m_; }
    /// The middle of each cube.
    const std::vector<Vec3>& cubes() const { return cubes_; }
    bool contains(const Vec3& point_m) const { return cube_at(point_m) != no_triangle; }

    /// For each cube, the length of the shortest way to it from `start` within the solid; infinite if there is none.
    std::vector<float> distances_from(std::uint32_t start) const;

private:
    Eigen::Vector3i cell_of(const Vec3& point_m) const;
    std::size_t slot_of(const Eigen::Vector3i& cell) const;
    std::uint32_t cube_at(const Vec3& point_m) const;

    Box bounds_;
    float cube_m_;
    Eigen::Vector3i counts_;
    std::vector<std::uint32_t> cube_of_slot_;
    std::vector<Vec3> cubes_;
};

}  // namespace fitgate
