#include "qa/analysis/patch.h"

#include <algorithm>
#include <utility>

#include "qa/analysis/contact.h"
#include "qa/analysis/patch_depth.h"
#include "qa/analysis/visible_cells.h"
#include "qa/geometry/point_grid.h"

namespace fitgate {
namespace {

/// Cells that share a corner are connected, across seams of the mesh too.
FITGATE_HOT_LOOP std::vector<Patch> connect_cells(const PosedCover& posed, std::span<const Cell> cells) {
    if (cells.empty()) return {};
    constexpr float same_corner_m = 1e-4F;
    std::size_t corner_count = 0;
    for (const Cell& cell : cells) corner_count += cell.outline.size;
    PointGrid grid(corner_count, same_corner_m);
    DisjointSets sets(cells.size());
    // Half the corners are vertices of the mesh, and each of those needs looking up only once.
    std::vector<std::uint32_t> cell_at_vertex(posed.inner.points_m.size(), no_triangle);
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
        const Triangle& vertices = posed.inner.triangles[cells[i].triangle];
        for (const Vec2& place : cells[i].outline.places()) {
            const bool is_vertex = place.squaredNorm() == place.sum() && place.prod() == 0;
            std::uint32_t unknown = no_triangle;
            std::uint32_t& met =
                is_vertex ? cell_at_vertex[vertices[static_cast<int>(place.x() + 2 * place.y())]] : unknown;
            if (met == no_triangle) met = grid.find_or_add(point_on(posed.inner.corners(cells[i].triangle), place), i);
            sets.unite(i, met);
        }
    }
    std::vector<std::uint32_t> sizes(cells.size(), 0);
    for (std::uint32_t i = 0; i < cells.size(); ++i) ++sizes[sets.find(i)];
    std::vector<Patch> patches;
    std::vector<std::size_t> patch_of(cells.size());
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
        const std::uint32_t first = sets.find(i);
        patch_of[i] = first == i ? patches.size() : patch_of[first];
        if (first == i) patches.emplace_back(Patch{&posed.cover}).cells.reserve(sizes[i]);
        patches[patch_of[i]].cells.push_back(cells[i]);
    }
    return patches;
}

FITGATE_HOT_LOOP bool lies_along_edge(const Patch& patch, const Shape& inner, const Shape& edges) {
    Spot last_edge;
    const auto is_near_edge = [&](const Vec3& point) {
        if (last_edge && (edges.point(last_edge) - point).norm() <= tuck_width_m) return true;
        last_edge = edges.nearest(point, tuck_width_m);
        return static_cast<bool>(last_edge);
    };
    return is_near_edge(patch.deepest_m) && std::all_of(patch.cells.begin(), patch.cells.end(), [&](const Cell& cell) {
               const Corners corners = inner.corners(cell.triangle);
               const std::span<const Vec2> places = cell.outline.places();
               return std::all_of(places.begin(), places.end(),
                                  [&](const Vec2& place) { return is_near_edge(point_on(corners, place)); });
           });
}

/// A narrow band that is all under the skin is within reach of its edges everywhere, and still no tuck.
bool is_buried(const Fitting& fitting, PartIndex garment) {
    constexpr float nearly_all = 0.95F;
    float area_m2 = 0;
    float sunk_area_m2 = 0;
    for (const Cover& cover : fitting.covers) {
        if (cover.outer != garment) continue;
        area_m2 += cover.area_m2;
        sunk_area_m2 += cover.sunk_area_m2;
    }
    return sunk_area_m2 > nearly_all * area_m2;
}

/// What has come through a wall meets it somewhere. A small area that is far from the wall all over has only come
/// to lie beside some other stretch of it, as a sleeve does beside a waistcoat.
bool is_adrift(const Patch& patch) {
    constexpr float at_the_wall_m = 0.015F;
    constexpr float plainly_out_m2 = 0.02F;
    float area_m2 = 0;
    for (const Cell& cell : patch.cells) {
        const Anchor& anchor = patch.cover->anchors[cell.tile];
        const float sunk_m = anchor.covers() ? std::max(-anchor.spot.distance_m, 0.0F) : 0;
        if (cell.wall.distance_m < at_the_wall_m + 2 * sunk_m) return false;
        area_m2 += cell.area_m2;
    }
    return area_m2 < std::min(plainly_out_m2, patch.cover->area_m2 / 4);
}

