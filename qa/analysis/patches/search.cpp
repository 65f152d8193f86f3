#include "qa/analysis/patches/search.h"

#include <algorithm>
#include <utility>

#include "qa/analysis/patches/contact.h"
#include "qa/analysis/patches/patch_class.h"
#include "qa/analysis/patches/patch_depth.h"
#include "qa/analysis/patches/visible_cells.h"
#include "qa/geometry/point_grid.h"
#include "qa/model/gather.h"

namespace fitgate {
namespace {

/// Which cells share rays, and which weights are sampled, must not depend on how the search came upon the cells.
void sort_by_triangle(std::vector<Cell>& cells) {
    if (std::ranges::is_sorted(cells, {}, &Cell::triangle)) return;
    std::vector<std::uint32_t> order(cells.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return cells[i].triangle; });
    cells = gather(cells, order);
}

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

void add_patches(Frame& frame, const Cover& cover, const CoverSearch& search, FramePatches& found) {
    if (cover.anchors.empty()) return;
    CoverPatches of_cover = search(frame, PosedCover(frame, cover));
    for (const HiddenCell& cell : of_cover.hidden)
        found.area_m2[static_cast<std::size_t>(PatchClass::unseen)] += cell.area_m2;
    for (Patch& patch : of_cover.patches) {
        found.area_m2[static_cast<std::size_t>(patch.shown)] += patch.area_m2;
        (patch.is_reported() ? found.reported : found.set_aside).push_back(std::move(patch));
    }
}

}  // namespace

CoverPatches patches_of_cells(Frame& frame, const PosedCover& posed, std::vector<Cell> outside) {
    sort_by_triangle(outside);
    CoverPatches found;
    found.cut = outside;
    found.outside_triangles = triangles_of(outside);
    found.hidden = take_hidden_cells(frame, posed, outside);
    trim_at_edges(frame, posed, outside);
    found.patches = connect_cells(posed, outside);
    for (Patch& patch : found.patches) {
        measure_patch(frame.fitting(), patch);
        patch.shown = classify_patch(frame, posed, patch);
        if (patch.is_reported()) find_deepest_point(posed, patch);
    }
    return found;
}

CoverPatches search_quickly(Frame& frame, const PosedCover& posed) {
    return patches_of_cells(frame, posed, posed.outside_cells(Search::quick));
}

FramePatches find_patches(Frame& frame, const CoverSearch& search) {
    FramePatches found;
    for (const Cover& cover : frame.fitting().covers) {
        if (!is_examined(frame.fitting(), cover)) continue;
        add_patches(frame, cover, search, found);
        if (frame.fitting().policies[cover.inner].kind != Kind::skin || frame.is_at_rest()) continue;
        if (std::optional<Contact> contact = find_contact(frame, cover.inner, cover.outer))
            found.contacts.push_back(std::move(*contact));
    }
    return found;
}

std::vector<Patch> find_culled_patches(Frame& frame, const CoverSearch& search) {
    FramePatches found;
    for (const Cover& cover : frame.fitting().covers) {
        // Only the garment that culls the skin has promised to enclose it.
        if (!frame.fitting().is_drawn(cover.inner) && frame.fitting().claims(cover.outer, cover.inner))
            add_patches(frame, cover, search, found);
    }
    return std::move(found.reported);
}

}  // namespace fitgate
