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
        keep_where_calm();
        std::vector<float> depths_m;
        depths_m.reserve(flanks.before.failures.size());
        for (const Look::Failure& failure : flanks.before.failures)
            depths_m.push_back(
                posed.distance_to_wall(posed.inner.point(failure.deepest), failure.tile, 2 * failure.depth_m));
        const bool keeps_hidden = !may_share_rays() || (!flanks.before.has_patches && !flanks.after.has_patches);
        for (const Look::Outside& before : flanks.before.outside) {
            if (!is_kept(before.sentinel)) continue;
            const Look::Outside& after = flanks.after.at(before.sentinel);
            const bool lasts = flanks.before.states[before.sentinel] == State::hidden
                                   ? keeps_hidden && (is_still_under(before) || is_still_under(after))
                                   : !may_be_worst(depths_m[before.failure], before, after);
            if (!lasts) skipped_.is_skipped[before.sentinel] = 0;
        }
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
        add_settled_cells(cells);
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
                                [&](std::uint32_t sentinel) { is_in_doubt |= is_kept_as(State::hidden, sentinel); });
        }
        if (!is_in_doubt) return false;
        bool any = false;
        for (const Look::Outside& outside : flanks_.before.outside) {
            if (!is_kept_as(State::hidden, outside.sentinel)) continue;
            skipped_.is_skipped[outside.sentinel] = 0;
            any = true;
        }
        return any;
    }

private:
    using State = Look::State;

    bool is_kept(std::uint32_t sentinel) const { return skipped_.is_skipped[sentinel] != 0; }
    bool is_kept_as(State state, std::uint32_t sentinel) const {
        return is_kept(sentinel) && flanks_.before.states[sentinel] == state;
    }
    std::uint32_t triangle_of(const Look::Outside& outside) const {
        return posed_.cover.sentinels[outside.sentinel].triangle;
    }

    /// Then a hidden cell can have a say in whether its neighbour is seen.
    bool may_share_rays() const {
        return std::max(flanks_.before.cell_count, flanks_.after.cell_count) > fewest_to_share_rays * 3 / 4;
    }

    FITGATE_HOT_LOOP void keep_where_calm() {
        const std::vector<std::uint8_t> is_calm = flanks_.hinges.calm_zones(flanks_.detour);
        const std::span<const State> before = flanks_.before.states;
        const std::span<const State> after = flanks_.after.states;
        const std::span<const std::uint32_t> zone_of = flanks_.hinges.zone_of;
        skipped_.is_skipped.resize(before.size());
        const std::span<std::uint8_t> is_kept = skipped_.is_skipped;
        for (std::size_t i = 0; i < before.size(); ++i)
            is_kept[i] = is_calm[zone_of[i]] & static_cast<unsigned>(before[i] == after[i]) &
                         static_cast<unsigned>(before[i] != State::live);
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
                if (!is_kept_as(State::clear, sentinel)) return;
                others.is_skipped.resize(skipped_.is_skipped.size(), 1);
                others.is_skipped[sentinel] = skipped_.is_skipped[sentinel] = 0;
                others.outside.push_back(triangle);
            });
        }
        return others;
    }

    FITGATE_HOT_LOOP void add_settled_cells(std::vector<Cell>& cells) const {
        cells.reserve(cells.size() + flanks_.before.settled_cells.size());
        for (const Cell& earlier : flanks_.before.settled_cells) {
            if (!is_kept(posed_.cover.sentinel_of[earlier.triangle])) continue;
            Cell& cell = cells.emplace_back(earlier);
            const Corners corners = posed_.inner.corners(cell.triangle);
            const float area_m2 = area_of(corners);
            cell.middle = {point_on(corners, cell.outline.middle()), area_vector(corners) / (2 * area_m2)};
            cell.wall.distance_m = (posed_.wall.point(cell.wall) - cell.middle.origin_m).norm();
            cell.area_m2 = area_m2 * cell.outline.share();
            cell.is_in_plain_view = true;
        }
    }

    /// One for each triangle, with an area between those of the two looks.
    void add_hidden_cells(CoverPatches& found) const {
        for (const Look::Outside& before : flanks_.before.outside) {
            if (!is_kept_as(State::hidden, before.sentinel)) continue;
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
