#include "qa/repair/mend/cloth.h"

#include <algorithm>

#include "qa/geometry/point_grid.h"
#include "qa/geometry/points.h"
#include "qa/motion/skinning.h"
#include "qa/repair/mend/reshape.h"

namespace fitgate::repair {
namespace {

float stiffness_over(float length_m, float shortest_m) {
    const float length_mm = std::max(length_m, shortest_m) * mm_per_m;
    return 1 / (length_mm * length_mm);
}

void weld_points(const Fitting& fitting, Cloth& cloth) {
    constexpr float same_place_m = 1e-5F;
    std::size_t vertex_count = 0;
    for (const Part& part : fitting.character.parts) vertex_count += part.mesh.positions.size();
    PointGrid grid(vertex_count, same_place_m);
    const Posture rest = rest_posture(fitting.character.skeleton);
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (fitting.is_skin(part) || !fitting.is_worn(part)) continue;
        const std::vector<Vec3> rest_m = skin_mesh(fitting.part(part).mesh, rest);
        const std::vector<std::uint32_t> twins = first_twins(fitting.part(part).mesh.positions);
        std::vector<std::uint32_t>& points = cloth.point_of[part];
        for (std::uint32_t vertex = 0; vertex < rest_m.size(); ++vertex) {
            points.push_back(twins[vertex] == vertex ? grid.find_or_add(rest_m[vertex], cloth.size())
                                                     : points[twins[vertex]]);
            if (points.back() == cloth.size()) cloth.rest_m.push_back(rest_m[vertex]);
        }
    }
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const Surface& skin = fitting.surfaces[part];
        for (std::uint32_t corner = 0; fitting.is_skin(part) && corner < 3 * skin.wall_size; ++corner) {
            if (skin.neighbours[corner / 3][corner % 3] != no_triangle) continue;
            const std::uint32_t point =
                grid.find_or_add(skin.rest_m[skin.triangles[corner / 3][corner % 3]], cloth.size());
            if (point < cloth.size()) cloth.pinned.push_back(point);
        }
    }
}

std::vector<float> gaps_by_face(const Fitting& fitting, const Cover& cover) {
    const Surface& inner = fitting.surfaces[cover.inner];
    std::vector<float> gaps_m(fitting.part(cover.inner).mesh.triangles.size(), 0);
    for (std::uint32_t triangle = 0; triangle < inner.wall_size; ++triangle) {
        std::optional<float> least_m;
        for (std::uint32_t tile = inner.tile_starts[triangle]; tile < inner.tile_starts[triangle + 1]; ++tile) {
            const Anchor& anchor = cover.anchors[tile];
            if (anchor.covers()) least_m = std::min(least_m.value_or(anchor.spot.distance_m), anchor.spot.distance_m);
        }
        gaps_m[inner.faces[triangle]] = std::max(least_m.value_or(0), 0.0F);
    }
    return gaps_m;
}

void link_edges(std::span<const Triangle> triangles, Cloth& cloth) {
    constexpr float shortest_edge_m = 0.001F;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const Triangle& triangle : triangles) {
        for (int side = 0; side < 3; ++side) edges.emplace_back(std::minmax(triangle[side], triangle[(side + 1) % 3]));
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    for (const auto& [from, to] : edges) {
        const float length_m = (cloth.rest_m[from] - cloth.rest_m[to]).norm();
        if (from != to)
            cloth.links.push_back({from, {to, to, to}, Vec3::UnitX(), stiffness_over(length_m, shortest_edge_m)});
    }
    cloth.edge_count = cloth.links.size();
}

/// A buckle, a button or a plate on one bone moves as a whole.
void stiffen_hard_pieces(const Fitting& fitting, Cloth& cloth) {
    constexpr float hardness = 20;
    const float small_m = 0.1F * fitting.tolerances.size;
    DisjointSets islands(cloth.size());
    for (const Link& edge : cloth.links) islands.unite(edge.point, edge.others[0]);
    std::map<std::uint32_t, Box> boxes;
    for (std::uint32_t point = 0; point < cloth.size(); ++point) boxes[islands.find(point)].extend(cloth.rest_m[point]);
    std::vector<bool> is_rigid(cloth.size(), false);
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        for (const std::uint32_t point : cloth.point_of[part]) is_rigid[point] = fitting.part(part).role == Role::rigid;
    }
    for (Link& edge : cloth.links) {
        if (is_rigid[edge.point] || boxes[islands.find(edge.point)].sizes().maxCoeff() < small_m)
            edge.stiffness *= hardness;
    }
}

