#pragma once

#include <numeric>
#include <vector>

#include "qa/geometry/shape.h"
#include "qa/model/mesh.h"

namespace fitgate {

/// A mesh without the splits that normals, UVs and materials cause.
struct WeldedMesh {
    std::vector<std::uint32_t> vertices;  ///< For each welded vertex, one of the mesh's that it stands for.
    std::vector<Triangle> triangles;      ///< None is flat, and none repeats another, however it is wound.
    std::vector<std::uint32_t> faces;     ///< For each triangle, its number in the mesh.
};

/// Joins vertices that are at one place in `rest_m` and can never part: their weights and morphs agree.
WeldedMesh weld(const Mesh& mesh, std::span<const Vec3> rest_m);

/// For each triangle, the one across each edge (edge `i` starts at corner `i`). It is `no_triangle` at a border,
/// and where three or more faces meet.
std::vector<Triangle> find_neighbours(std::span<const Triangle> triangles);

/// Triangles that hang together by their edges.
struct Island {
    std::vector<std::uint32_t> triangles;
    bool is_closed = true;
};

/// Rewinds triangles so that each island is wound one way: the way that most of it was.
std::vector<Island> wind_consistently(std::span<Triangle> triangles);

inline void flip(Triangle& triangle) {
    std::swap(triangle[1], triangle[2]);
}

/// Union-find. The lowest member stands for its set.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::uint32_t add() { return parents_.emplace_back(static_cast<std::uint32_t>(parents_.size())); }

    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void unite(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace fitgate
