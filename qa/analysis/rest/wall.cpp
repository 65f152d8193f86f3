// Which side is out: Takayama, Jacobson, Kavan and Sorkine-Hornung, "A Simple Method for Correcting Facet
// Orientations in Polygon Meshes Based on Ray Casting", 2014. Winding and normals in files are only hints.

#include "qa/analysis/rest/wall.h"

#include <algorithm>

#include "qa/model/gather.h"

namespace fitgate {
namespace {

Ray face_ray(const Surface& surface, std::uint32_t triangle) {
    const Corners corners = corners_of(surface.rest_m, surface.triangles[triangle]);
    return {centre_of(corners), area_vector(corners).normalized()};
}

/// Six times over, and negative if the island faces in.
double volume_of(const Surface& surface, const Island& island) {
    double volume = 0;
    const Vec3 origin = surface.rest_m[surface.triangles[island.triangles[0]][0]];
    for (const std::uint32_t triangle : island.triangles) {
        const Corners corners = corners_of(surface.rest_m, surface.triangles[triangle]);
        volume += area_vector(corners).dot(corners[0] - origin);
    }
    return volume;
}

/// Positive if the island faces out. `hint(triangle, normal)`, from -1 to 1, settles a sheet that is open both ways.
template <class Hint>
double outwardness(const Surface& surface, const Island& island, const RayScene& scene, Hint hint) {
    if (island.is_closed) return volume_of(surface, island);
    double area = 0;
    for (const std::uint32_t triangle : island.triangles)
        area += area_of(corners_of(surface.rest_m, surface.triangles[triangle]));

    // Samples are spread by area, so that a dense buckle does not outvote the coat that it is sewn to.
    const double step = area / static_cast<double>(std::min<std::size_t>(island.triangles.size(), 48));
    std::vector<Ray> fronts;
    std::vector<Ray> backs;
    double score = 0;
    double owed = step / 2;
    constexpr double hint_weight = 0.25;
    for (const std::uint32_t triangle : island.triangles) {
        for (owed += area_of(corners_of(surface.rest_m, surface.triangles[triangle])); owed >= step; owed -= step) {
            const Ray& front = fronts.emplace_back(face_ray(surface, triangle));
            backs.push_back({front.origin_m, -front.direction});
            score += hint_weight * hint(triangle, front.direction);
        }
    }
    for (const float share : openness(scene, fronts)) score += share;
    for (const float share : openness(scene, backs)) score -= share;
    return score;
}

void turn_over(Surface& surface, const Island& island) {
    for (const std::uint32_t triangle : island.triangles) flip(surface.triangles[triangle]);
}

/// Hair and fur are hundreds of open cards, many layers deep. Rays would find no side of such a card more open than
/// the other, and no back to it but the next card, and each would have to pass all the others.
bool is_a_pile_of_cards(const Surface& surface, std::span<const Island> islands) {
    constexpr int fewest_cards = 200;
    constexpr float fewest_layers = 4;
    int count = 0;
    float area_m2 = 0;
    Box bounds;
    for (const Island& island : islands) {
        if (island.is_closed) continue;
        ++count;
        for (const std::uint32_t triangle : island.triangles) {
            const Corners corners = corners_of(surface.rest_m, surface.triangles[triangle]);
            area_m2 += area_of(corners);
            bounds.extend(corners[0]).extend(corners[1]).extend(corners[2]);
        }
    }
    const Vec3 sizes_m = bounds.sizes();
    return count >= fewest_cards &&
           area_m2 > fewest_layers * 2 * sizes_m.dot(Vec3(sizes_m.y(), sizes_m.z(), sizes_m.x()));
}

/// Turns each away from the skin.
void wind_cards(Surface& surface, std::span<const Island> islands) {
    for (const Island& island : islands) {
        float facing_m2 = 0;
        for (const std::uint32_t triangle : island.triangles)
            facing_m2 += area_vector(corners_of(surface.rest_m, surface.triangles[triangle]))
                             .dot(surface.skin_normals[triangle]);
        if ((island.is_closed ? volume_of(surface, island) : facing_m2) < 0) turn_over(surface, island);
    }
}

template <class Hint>
void wind_outwards(Surface& surface, std::span<const Island> islands, const RayScene& scene, Hint hint) {
    for (const Island& island : islands) {
        if (outwardness(surface, island, scene, hint) < 0) turn_over(surface, island);
    }
}

/// For each triangle, the one that is the other side of the same thick cloth, or `no_triangle`.
FITGATE_HOT_LOOP std::vector<std::uint32_t> find_reverse_sides(const Surface& surface) {
    constexpr float thinnest_m = 2e-5F;
    const float thickest_m = surface.tolerances.thickest_cloth_m;
    const BoxTree tree(surface.rest_m, surface.triangles);
    const Shape whole{surface.rest_m, surface.triangles, &tree};
    std::vector<std::uint32_t> reverse_sides(surface.triangles.size(), no_triangle);
    struct Crossing {
        float distance_m;
        std::uint32_t triangle;
        bool is_reverse;

        std::pair<float, std::uint32_t> rank() const { return {distance_m, triangle}; }
    };
    std::vector<Crossing> crossings;
    for (std::uint32_t triangle = 0; triangle < reverse_sides.size(); ++triangle) {
        const Ray face = face_ray(surface, triangle);
        // A buckle on a strap on a pocket is a few layers. What lies deeper is among hair cards or fur.
        constexpr std::size_t most_layers = 8;
        crossings.clear();
        whole.pierce_in_turn(
            face.origin_m, -face.direction, thinnest_m, thickest_m, [&](const Spot& spot, float facing) {
                const Crossing met{spot.distance_m, spot.triangle, facing >= running_alike};
                const auto place =
                    crossings.insert(std::ranges::upper_bound(crossings, met.rank(), {}, &Crossing::rank), met);
                if (met.is_reverse) crossings.erase(place + 1, crossings.end());
                if (crossings.size() > most_layers) crossings.pop_back();
                return crossings.back().is_reverse || crossings.size() == most_layers ? crossings.back().distance_m
                                                                                      : thickest_m;
            });
        const auto reverse = std::ranges::find_if(crossings, &Crossing::is_reverse);
        if (reverse != crossings.end()) reverse_sides[triangle] = reverse->triangle;
    }
    return reverse_sides;
}

/// Of the two sides of thick cloth, the lining is the more enclosed or, where they are alike, the one that faces the
/// skin. Facing alone would mistake the outside of a vest, where an arm is the nearest skin.
std::vector<bool> find_lining(const Surface& surface, const RayScene& garment, std::span<const Vec3> skin_normals) {
    const std::vector<std::uint32_t> reverse_sides = find_reverse_sides(surface);
    std::vector<std::uint32_t> thick;
    std::vector<Ray> faces;
    std::vector<std::uint32_t> ray_of(reverse_sides.size(), no_triangle);
    const auto ask_about = [&](std::uint32_t triangle) {
        if (ray_of[triangle] != no_triangle) return;
        ray_of[triangle] = static_cast<std::uint32_t>(faces.size());
        faces.push_back(face_ray(surface, triangle));
    };
    const auto skin_facing = [&](std::uint32_t triangle) {
        return face_ray(surface, triangle).direction.dot(skin_normals[triangle]);
    };
    for (std::uint32_t triangle = 0; triangle < reverse_sides.size(); ++triangle) {
        if (reverse_sides[triangle] == no_triangle) continue;
        thick.push_back(triangle);
        ask_about(triangle);
        ask_about(reverse_sides[triangle]);
    }
    const std::vector<float> open = openness(garment, faces);

    constexpr float plainly_more_open = 0.4F;
    std::vector<bool> is_lining(reverse_sides.size(), false);
    for (const std::uint32_t triangle : thick) {
        const float lead = open[ray_of[triangle]] - open[ray_of[reverse_sides[triangle]]];
        const float facing = skin_facing(triangle);
        // A strap's outside may be enclosed by a cape, and is wall all the same.
        is_lining[triangle] = lead < -plainly_more_open
                                  ? facing < 0.7F || skin_facing(reverse_sides[triangle]) > -running_alike
                                  : lead <= plainly_more_open && facing < -running_alike;
    }
    return is_lining;
}

/// The middle of a hat's cap is nearest to the top of the head, and runs along that. But it goes in steeply at its rim.
bool is_of_a_cap(const Surface& surface, const Triangle& triangle, const Shape& skin) {
    const Tolerances& tolerances = surface.tolerances;
    const Corners corners = corners_of(surface.rest_m, triangle);
    float deepest_m = 0;
    float facing_at_rim = 1;
    for (const Vec3& corner : corners) {
        const Spot spot = skin.nearest(corner, tolerances.deepest_sunk_m);
        if (!spot) continue;
        const Vec3 normal = skin.normal(spot.triangle);
        const float depth_m = normal.dot(corner - skin.point(spot)) < 0 ? spot.distance_m : 0;
        deepest_m = std::max(deepest_m, depth_m);
        if (depth_m < tolerances.shallow_m / 2)
            facing_at_rim = std::min(facing_at_rim, std::abs(normal.dot(area_vector(corners).normalized())));
    }
    // The side of a dent is steep too, but does not go deep.
    return deepest_m > tolerances.bite_m ? facing_at_rim < 0.75F
                                         : deepest_m > tolerances.shallow_m && facing_at_rim < 0.5F;
}

}  // namespace

void wind_skin_outwards(Surface& surface, const RayScene& whole_skin) {
    wind_outwards(surface, wind_consistently(surface.triangles), whole_skin,
                  [](std::uint32_t, const Vec3&) { return 1.0F; });
}

FITGATE_HOT_LOOP std::vector<Vec3> find_skin_normals(const Surface& surface, const Shape& skin,
                                                     const Landmarks& landmarks) {
    const float farthest_skin_m = 0.5F * surface.tolerances.size;
    std::vector<Vec3> skin_normals;
    for (const Triangle& triangle : surface.triangles) {
        const Vec3 centre = centre_of(corners_of(surface.rest_m, triangle));
        const Spot under = skin.nearest(centre, farthest_skin_m);
        Vec3& normal = skin_normals.emplace_back(under ? skin.normal(under.triangle) : Vec3::Zero());
        if (under && normal.dot(centre - skin.point(under)) < 0 && is_of_a_cap(surface, triangle, skin)) {
            normal.setZero();
            continue;
        }
        if (landmarks.core.empty() || (under && under.distance_m < surface.tolerances.at_wall_m)) continue;
        constexpr float squarely = 0.6F;
        const Vec3 outward = landmarks.outward_at(centre);
        const bool is_under = under && normal.dot(outward) > 0 &&
                              std::abs(normal.dot(centre - skin.point(under))) > squarely * under.distance_m;
        if (!is_under) normal = outward;
    }
    return skin_normals;
}

std::vector<Vec3> find_wall(Surface& surface) {
    const std::vector<Vec3>& skin_normals = surface.skin_normals;
    const std::vector<Island> islands = wind_consistently(surface.triangles);
    if (is_a_pile_of_cards(surface, islands)) {
        wind_cards(surface, islands);
        return skin_normals;
    }
    const RayScene garment(surface.rest_m, surface.triangles);
    wind_outwards(surface, islands, garment,
                  [&](std::uint32_t triangle, const Vec3& normal) { return normal.dot(skin_normals[triangle]); });
    const std::vector<bool> is_lining = find_lining(surface, garment, skin_normals);

    std::vector<std::uint32_t> order(surface.triangles.size());
    std::iota(order.begin(), order.end(), 0);
    surface.wall_size =
        static_cast<std::uint32_t>(std::stable_partition(order.begin(), order.end(),
                                                         [&](std::uint32_t triangle) { return !is_lining[triangle]; }) -
                                   order.begin());
    surface.triangles = gather(surface.triangles, order);
    surface.faces = gather(surface.faces, order);
    return gather(skin_normals, std::span(order).first(surface.wall_size));
}

std::vector<Triangle> find_edges(const Surface& surface, std::span<const Vec3> skin_normals) {
    const Shape wall = surface.rest_wall();
    const auto lies_along_skin = [&](std::uint32_t triangle) {
        return triangle != no_triangle && surface.lies_along_skin[triangle];
    };
    // The side of a strap on a tunic and a seam between two panels are no edges: cloth goes on beyond them.
    const auto goes_on_beyond = [&](const Vec3& from, const Vec3& to, const Vec3& up) {
        const float beyond_m = surface.tolerances.shallow_m;
        const float reach_m = surface.tolerances.edge_margin_m;
        return wall.is_pierced((from + to) / 2 + beyond_m * (to - from).cross(up).normalized(), up, -reach_m, reach_m,
                               running_alike);
    };

    std::vector<Triangle> edges;
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        const bool is_along = lies_along_skin(triangle);
        for (int side = 0; side < 3; ++side) {
            const std::uint32_t neighbour = surface.neighbours[triangle][side];
            if (neighbour != no_triangle && (!is_along || lies_along_skin(neighbour))) continue;
            const std::uint32_t from = surface.triangles[triangle][side];
            const std::uint32_t to = surface.triangles[triangle][(side + 1) % 3];
            const Vec3 up = is_along ? skin_normals[triangle] : wall.normal(triangle);
            if (!goes_on_beyond(surface.rest_m[from], surface.rest_m[to], up)) edges.push_back({from, to, to});
        }
    }
    return edges;
}

}  // namespace fitgate
