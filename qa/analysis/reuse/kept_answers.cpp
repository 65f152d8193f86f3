#include "qa/analysis/reuse/kept_answers.h"

#include <algorithm>
#include <cmath>

#include "qa/analysis/patches/search.h"
#include "qa/analysis/patches/visible_cells.h"

namespace fitgate {
namespace {

class KeptAnswers {
public:
    KeptAnswers(Frame& frame, const PosedCover& posed, const Flanks& flanks)
        : frame_(frame), posed_(posed), flanks_(flanks), size_(posed.inner_surface.tolerances.size) {
        const std::vector<Pace> paces = flanks.hinges.paces(flanks.detour);
        keep_clear(paces);
        keep_outside(paces);
    }

    CoverPatches search(const CellFinder& find_cells) {
        skipped_.outside.clear();
        for (const Look::Outside& outside : flanks_.before.outside) {
            if (is_kept(outside.sentinel)) skipped_.outside.push_back(triangle_of(outside));
        }
        std::vector<Cell> cells = find_cells(skipped_);
        for (std::size_t spread = 0; spread < cells.size();) {
            const Skipped others = withdraw_beside(std::span(cells).subspan(spread));
            spread = cells.size();
            if (!others.outside.empty()) std::ranges::move(find_cells(others), std::back_inserter(cells));
        }
        add_kept_cells(cells);
        CoverPatches found = patches_of_cells(frame_, posed_, std::move(cells));
        add_hidden_cells(found);
        return found;
    }

    /// A patch may have come out of a crease that was taken to be shut. Returns whether any is no longer kept.
    bool withdraw_hidden(std::span<const Patch> patches) {
        bool is_in_doubt = may_share_rays() && !patches.empty();
        for (std::size_t i = 0; i < patches.size() && !is_in_doubt; ++i) {
            for (const Cell& cell : patches[i].cells)
                for_each_around(posed_, cell.triangle, 1,
                                [&](std::uint32_t sentinel) { is_in_doubt |= is_kept_as(Kept::hidden, sentinel); });
        }
        if (!is_in_doubt) return false;
        bool any = false;
        for (const Look::Outside& outside : flanks_.before.outside) {
            if (!is_kept_as(Kept::hidden, outside.sentinel)) continue;
            skipped_.is_skipped[outside.sentinel] = 0;
            any = true;
        }
        return any;
    }

private:
    using State = Look::State;
    using Pace = Hinges::Pace;

    /// What `Skipped` holds for a sentinel; 0 if it is searched.
    enum Kept : std::uint8_t { clear = 1, hidden, outlines, outlines_in_plain_view };

    bool is_kept(std::uint32_t sentinel) const { return skipped_.is_skipped[sentinel] != 0; }
    bool is_kept_as(Kept kept, std::uint32_t sentinel) const { return skipped_.is_skipped[sentinel] == kept; }
    std::uint32_t triangle_of(const Look::Outside& outside) const {
        return posed_.cover.sentinels[outside.sentinel].triangle;
    }

    /// Then a hidden cell can have a say in whether its neighbour is seen.
    bool may_share_rays() const {
        return std::max(flanks_.before.cell_count, flanks_.after.cell_count) > fewest_to_share_rays * 3 / 4;
    }

    FITGATE_HOT_LOOP void keep_clear(std::span<const Pace> paces) {
        const std::span<const State> before = flanks_.before.states;
        const std::span<const State> after = flanks_.after.states;
        const std::span<const std::uint32_t> zone_of = flanks_.hinges.zone_of;
        skipped_.is_skipped.resize(before.size());
        const std::span<std::uint8_t> kept = skipped_.is_skipped;
        for (std::size_t i = 0; i < before.size(); ++i) {
            const Pace pace = paces[zone_of[i]];
            const bool was_clear = before[i] == State::clear && after[i] == State::clear;
            kept[i] = pace == Pace::still || (pace == Pace::calm && was_clear) ? Kept::clear : 0;
        }
        for (const Look* look : {&flanks_.before, &flanks_.after}) {
            for (const Look::Outside& outside : look->outside) kept[outside.sentinel] = 0;
        }
    }