/// Cloth that is near but lies over another side of the body, as two fingers of a glove do, is not tied.
void tie_layers(std::span<const Triangle> triangles, const WholeSkin& skin, Cloth& cloth) {
    constexpr float reach_m = 0.02F;
    constexpr float shortest_tie_m = 0.005F;
    constexpr float farthest_skin_m = 0.3F;
    constexpr float same_side = 0.5F;
    constexpr float share_of_an_edge = 0.5F;
    std::vector<Vec3> ups;
    for (const Vec3& point_m : cloth.rest_m) {
        const Spot under = skin.shape().nearest(point_m, farthest_skin_m);
        ups.push_back(under ? skin.normal(under) : Vec3::UnitY());
    }
    DisjointSets islands(cloth.size());
    for (const Link& edge : cloth.links) islands.unite(edge.point, edge.others[0]);
    const BoxTree tree(cloth.rest_m, triangles);
    const Shape whole{cloth.rest_m, triangles, &tree};

    for (std::uint32_t point = 0; point < cloth.size(); ++point) {
        const auto is_same_side = [&](const Spot& spot) {
            return point_on(corners_of(ups, triangles[spot.triangle]), spot.place).dot(ups[point]) > same_side;
        };
        std::array<Spot, 3> ties{whole.nearest(cloth.rest_m[point], reach_m, [&](const Spot& spot) {
            return islands.find(triangles[spot.triangle][0]) != islands.find(point) && is_same_side(spot);
        })};
        whole.pierce(cloth.rest_m[point], ups[point], -reach_m, reach_m, [&](const Spot& spot, float) {
            const Triangle& corners = triangles[spot.triangle];
            if (std::find(corners.begin(), corners.end(), point) != corners.end() || !is_same_side(spot)) return;
            Spot& nearest = ties[spot.distance_m < 0 ? 1 : 2];
            if (!nearest || std::abs(spot.distance_m) < std::abs(nearest.distance_m)) nearest = spot;
        });
        for (const Spot& tie : ties) {
            if (!tie) continue;
            cloth.links.push_back({point, triangles[tie.triangle], shares_of(tie.place),
                                   share_of_an_edge * stiffness_over(std::abs(tie.distance_m), shortest_tie_m)});
        }
    }
}

}  // namespace

Cloth::Cloth(const Fitting& fitting, const Locks& locks) : point_of(fitting.surfaces.size()) {
    weld_points(fitting, *this);
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        for (std::uint32_t vertex = 0; vertex < point_of[part].size(); ++vertex) {
            if (locks.holds(part, vertex)) pinned.push_back(point_of[part][vertex]);
        }
    }
    for (const Cover& cover : fitting.covers) {
        if (holds(cover.inner) && holds(cover.outer))
            layering[{cover.inner, cover.outer}] = gaps_by_face(fitting, cover);
    }
    std::vector<Triangle> triangles;
    std::vector<Triangle> walls;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const Surface& surface = fitting.surfaces[part];
        for (std::uint32_t i = 0; holds(part) && i < surface.triangles.size(); ++i) {
            Triangle& triangle = triangles.emplace_back(surface.triangles[i]);
            for (std::uint32_t& corner : triangle) corner = point_of[part][surface.vertices[corner]];
            if (i < surface.wall_size) walls.push_back(triangle);
        }
    }
    normals = normals_by_area(rest_m, walls);
    link_edges(triangles, *this);
    stiffen_hard_pieces(fitting, *this);
    tie_layers(triangles, WholeSkin(fitting.character, fitting.surfaces), *this);
}

Spot match_to_skin(const WholeSkin& skin, const Vec3& point_m, const Vec3& normal) {
    constexpr float near_m = 0.06F;
    constexpr float cos_45_deg = 0.707F;
    const Spot nearest = normal.isZero() ? Spot{} : skin.shape().nearest(point_m, near_m);
    return nearest && skin.normal(nearest).dot(normal) > cos_45_deg ? nearest : Spot{};
}

double hold_of_match(float distance_m) {
    constexpr double least_blur_mm = 1;
    constexpr double blur_per_distance = 0.3;
    const double blur_mm = least_blur_mm + blur_per_distance * distance_m * mm_per_m;
    return 1 / (blur_mm * blur_mm);
}

}  // namespace fitgate::repair
