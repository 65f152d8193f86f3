#pragma once

#include "qa/analysis/patches/posed_cover.h"

namespace fitgate {

/// Whether a patch fails by so much that nothing in its middle can change a verdict.
using FailsPlainly = std::function<bool(const Patch&)>;

/// What the search of one cover found in one frame, triangle by triangle, for the frames beside it.
struct Look {
    /// Takes the cut cells out of `found`.
    Look(Frame& frame, const PosedCover& posed, CoverPatches& found, const FailsPlainly& fails_plainly);

    enum class State : std::uint8_t {
        clear,
        hidden,   ///< Some of it is outside, and all of that is shut in a crease.
        settled,  ///< It is uncut and in plain view, in the middle of a patch that fails plainly.
        live,     ///< It is in or near a patch, or has no answer that would last.
    };
    std::vector<State> states;  ///< Per sentinel.

    /// A triangle that has cells.
    struct Outside {
        std::uint32_t sentinel = 0;
        float cut_share = 0;
        bool is_seen = false;
        float hidden_m2 = 0;
        std::uint32_t blocker = no_triangle;  ///< Of its last hidden cell.
        float to_blocker_m = 0;
        std::uint32_t failure = 0;  ///< If it is settled.
    };
    std::vector<Outside> outside;
    std::vector<std::uint32_t> outside_of;  ///< Per sentinel; empty if `outside` is.
    std::vector<Cell> cut;
    std::size_t cell_count = 0;
    bool has_patches = false;

    /// A patch that fails plainly.
    struct Failure {
        float depth_m;
        Spot deepest;  ///< On the inner part.
        std::uint32_t tile;
    };
    std::vector<Failure> failures;

    const Outside& at(std::uint32_t sentinel) const { return outside[outside_of[sentinel]]; }

private:
    void note_hidden(Frame& frame, const PosedCover& posed, std::span<const HiddenCell> hidden);
    void settle(const PosedCover& posed, const Patch& patch);
};

/// From the middle of an inner triangle to a numbered one.
float distance_to_blocker(Frame& frame, const PosedCover& posed, std::uint32_t triangle, std::uint32_t blocker);

/// Calls `visit(sentinel)` for a triangle and for those up to `rings` edges away, some of them more than once.
template <class Visit>
void for_each_around(const PosedCover& posed, std::uint32_t triangle, int rings, const Visit& visit,
                     std::uint32_t came_from = no_triangle) {
    if (const std::uint32_t sentinel = posed.cover.sentinel_of[triangle]; sentinel != no_triangle) visit(sentinel);
    if (rings == 0) return;
    for (const std::uint32_t next : posed.inner_surface.neighbours[triangle]) {
        if (next != no_triangle && next != came_from) for_each_around(posed, next, rings - 1, visit, triangle);
    }
}

}  // namespace fitgate