    void keep_outside(std::span<const Pace> paces) {
        if (flanks_.after.outside.empty()) return;
        std::vector<float> depths_m;
        depths_m.reserve(flanks_.before.failures.size());
        for (const Look::Failure& failure : flanks_.before.failures)
            depths_m.push_back(
                posed_.distance_to_wall(posed_.inner.point(failure.deepest), failure.tile, 2 * failure.depth_m));
        const bool keeps_hidden = !may_share_rays() || (!flanks_.before.has_patches && !flanks_.after.has_patches);
        for (const Look::Outside& before : flanks_.before.outside) {
            const std::uint32_t sentinel = before.sentinel;
            const Pace pace = paces[flanks_.hinges.zone_of[sentinel]];
            if (pace == Pace::brisk || flanks_.after.outside_of[sentinel] == no_triangle) continue;
            const Look::Outside& after = flanks_.after.at(sentinel);
            const auto both_are = [&](State state) {
                return flanks_.before.states[sentinel] == state && flanks_.after.states[sentinel] == state;
            };
            std::uint8_t& kept = skipped_.is_skipped[sentinel];
            if (both_are(State::hidden) && keeps_hidden && (is_still_under(before) || is_still_under(after))) {
                kept = Kept::hidden;
            } else if (both_are(State::settled) && !may_be_worst(depths_m[before.failure], before, after)) {
                kept = Kept::outlines_in_plain_view;
            } else if (pace == Pace::still && has_same_outlines(before, after)) {
                kept = Kept::outlines;
            }
        }
    }

    /// Those that are seen are cut again all the same: the class of a patch can hang on the last digits.
    static bool has_same_outlines(const Look::Outside& before, const Look::Outside& after) {
        return !before.is_seen && !after.is_seen &&
               std::abs(after.cut_share - before.cut_share) < 1e-3F * before.cut_share;
    }

    /// Another limb can leave and come back, which no joint of this triangle would tell.
    bool is_still_under(const Look::Outside& outside) const {
        return distance_to_blocker(frame_, posed_, triangle_of(outside), outside.blocker) <=
               outside.to_blocker_m + 0.001F * size_;
    }

    /// Ranks this frame against the two looks, by the depth at the point that was deepest.
    bool may_be_worst(float estimate_m, const Look::Outside& before, const Look::Outside& after) const {
        constexpr float clearly = 1.01F;
        return estimate_m > clearly * std::max(flanks_.before.failures[before.failure].depth_m,
                                               flanks_.after.failures[after.failure].depth_m);
    }

    /// Stops keeping the clear triangles beside these cells, and returns all others.
    Skipped withdraw_beside(std::span<const Cell> cells) {
        Skipped others;
        for (const std::uint32_t triangle : triangles_of(cells)) {
            for_each_around(posed_, triangle, 1, [&](std::uint32_t sentinel) {
                if (!is_kept_as(Kept::clear, sentinel)) return;
                others.is_skipped.resize(skipped_.is_skipped.size(), 1);
                others.is_skipped[sentinel] = skipped_.is_skipped[sentinel] = 0;
                others.outside.push_back(triangle);
            });
        }
        return others;
    }

    FITGATE_HOT_LOOP void add_kept_cells(std::vector<Cell>& cells) const {
        for (const Cell& earlier : flanks_.before.cut) {
            const std::uint8_t kept = skipped_.is_skipped[posed_.cover.sentinel_of[earlier.triangle]];
            if (kept < Kept::outlines) continue;
            Cell& cell = cells.emplace_back(earlier);
            const Corners corners = posed_.inner.corners(cell.triangle);
            const float area_m2 = area_of(corners);
            cell.middle = {point_on(corners, cell.outline.middle()), area_vector(corners) / (2 * area_m2)};
            cell.wall.distance_m = (posed_.wall.point(cell.wall) - cell.middle.origin_m).norm();
            cell.area_m2 = area_m2 * cell.outline.share();
            cell.is_in_plain_view = kept == Kept::outlines_in_plain_view;
        }
    }

    /// One for each triangle, with an area between those of the two looks.
    void add_hidden_cells(CoverPatches& found) const {
        for (const Look::Outside& before : flanks_.before.outside) {
            if (!is_kept_as(Kept::hidden, before.sentinel)) continue;
            const float area_m2 =
                std::lerp(before.hidden_m2, flanks_.after.at(before.sentinel).hidden_m2, flanks_.along);
            found.hidden.push_back({triangle_of(before), area_m2, before.blocker, true});
            found.outside_triangles.push_back(triangle_of(before));
        }
    }

    Frame& frame_;
    const PosedCover& posed_;
    const Flanks& flanks_;
    float size_;
    Skipped skipped_;
};

}  // namespace

CoverPatches search_between(Frame& frame, const PosedCover& posed, const Flanks& flanks, const CellFinder& find_cells) {
    KeptAnswers kept(frame, posed, flanks);
    CoverPatches found = kept.search(find_cells);
    if (kept.withdraw_hidden(found.patches)) found = kept.search(find_cells);
    return found;
}

}  // namespace fitgate
