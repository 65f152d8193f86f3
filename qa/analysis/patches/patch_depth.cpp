#include "qa/analysis/patches/patch_depth.h"

#include <algorithm>

namespace fitgate {
namespace {

class DepthSearch {
public:
    DepthSearch(const PosedCover& posed, Patch& patch) : posed_(posed), patch_(patch) { patch.depth_m = -1; }

    /// Returns the depth there, or less than the best so far if it cannot beat that.
    float probe(const Cell& cell, const Vec2& place) {
        const Vec3 point = point_on(posed_.inner.corners(cell.triangle), place);
        const Corners under = posed_.wall.corners(cell.wall.triangle);
        const float at_most_m = (point_on(under, nearest_place(under, point)) - point).norm();
        if (at_most_m <= patch_.depth_m) return at_most_m;
        const float depth_m = posed_.distance_to_wall(point, cell.tile, at_most_m);
        if (depth_m > patch_.depth_m) {
            patch_.depth_m = depth_m;
            patch_.deepest_m = point;
            patch_.deepest = {cell.triangle, place};
            patch_.deepest_tile = cell.tile;
            best_cell_ = &cell;
            best_place_ = place;
        }
        return depth_m;
    }

    /// The deepest point of a dent lies over a vertex of the wall, which may be anywhere in the cell.
    void climb() {
        constexpr int rounds = 4;
        const Cell& cell = *best_cell_;
        float step = 0.5F;
        for (int round = 0; round < rounds; ++round) {
            const Vec2 from = best_place_;
            for (const Vec2& corner : cell.outline.places()) {
                if (corner != from) probe(cell, from + step * (corner - from));
            }
            if (best_place_ == from) step /= 2;
        }
    }

private:
    const PosedCover& posed_;
    Patch& patch_;
    const Cell* best_cell_ = nullptr;
    Vec2 best_place_ = Vec2::Zero();
};

}  // namespace

FITGATE_HOT_LOOP void find_deepest_point(const PosedCover& posed, Patch& patch) {
    // A cell's distance along its normal bounds the depth of its middle, so most middles need no search.
    std::vector<std::pair<float, const Cell*>> ranked;
    ranked.reserve(patch.cells.size());
    for (const Cell& cell : patch.cells) ranked.emplace_back(cell.wall.distance_m, &cell);
    const auto is_lower = [](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first : a.second > b.second;
    };
    std::make_heap(ranked.begin(), ranked.end(), is_lower);

    DepthSearch search(posed, patch);
    // Under this a patch only warns at the default limits, and a misfit has hundreds.
    const float speck_m2 = 2.5e-5F * posed.inner_surface.tolerances.size * posed.inner_surface.tolerances.size;
    const std::size_t finalist_count = patch.area_m2 > speck_m2 ? 6 : 1;
    std::vector<std::pair<float, const Cell*>> probed;
    while (!ranked.empty() && (ranked.front().first > patch.depth_m || probed.size() < finalist_count)) {
        const Cell* cell = ranked.front().second;
        probed.emplace_back(search.probe(*cell, cell->outline.middle()), cell);
        std::pop_heap(ranked.begin(), ranked.end(), is_lower);
        ranked.pop_back();
    }
    std::sort(probed.rbegin(), probed.rend(), is_lower);
    for (const auto& [depth_m, cell] : std::span(probed).first(std::min(probed.size(), finalist_count))) {
        for (const Vec2& corner : cell->outline.places()) search.probe(*cell, corner);
    }

    if (patch.area_m2 > speck_m2) search.climb();
}

}  // namespace fitgate