/// One lucky ray can thread the gap between skin and cloth from an armpit to a hem, where no camera ever would.
bool is_only_glimpsed(const Blockers& blockers, const Patch& patch) {
    constexpr std::size_t most_cells = 6;
    if (patch.cells.size() > 2 * most_cells) return false;
    std::vector<const Cell*> cells;
    cells.reserve(patch.cells.size());
    for (const Cell& cell : patch.cells) cells.push_back(&cell);
    std::stable_sort(cells.begin(), cells.end(), [](const Cell* a, const Cell* b) { return a->area_m2 > b->area_m2; });
    cells.resize(std::min(cells.size(), most_cells));
    int clear_directions = 0;
    std::vector<Ray> rays(cells.size());
    for (int index = 0; index < fan_size && clear_directions < 2; ++index) {
        for (std::size_t i = 0; i < cells.size(); ++i) rays[i] = fan_ray(cells[i]->middle, index);
        const std::vector<bool> clear = blockers.escapes(rays);
        if (std::find(clear.begin(), clear.end(), true) != clear.end()) clear_directions += index == 0 ? 2 : 1;
    }
    return clear_directions < 2;
}

void measure_patch(Frame& frame, const PosedCover& posed, Patch& patch) {
    const Fitting& fitting = frame.fitting();
    std::vector<float> bone_weights(fitting.character.skeleton.bones.size(), 0);
    for (const Cell& cell : patch.cells) patch.area_m2 += cell.area_m2;
    float unassigned_m2 = 0;
    for (const Cell& cell : patch.cells) {
        // Weights change slowly, so one look at them serves a run of small cells.
        constexpr float fewest_looks = 8;
        constexpr float most_per_look_m2 = 5e-4F;
        unassigned_m2 += cell.area_m2;
        if (unassigned_m2 < std::min(most_per_look_m2, patch.area_m2 / fewest_looks) && &cell != &patch.cells.back())
            continue;
        fitting.add_bone_weights(posed.cover.inner, cell.triangle, cell.outline.middle(),
                                 std::exchange(unassigned_m2, 0.0F), bone_weights);
    }
    patch.bone = heaviest_bone(bone_weights);
    find_deepest_point(posed, patch);
    patch.is_tuck =
        lies_along_edge(patch, posed.inner, frame.edges(posed.cover.outer)) && !is_buried(fitting, posed.cover.outer);
}

std::vector<Cell> find_outside_cells(Frame& frame, const PosedCover& posed, Search search) {
    if (search == Search::exhaustive) return posed.outside_cells(search);
    const Cover& cover = posed.cover;
    if (!frame.is_shared(cover.inner) || !frame.is_shared(cover.outer))
        return posed.outside_cells(search, frame.steady_cells());
    const auto [known, is_new] = frame.shared_work()->outside_cells.try_emplace({cover.inner, cover.outer});
    if (is_new) known->second = posed.outside_cells(search, frame.steady_cells());
    return known->second;
}

}  // namespace

std::vector<Patch> find_patches(Frame& frame, const Cover& cover, Search search) {
    if (cover.anchors.empty()) return {};
    const PosedCover posed(frame, cover);
    std::vector<Patch> patches =
        connect_cells(posed, visible_cells(frame, posed, find_outside_cells(frame, posed, search)));
    std::erase_if(patches,
                  [&](const Patch& patch) { return is_adrift(patch) || is_only_glimpsed(frame.blockers(), patch); });
    for (Patch& patch : patches) measure_patch(frame, posed, patch);
    return patches;
}

Showings find_showings(Frame& frame, Search search) {
    Showings showings;
    for (const Cover& cover : frame.fitting().covers) {
        if (!is_examined(frame.fitting(), cover)) continue;
        for (Patch& patch : find_patches(frame, cover, search)) showings.patches.push_back(std::move(patch));
        if (!frame.fitting().is_skin(cover.inner) || frame.is_at_rest()) continue;
        if (std::optional<Contact> contact = find_contact(frame, cover.inner, cover.outer))
            showings.contacts.push_back(std::move(*contact));
    }
    return showings;
}

std::vector<Corners> patch_triangles(Frame& frame, const Patch& patch) {
    const Shape inner{frame.points(patch.cover->inner), frame.fitting().surfaces[patch.cover->inner].wall()};
    std::vector<Corners> triangles;
    for (const Cell& cell : patch.cells) {
        const Corners corners = inner.corners(cell.triangle);
        const std::span<const Vec2> places = cell.outline.places();
        for (std::size_t i = 2; i < places.size(); ++i) {
            triangles.push_back(
                {point_on(corners, places[0]), point_on(corners, places[i - 1]), point_on(corners, places[i])});
        }
    }
    return triangles;
}

std::vector<std::uint32_t> inner_triangles(const Patch& patch) {
    std::vector<std::uint32_t> triangles;
    for (const Cell& cell : patch.cells) {
        if (triangles.empty() || triangles.back() != cell.triangle) triangles.push_back(cell.triangle);
    }
    return triangles;
}

}  // namespace fitgate
