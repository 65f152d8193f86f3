#include "qa/analysis/joins/skin_rims.h"

#include <algorithm>
#include <map>

#include "qa/geometry/point_grid.h"

namespace fitgate {
namespace {

constexpr float same_point_m = 2e-4F;

struct BorderEdge {
    PartIndex part;
    std::uint32_t triangle;
    std::uint32_t from;
    std::uint32_t to;
    /// The ends again, numbered by place through all parts.
    std::uint32_t from_place = 0;
    std::uint32_t to_place = 0;
};

/// The edges with a face on one side only, of the drawn parts that `wanted(part)` accepts.
template <class Wanted>
std::vector<BorderEdge> find_border_edges(const Fitting& fitting, Wanted wanted) {
    std::vector<BorderEdge> edges;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (!fitting.is_drawn(part) || !wanted(part)) continue;
        const Surface& surface = fitting.surfaces[part];
        for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
            for (int side = 0; side < 3; ++side) {
                if (surface.neighbours[triangle][side] != no_triangle) continue;
                edges.push_back(
                    {part, triangle, surface.triangles[triangle][side], surface.triangles[triangle][(side + 1) % 3]});
            }
        }
    }
    PointGrid grid(2 * edges.size(), same_point_m * fitting.tolerances.size);
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
        const std::vector<Vec3>& rest_m = fitting.surfaces[edges[i].part].rest_m;
        edges[i].from_place = grid.find_or_add(rest_m[edges[i].from], 2 * i);
        edges[i].to_place = grid.find_or_add(rest_m[edges[i].to], 2 * i + 1);
    }
    return edges;
}

using EdgesByEnds = std::multimap<std::pair<std::uint32_t, std::uint32_t>, const BorderEdge*>;

EdgesByEnds index_by_ends(std::span<const BorderEdge> edges) {
    EdgesByEnds by_ends;
    for (const BorderEdge& edge : edges) by_ends.emplace(std::pair(edge.from_place, edge.to_place), &edge);
    return by_ends;
}

}  // namespace

Rims find_skin_rims(const Fitting& fitting) {
    const std::vector<BorderEdge> edges =
        find_border_edges(fitting, [&](PartIndex part) { return fitting.policies[part].kind == Kind::skin; });
    const EdgesByEnds by_ends = index_by_ends(edges);
    Rims rims;
    DisjointSets loops(2 * edges.size());
    for (const BorderEdge& edge : edges) {
        if (by_ends.contains({edge.to_place, edge.from_place})) continue;
        rims.edges.push_back({edge.part, edge.triangle, edge.from, edge.to});
        rims.count += loops.find(edge.from_place) == loops.find(edge.to_place) ? 1 : 0;
        loops.unite(edge.from_place, edge.to_place);
    }
    return rims;
}

std::vector<Stitch> find_stitches(const Fitting& fitting) {
    const std::vector<BorderEdge> edges = find_border_edges(fitting, [](PartIndex) { return true; });
    const EdgesByEnds by_ends = index_by_ends(edges);
    std::vector<Stitch> stitches;
    for (const BorderEdge& edge : edges) {
        const auto twin = by_ends.find({edge.to_place, edge.from_place});
        if (twin == by_ends.end() || twin->second < &edge) continue;
        const BorderEdge& other = *twin->second;
        if (edge.part != other.part || edge.from != other.to)
            stitches.push_back({{edge.part, edge.from}, {other.part, other.to}, edge.triangle});
        if (edge.part != other.part || edge.to != other.from)
            stitches.push_back({{edge.part, edge.to}, {other.part, other.from}, edge.triangle});
    }
    return stitches;
}

}  // namespace fitgate
