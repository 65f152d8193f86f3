#include "qa/geometry/topology.h"

#include <algorithm>

#include "qa/geometry/point_grid.h"

namespace fitgate {
namespace {

bool move_together(const Mesh& mesh, std::uint32_t a, std::uint32_t b) {
    constexpr float same_weight_within = 2e-3F;
    float shared_weight = 0;
    for (const Influence& of_a : mesh.influences_of(a)) {
        for (const Influence& of_b : mesh.influences_of(b)) {
            if (of_a.joint == of_b.joint) shared_weight += std::min(of_a.weight, of_b.weight);
        }
    }
    return shared_weight > 1 - same_weight_within &&
           std::all_of(mesh.morphs.begin(), mesh.morphs.end(),
                       [&](const MorphTarget& morph) { return (morph.offsets[a] - morph.offsets[b]).isZero(1e-6F); });
}

/// Items sorted into buckets by vertex.
struct VertexBuckets {
    /// `vertex_of(item)` is called for every item below `item_count`.
    template <class VertexOf>
    VertexBuckets(std::size_t item_count, VertexOf vertex_of) : items(item_count) {
        for (std::uint32_t item = 0; item < item_count; ++item) {
            const std::size_t vertex = vertex_of(item);
            if (vertex + 3 > starts.size()) starts.resize(vertex + 3, 0);
            ++starts[vertex + 2];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (std::uint32_t item = 0; item < item_count; ++item) items[starts[vertex_of(item) + 1]++] = item;
    }

    /// Sorts each bucket by `key_of(item)`, and calls `visit(items)` for each run of equal keys, in item order.
    template <class KeyOf, class Visit>
    void for_each_run(KeyOf key_of, Visit visit) {
        for (std::size_t vertex = 0; vertex + 2 < starts.size(); ++vertex) {
            const auto end = items.begin() + starts[vertex + 1];
            auto run = items.begin() + starts[vertex];
            std::sort(run, end, [&](std::uint32_t a, std::uint32_t b) {
                return std::pair(key_of(a), a) < std::pair(key_of(b), b);
            });
            while (run != end) {
                const auto next =
                    std::find_if(run, end, [&](std::uint32_t item) { return key_of(item) != key_of(*run); });
                visit(std::span(run, next));
                run = next;
            }
        }
    }

    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> items;
};

bool runs_along(const Triangle& triangle, std::uint32_t from, std::uint32_t to) {
    return (triangle[0] == from && triangle[1] == to) || (triangle[1] == from && triangle[2] == to) ||
           (triangle[2] == from && triangle[0] == to);
}

}  // namespace

WeldedMesh weld(const Mesh& mesh, std::span<const Vec3> rest_m) {
    constexpr float same_place_m = 1e-5F;
    WeldedMesh welded;
    PointGrid grid(rest_m.size(), same_place_m);
    std::vector<std::uint32_t> welded_of(rest_m.size());
    for (std::uint32_t vertex = 0; vertex < rest_m.size(); ++vertex) {
        const auto next = static_cast<std::uint32_t>(welded.vertices.size());
        welded_of[vertex] = grid.find_or_add(rest_m[vertex], next, [&](std::uint32_t known) {
            return move_together(mesh, vertex, welded.vertices[known]);
        });
        if (welded_of[vertex] == next) welded.vertices.push_back(vertex);
    }

    std::vector<Triangle> sorted(mesh.triangles.size());
    for (std::size_t face = 0; face < sorted.size(); ++face) {
        for (int corner = 0; corner < 3; ++corner) sorted[face][corner] = welded_of[mesh.triangles[face][corner]];
        std::sort(sorted[face].begin(), sorted[face].end());
    }
    // Two-sided cloth is often every face twice.
    std::vector<bool> is_first(sorted.size(), false);
    VertexBuckets(sorted.size(), [&](std::uint32_t face) { return sorted[face][0]; })
        .for_each_run([&](std::uint32_t face) { return std::pair(sorted[face][1], sorted[face][2]); },
                      [&](auto same) { is_first[same[0]] = true; });

    constexpr float flat_area_m2 = 1e-12F;
    for (std::uint32_t face = 0; face < sorted.size(); ++face) {
        const Triangle& source = mesh.triangles[face];
        const bool has_three_corners = sorted[face][0] != sorted[face][1] && sorted[face][1] != sorted[face][2];
        if (!is_first[face] || !has_three_corners || area_of(corners_of(rest_m, source)) < flat_area_m2) continue;
        welded.triangles.push_back({welded_of[source[0]], welded_of[source[1]], welded_of[source[2]]});
        welded.faces.push_back(face);
    }
    return welded;
}

std::vector<Triangle> find_neighbours(std::span<const Triangle> triangles) {
    const auto ends_of = [&](std::uint32_t edge) -> std::pair<std::uint32_t, std::uint32_t> {
        return std::minmax(triangles[edge / 3][edge % 3], triangles[edge / 3][(edge + 1) % 3]);
    };
    std::vector<Triangle> neighbours(triangles.size(), {no_triangle, no_triangle, no_triangle});
    VertexBuckets(3 * triangles.size(), [&](std::uint32_t edge) { return ends_of(edge).first; })
        .for_each_run([&](std::uint32_t edge) { return ends_of(edge).second; },
                      [&](auto same) {
                          if (same.size() != 2) return;
                          neighbours[same[0] / 3][same[0] % 3] = same[1] / 3;
                          neighbours[same[1] / 3][same[1] % 3] = same[0] / 3;
                      });
    return neighbours;
}

std::vector<Island> wind_consistently(std::span<Triangle> triangles) {
    const std::vector<Triangle> neighbours = find_neighbours(triangles);
    enum class Winding : std::uint8_t { unseen, kept, reversed };
    std::vector<Winding> windings(triangles.size(), Winding::unseen);
    std::vector<Island> islands;
    for (std::uint32_t seed = 0; seed < triangles.size(); ++seed) {
        if (windings[seed] != Winding::unseen) continue;
        Island island{{seed}};
        windings[seed] = Winding::kept;
        std::size_t reversed_count = 0;
        for (std::size_t done = 0; done < island.triangles.size(); ++done) {
            const std::uint32_t triangle = island.triangles[done];
            for (int edge = 0; edge < 3; ++edge) {
                const std::uint32_t other = neighbours[triangle][edge];
                if (other == no_triangle) island.is_closed = false;
                if (other == no_triangle || windings[other] != Winding::unseen) continue;
                const bool disagrees =
                    runs_along(triangles[other], triangles[triangle][edge], triangles[triangle][(edge + 1) % 3]);
                const bool is_reversed = disagrees != (windings[triangle] == Winding::reversed);
                windings[other] = is_reversed ? Winding::reversed : Winding::kept;
                reversed_count += is_reversed ? 1 : 0;
                island.triangles.push_back(other);
            }
        }
        const Winding minority = 2 * reversed_count > island.triangles.size() ? Winding::kept : Winding::reversed;
        for (const std::uint32_t triangle : island.triangles) {
            if (windings[triangle] == minority) flip(triangles[triangle]);
        }
        islands.push_back(std::move(island));
    }
    return islands;
}

}  // namespace fitgate
