#include <algorithm>
#include <utility>

#include "qa/analysis/patches/wall_cuts.h"

namespace fitgate {
namespace {

/// A smallish triangle that is covered all over needs no tiles. Returns the one that stands for all of them.
std::optional<std::uint32_t> tile_for_whole(std::span<const Anchor> anchors, float area_m2, float size) {
    constexpr std::size_t most_tiles = 6;
    const float largest_m2 = 7e-4F * size * size;
    if (anchors.size() > most_tiles || area_m2 > largest_m2) return std::nullopt;
    std::uint32_t chosen = 0;
    for (std::uint32_t tile = 0; tile < anchors.size(); ++tile) {
        if (!anchors[tile].covers()) return std::nullopt;
        if (anchors[tile].is_by_edge) chosen = tile;
    }
    return chosen;
}

bool may_enter(const Cut& cut, const Tile& tile) {
    return (cut.from.cwiseMin(cut.to).array() <= tile[0].cwiseMax(tile[1]).cwiseMax(tile[2]).array()).all() &&
           (cut.from.cwiseMax(cut.to).array() >= tile[0].cwiseMin(tile[1]).cwiseMin(tile[2]).array()).all();
}

}  // namespace

/// Cuts each inner triangle where the wall passes through it, so that one test settles each piece.
class PosedCover::CellSearch {
public:
    CellSearch(const PosedCover& posed, Search search)
        : posed_(posed),
          cover_(posed.cover),
          search_(search),
          is_done_(posed.cover.sentinels.size(), 0),
          is_suspect_(is_done_.size(), search == Search::exhaustive ? 1 : 0) {}

    void skip(const Skipped& skipped) {
        if (skipped.is_skipped.empty()) return;
        is_done_ = skipped.is_skipped;
        for (const std::uint32_t triangle : skipped.outside) suspect_neighbours(triangle);
    }

    std::vector<Cell> run() {
        if (search_ == Search::quick)
            view_.emplace(cover_.neighbourhoods, posed_.inner.points_m, posed_.wall.points_m, is_done_);
        const WallCuts cuts(posed_, view_ ? &*view_ : nullptr, is_done_);
        while (next_ < is_done_.size()) {
            const std::uint32_t sentinel = next_++;
            const bool is_suspect = is_suspect_[sentinel] != 0;
            if (is_done_[sentinel] != 0 || (!is_suspect && view_->outlook(sentinel) == Outlook::clear)) continue;
            examine(cuts, sentinel, is_suspect);
            while (!pending_.empty()) {
                const std::uint32_t beside_patch = pending_.back();
                pending_.pop_back();
                if (is_done_[beside_patch] == 0) examine(cuts, beside_patch, true);
            }
        }
        return std::move(cells_);
    }

private:
    using Outlook = Neighbourhoods::Outlook;

    void suspect_neighbours(std::uint32_t triangle) {
        for (const std::uint32_t neighbour : posed_.inner_surface.neighbours[triangle]) {
            const std::uint32_t sentinel = neighbour == no_triangle ? no_triangle : cover_.sentinel_of[neighbour];
            if (sentinel == no_triangle) continue;
            // One that is still to come waits its turn, which keeps the lists streaming through the cache.
            is_suspect_[sentinel] = 1;
            if (sentinel < next_ && is_done_[sentinel] == 0) pending_.push_back(sentinel);
        }
    }

    FITGATE_HOT_LOOP void examine(const WallCuts& cuts, std::uint32_t sentinel, bool is_suspect) {
        const auto [triangle, lowest_tile] = cover_.sentinels[sentinel];
        const Corners corners = posed_.inner.corners(triangle);
        cuts.list(sentinel, cuts_);
        if (cuts_.empty() && !is_suspect && !has_risen(corners, lowest_tile)) return;

        is_done_[sentinel] = 1;
        sentinel_ = sentinel;
        nearby_.clear();
        const std::size_t known_cells = cells_.size();
        add_outside_cells(triangle, corners);
        if (cells_.size() > known_cells) suspect_neighbours(triangle);
    }

    /// A part can be outside without crossing anything: a garment that is wholly sunk, or has flown off.
    bool has_risen(const Corners& corners, std::uint32_t tile) const {
        if (cover_.anchors[tile].is_fringe && cover_.anchors[tile].spot.distance_m >= 0) return false;
        const Corners over = posed_.wall.corners(cover_.anchors[tile].spot.triangle);
        return area_vector(over).dot(point_on(corners, middle_of(posed_.inner_surface.tiles[tile])) - over[0]) > 0;
    }

