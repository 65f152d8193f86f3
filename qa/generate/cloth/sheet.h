#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <stdexcept>
#include <vector>

#include "qa/generate/palette.h"
#include "qa/generate/stations.h"

namespace fitgate::gen {

/// A shape that cannot be made. The message is a problem and its remedy, to follow the place that asked for it.
struct Unmakeable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Pull {
    BoneIndex bone = 0;
    float weight = 0;
};

/// The bones that a point follows; unused entries weigh nothing.
using Weights = std::array<Pull, 4>;

Weights mix(const Weights& from, const Weights& to, float share);

inline constexpr int no_source = -1;

/// A point at some height over the body's surface. Layers over one spot differ in `lift_m` alone, so they move alike.
struct Point {
    Vec3 base_m = Vec3::Zero();
    Weights weights{};
    Chart chart{};
    Vec3 out = Vec3::Zero();  ///< Longer than 1 at corners, so that faces stand at their full height.
    float lift_m = 0;
    int source = no_source;  ///< The body's point that this is a copy of.

    Vec3 position_m() const { return base_m + lift_m * out; }
};

Point mix(const Point& from, const Point& to, float share);

using PointIndex = std::uint16_t;

/// A convex polygon, anticlockwise from outside.
struct Face {
    static constexpr int most_corners = 16;

    Face() = default;
    Face(std::initializer_list<PointIndex> points, Zone material) : zone(material) {
        for (const PointIndex point : points) push(point);
    }

    void push(PointIndex point) {
        if (size == most_corners) throw Unmakeable("too many borders cross one face.\nUse fewer, or space them out.");
        corners[size++] = point;
    }
    /// Makes a quad split along its other diagonal.
    void turn_diagonal() { std::rotate(corners.begin(), corners.begin() + 1, corners.begin() + size); }
    PointIndex after(int corner) const { return corners[corner + 1 == size ? 0 : corner + 1]; }
    const PointIndex* begin() const { return corners.data(); }
    const PointIndex* end() const { return corners.data() + size; }

    std::array<PointIndex, most_corners> corners{};
    std::uint8_t size = 0;
    Zone zone = Zone::skin;
    int source = no_source;  ///< The body's face that this was cut from.
};

struct Sheet {
    static constexpr std::size_t most_points = 10'000;

    PointIndex add(const Point& point) {
        if (points.size() == most_points) refuse_as_too_large();
        points.push_back(point);
        return static_cast<PointIndex>(points.size() - 1);
    }
    void append(const Sheet& other);

    /// Quads between two rows of points, each anticlockwise about the way from `lower` to `upper`.
    void bridge(std::span<const PointIndex> lower, std::span<const PointIndex> upper, Zone zone, bool closed = true);

    std::vector<Point> points;
    std::vector<Face> faces;

private:
    [[noreturn]] static void refuse_as_too_large();
};

std::vector<int> all_faces(const Sheet& sheet);

/// The listed faces, with only the points that they use.
Sheet select_faces(const Sheet& sheet, std::span<const int> faces);

/// An edge with a face on one side only.
struct OpenEdge {
    PointIndex from;
    PointIndex to;
    int face;
};

std::vector<OpenEdge> open_edges(const Sheet& sheet);

/// Turns each edge in towards the body, down to the lift that `lowered_m` gives, which gives cloth its thickness.
void turn_in(Sheet& sheet, std::span<const OpenEdge> edges,
             const std::function<float(const Point&, const Face&)>& lowered_m);

/// Triangles sorted by material, on the bones that `inverse_binds` lists. There are no normals: shading is flat.
Mesh to_mesh(const Sheet& sheet, std::span<const Material> materials, std::span<const Affine> inverse_binds);

}  // namespace fitgate::gen
