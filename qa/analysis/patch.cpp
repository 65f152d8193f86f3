#include "qa/analysis/patch.h"

#include <algorithm>
#include <utility>

#include "qa/analysis/contact.h"
#include "qa/analysis/patch_class.h"
#include "qa/analysis/patch_depth.h"
#include "qa/analysis/visible_cells.h"
#include "qa/geometry/point_grid.h"

namespace fitgate {
namespace {

/// Cells that share a corner are connected, across seams of the mesh too.
FITGATE_HOT_LOOP std::vector<Patch> connect_cells(const PosedCover& posed, std::span<const Cell> cells) {
    if (cells.empty()) return {};
    const float same_corner_m = 1e-4F * posed.inner_surface.tolerances.size;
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

void measure_patch(const Fitting& fitting, Patch& patch) {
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
        fitting.add_bone_weights(patch.cover->inner, cell.triangle, cell.outline.middle(),
                                 std::exchange(unassigned_m2, 0.0F), bone_weights);
    }
    patch.bone = heaviest_bone(bone_weights);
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

std::string_view to_string(PatchClass shown) {
    constexpr std::array<std::string_view, patch_class_count> names{
        "island", "bite", "buried", "stump", "tuck", "opening", "overlap", "stud", "hair", "adrift", "unseen"};
    return names[static_cast<std::size_t>(shown)];
}

void add_patches(Frame& frame, const Cover& cover, Search search, Showings& showings) {
    if (cover.anchors.empty()) return;
    const PosedCover posed(frame, cover);
    std::vector<Cell> outside = find_outside_cells(frame, posed, search);
    showings.area_m2[static_cast<std::size_t>(PatchClass::unseen)] += drop_hidden_cells(frame, posed, outside);
    trim_at_edges(frame, posed, outside);
    for (Patch& patch : connect_cells(posed, outside)) {
        measure_patch(frame.fitting(), patch);
        patch.shown = classify_patch(frame, posed, patch);
        showings.area_m2[static_cast<std::size_t>(patch.shown)] += patch.area_m2;
        const bool is_reported = patch.shown <= PatchClass::tuck;
        if (is_reported) find_deepest_point(posed, patch);
        (is_reported ? showings.patches : showings.set_aside).push_back(std::move(patch));
    }
}

Showings find_showings(Frame& frame, Search search) {
    Showings showings;
    for (const Cover& cover : frame.fitting().covers) {
        if (!is_examined(frame.fitting(), cover)) continue;
        add_patches(frame, cover, search, showings);
        if (frame.fitting().policies[cover.inner].kind != Kind::skin || frame.is_at_rest()) continue;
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