    /// Walks over the wall from where the last line met it to where this one does. That settles most cells at once.
    /// A walk that ends under the point may miss more cloth over it, which `visible_cells` then finds.
    std::optional<Spot> walk_to_wall(const Vec3& point, const Vec3& normal, std::uint32_t tile) {
        constexpr int most_steps = 10;
        const Anchor& anchor = cover_.anchors[tile];
        const float to_anchor_m = (posed_.wall.point(anchor.spot) - point).norm();
        const bool last_is_nearer = last_hit_ != no_triangle && (last_hit_m_ - point).norm() < to_anchor_m;
        std::uint32_t triangle = last_is_nearer ? last_hit_ : anchor.spot.triangle;
        for (int step = 0; step < most_steps && triangle != no_triangle; ++step) {
            const LineHit hit = hit_plane(posed_.wall.lane_corners(triangle), to_lanes(point), to_lanes(normal));
            if (!(hit.facing > 0)) break;
            const float first_weight = 1 - hit.place.sum();
            if (std::min(first_weight, hit.place.minCoeff()) < 0) {
                const int edge = first_weight < hit.place.minCoeff() ? 1 : hit.place.x() < hit.place.y() ? 2 : 0;
                triangle = posed_.outer_surface.neighbours[triangle][edge];
                continue;
            }
            const Spot spot{triangle, hit.place, -hit.distance};
            const bool is_in_reach =
                std::abs(hit.distance) <= posed_.outer_surface.tolerances.line_reach_m(to_anchor_m);
            if (!is_in_reach || !posed_.is_own_stretch(spot, anchor.spot) || !posed_.can_lie_under(triangle, anchor))
                break;
            last_hit_m_ = point + hit.distance * normal;
            last_hit_ = triangle;
            return hit.distance > -coincident_m ? Spot{} : spot;
        }
        return std::nullopt;
    }

    Spot wall_under(const Vec3& point, const Vec3& normal, std::uint32_t tile) {
        if (search_ == Search::quick) {
            if (const std::optional<Spot> settled = walk_to_wall(point, normal, tile)) return *settled;
        }
        if (!view_ || view_->outlook(sentinel_) == Outlook::unknown) return posed_.wall_under(point, normal, tile);
        if (nearby_.empty()) view_->list(sentinel_, nearby_);
        return posed_.wall_under(point, normal, tile, nearby_);
    }

    void add_outside_cells(std::uint32_t triangle, const Corners& corners) {
        const Surface& surface = posed_.inner_surface;
        const float size = surface.tolerances.size;
        const float smallest_cell_m2 = 1e-7F * size * size;
        const float area_m2 = area_of(corners);
        const Vec3 normal = area_vector(corners) / (2 * area_m2);
        const auto try_outline = [&](const Tile& outline, std::uint32_t tile) {
            pieces_.assign(1, to_polygon(outline));
            for (const Cut& cut : cuts_) {
                if (may_enter(cut, outline)) split_pieces(pieces_, cut);
            }
            for (const Polygon& piece : pieces_) {
                const float piece_m2 = area_m2 * piece.share();
                if (!(piece_m2 >= smallest_cell_m2)) continue;
                const Vec3 middle = point_on(corners, piece.middle());
                if (const Spot under = wall_under(middle, normal, tile))
                    cells_.push_back({triangle, tile, piece, under, {middle, normal}, piece_m2});
            }
        };
        const std::uint32_t first_tile = surface.tile_starts[triangle];
        const std::uint32_t end_tile = surface.tile_starts[triangle + 1];
        const std::optional<std::uint32_t> sole =
            tile_for_whole({&cover_.anchors[first_tile], end_tile - first_tile}, area_m2, size);
        for (std::uint32_t tile = first_tile + sole.value_or(0); tile < (sole ? first_tile + *sole + 1 : end_tile);
             ++tile) {
            if (cover_.anchors[tile]) try_outline(sole ? whole_tile : surface.tiles[tile], tile);
        }
    }

    const PosedCover& posed_;
    const Cover& cover_;
    Search search_;
    std::vector<std::uint8_t> is_done_;
    std::vector<std::uint8_t> is_suspect_;
    std::optional<Neighbourhoods::View> view_;
    std::uint32_t next_ = 0;
    std::vector<std::uint32_t> pending_;
    std::vector<Cell> cells_;
    // The rest describe the triangle in hand.
    std::uint32_t sentinel_ = 0;
    std::vector<std::uint32_t> nearby_;
    Vec3 last_hit_m_ = Vec3::Zero();
    std::uint32_t last_hit_ = no_triangle;
    std::vector<Cut> cuts_;
    std::vector<Polygon> pieces_;
};

std::vector<Cell> PosedCover::outside_cells(Search search, const Skipped& skipped) const {
    CellSearch cells(*this, search);
    cells.skip(skipped);
    return cells.run();
}

}  // namespace fitgate
