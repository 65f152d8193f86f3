#include "qa/analysis/reuse/look.h"

#include <algorithm>
#include <utility>

namespace fitgate {

float distance_to_blocker(Frame& frame, const PosedCover& posed, std::uint32_t triangle, std::uint32_t blocker) {
    const auto [part, own] = frame.fitting().numbered_triangle(blocker);
    const Corners over = corners_of(frame.points(part), frame.fitting().surfaces[part].triangles[own]);
    const Vec3 middle = centre_of(posed.inner.corners(triangle));
    return (point_on(over, nearest_place(over, middle)) - middle).norm();
}

Look::Look(Frame& frame, const PosedCover& posed, CoverPatches& found, const FailsPlainly& fails_plainly)
    : states(posed.cover.sentinels.size(), State::clear),
      cut(std::move(found.cut)),
      cell_count(found.hidden.size()),
      has_patches(!found.patches.empty()) {
    if (found.outside_triangles.empty()) return;
    outside_of.assign(states.size(), no_triangle);
    for (const std::uint32_t triangle : found.outside_triangles) {
        const std::uint32_t sentinel = posed.cover.sentinel_of[triangle];
        if (std::exchange(states[sentinel], State::live) == State::live) continue;
        outside_of[sentinel] = static_cast<std::uint32_t>(outside.size());
        outside.push_back({sentinel});
    }
    for (const Cell& cell : cut)
        outside[outside_of[posed.cover.sentinel_of[cell.triangle]]].cut_share += cell.outline.share();

    note_hidden(frame, posed, found.hidden);
    std::vector<const Patch*> plain;
    for (const Patch& patch : found.patches) {
        cell_count += patch.cells.size();
        const bool is_plain = fails_plainly(patch);
        if (is_plain) plain.push_back(&patch);
        for (const Cell& cell : patch.cells) outside[outside_of[posed.cover.sentinel_of[cell.triangle]]].is_seen = true;
        // Patches spread, so the triangles around them are searched as well.
        for (const std::uint32_t triangle : triangles_of(patch.cells))
            for_each_around(posed, triangle, is_plain ? 1 : 2,
                            [&](std::uint32_t sentinel) { states[sentinel] = State::live; });
    }
    for (const Patch* patch : plain) settle(posed, *patch);
}

void Look::note_hidden(Frame& frame, const PosedCover& posed, std::span<const HiddenCell> hidden) {
    std::vector<bool> may_open(outside.size(), false);
    for (const HiddenCell& cell : hidden) {
        const std::uint32_t index = outside_of[posed.cover.sentinel_of[cell.triangle]];
        outside[index].hidden_m2 += cell.area_m2;
        outside[index].blocker = cell.blocker;
        if (!cell.is_enclosed) may_open[index] = true;
    }
    for (std::size_t i = 0; i < outside.size(); ++i) {
        Outside& own = outside[i];
        const std::uint32_t triangle = posed.cover.sentinels[own.sentinel].triangle;
        if (own.hidden_m2 == 0 || may_open[i]) {
            for_each_around(posed, triangle, 1, [&](std::uint32_t sentinel) {
                if (states[sentinel] == State::clear) states[sentinel] = State::live;
            });
            continue;
        }
        states[own.sentinel] = State::hidden;
        own.to_blocker_m = distance_to_blocker(frame, posed, triangle, own.blocker);
    }
}

void Look::settle(const PosedCover& posed, const Patch& patch) {
    const float lowest_m = 0.002F * posed.inner_surface.tolerances.size;
    std::vector<float> plain_shares(outside.size(), 0);
    for (const Cell& cell : patch.cells) {
        if (cell.blocker == no_triangle && cell.wall.distance_m > lowest_m &&
            !posed.cover.anchors[cell.tile].is_by_edge)
            plain_shares[outside_of[posed.cover.sentinel_of[cell.triangle]]] += cell.outline.share();
    }
    for (const Cell& cell : patch.cells) {
        bool is_in_the_middle = true;
        for_each_around(posed, cell.triangle, 1, [&](std::uint32_t sentinel) {
            constexpr float whole = 0.9999F;
            is_in_the_middle &= outside_of[sentinel] != no_triangle && plain_shares[outside_of[sentinel]] > whole;
        });
        if (!is_in_the_middle) continue;
        const std::uint32_t sentinel = posed.cover.sentinel_of[cell.triangle];
        states[sentinel] = State::settled;
        outside[outside_of[sentinel]].failure = static_cast<std::uint32_t>(failures.size());
    }
    failures.push_back({patch.depth_m, patch.deepest, patch.deepest_tile});
}

}  // namespace fitgate
