#include "qa/analysis/rest/layer_order.h"

#include <algorithm>

namespace fitgate {
namespace {

/// For each triangle of the first wall, whether the second passes through it.
std::vector<bool> find_cut_triangles(const Shape& first, const Shape& second) {
    std::vector<bool> is_cut(first.triangles.size(), false);
    first.tree->overlaps(*second.tree, [&](std::uint32_t own, std::uint32_t other) {
        if (!is_cut[own] && may_cut(first.lane_corners(own), second.lane_corners(other)))
            is_cut[own] = cut_through(first.corners(own), second.corners(other)).has_value();
    });
    return is_cut;
}

/// How much of an inner surface is under the wall, and how much outside it.
struct SideAreas {
    float under_m2 = 0;
    float outside_m2 = 0;
    bool is_anchored = false;

    bool is_mostly_outside() const { return outside_m2 > under_m2; }
};

std::vector<SideAreas> sides_of_triangles(const Surface& inner, const Cover& cover) {
    // The fringe says little, but a place that is only fringe needs an order too.
    constexpr float fringe_weight = 0.01F;
    std::vector<SideAreas> sides(inner.wall_size);
    for (std::uint32_t triangle = 0; triangle < inner.wall_size; ++triangle) {
        for (std::uint32_t tile = inner.tile_starts[triangle]; tile < inner.tile_starts[triangle + 1]; ++tile) {
            const Anchor& anchor = cover.anchors[tile];
            if (!anchor) continue;
            sides[triangle].is_anchored = true;
            (anchor.spot.distance_m < 0 ? sides[triangle].outside_m2 : sides[triangle].under_m2) +=
                (anchor.is_fringe ? fringe_weight : 1) * area_of(inner.rest_wall().corners(triangle)) *
                to_polygon(inner.tiles[tile]).share();
        }
    }
    return sides;
}

/// Drops the anchors of each place where the inner part is outside for more than `most_outside` times the area for
/// which it is under. A place goes on across a crossing, but ends where a collar folds over an edge.
void keep_places_under(std::span<const Surface> surfaces, Cover& cover, float most_outside) {
    if (cover.anchors.empty()) return;
    const Surface& inner = surfaces[cover.inner];
    std::vector<SideAreas> sides = sides_of_triangles(inner, cover);
    const std::vector<bool> is_cut = find_cut_triangles(inner.rest_wall(), surfaces[cover.outer].rest_wall());
    DisjointSets places(inner.wall_size);
    for (std::uint32_t triangle = 0; triangle < inner.wall_size; ++triangle) {
        for (const std::uint32_t next : inner.neighbours[triangle]) {
            if (next == no_triangle) continue;
            const bool is_alike = sides[triangle].is_anchored && sides[next].is_anchored &&
                                  sides[triangle].is_mostly_outside() == sides[next].is_mostly_outside();
            const bool is_across = is_cut[triangle] && (is_cut[next] || sides[next].is_anchored);
            if (is_alike || is_across) places.unite(triangle, next);
        }
    }
    for (std::uint32_t triangle = 0; triangle < inner.wall_size; ++triangle) {
        const std::uint32_t place = places.find(triangle);
        if (place == triangle) continue;
        sides[place].under_m2 += sides[triangle].under_m2;
        sides[place].outside_m2 += sides[triangle].outside_m2;
    }
    for (std::uint32_t triangle = 0; triangle < inner.wall_size; ++triangle) {
        const SideAreas& place = sides[places.find(triangle)];
        if (place.outside_m2 <= most_outside * place.under_m2) continue;
        std::fill(cover.anchors.begin() + inner.tile_starts[triangle],
                  cover.anchors.begin() + inner.tile_starts[triangle + 1], Anchor{});
    }
    sum_areas(inner, cover);
}

}  // namespace

bool is_order_declared(const Part& a, const Part& b) {
    return a.declared.layer && b.declared.layer && a.declared.layer != b.declared.layer;
}

std::vector<Cover> covers_in_order(const Character& character, std::span<const Surface> surfaces, PartIndex earlier,
                                   PartIndex later) {
    std::vector<Cover> covers;
    if (is_order_declared(character.parts[earlier], character.parts[later])) {
        if (character.parts[earlier].declared.layer > character.parts[later].declared.layer) std::swap(earlier, later);
        covers.push_back(find_cover(surfaces, earlier, later));
        return covers;
    }
    // Where neither is clearly outside, the order given holds.
    constexpr float clear_majority = 1.2F;
    keep_places_under(surfaces, covers.emplace_back(find_cover(surfaces, earlier, later)), clear_majority);
    keep_places_under(surfaces, covers.emplace_back(find_cover(surfaces, later, earlier)), 1 / clear_majority);
    return covers;
}

}  // namespace fitgate
