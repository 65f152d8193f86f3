#include "qa/analysis/posed_cover.h"

#include <algorithm>
#include <utility>

namespace fitgate {
namespace {

/// Surfaces nearer than this are one surface, as far as floats can tell.
constexpr float coincident_m = 1e-5F;

/// Whether the back of the wall is the first thing met in several of six directions. A crease that skinning has
/// turned inside out may be the nearest cloth to a leg that is well inside a skirt.
bool is_surrounded(const Vec3& point, const Shape& wall) {
    constexpr float reach_m = 0.6F;
    int backs = 0;
    for (int axis = 0; axis < 3 && backs < 2; ++axis) {
        std::array<float, 2> nearest_m{reach_m, reach_m};
        std::array<bool, 2> is_back{};
        wall.pierce(point, Vec3::Unit(axis), -reach_m, reach_m, [&](const Spot& spot, float facing) {
            const int way = spot.distance_m < 0 ? 0 : 1;
            if (std::abs(spot.distance_m) >= nearest_m[way]) return;
            nearest_m[way] = std::abs(spot.distance_m);
            is_back[way] = facing * spot.distance_m > 0;
        });
        backs += static_cast<int>(std::count(is_back.begin(), is_back.end(), true));
    }
    return backs > 1;
}

/// A smallish triangle that is covered all over needs no tiles. Returns the one that stands for all of them.
std::optional<std::uint32_t> tile_for_whole(std::span<const Anchor> anchors, float area_m2) {
    constexpr std::size_t most_tiles = 6;
    constexpr float largest_m2 = 7e-4F;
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

PosedCover::PosedCover(Frame& frame, const Cover& resting)
    : cover(resting),
      inner_surface(frame.fitting().surfaces[resting.inner]),
      outer_surface(frame.fitting().surfaces[resting.outer]),
      inner{frame.points(resting.inner), inner_surface.wall()},
      wall(frame.wall(resting.outer)) {}

/// Cloth that is much nearer to the anchor than it was at rest has folded over, or belongs to another limb.
bool PosedCover::is_own_stretch(const Spot& spot, const Spot& anchor) const {
    if (spot.triangle == anchor.triangle) return true;
    constexpr float most_shrinkage = 1.5F;
    constexpr float always_own_m = 0.04F;
    const Shape at_rest = outer_surface.rest_wall();
    const float rest_m = (at_rest.point(spot) - at_rest.point(anchor)).norm();
    return rest_m <= always_own_m ||
           rest_m <= always_own_m + most_shrinkage * (wall.point(spot) - wall.point(anchor)).norm();
}

/// What is beside a garment's end is not outside of the turn of its hem.
bool PosedCover::can_lie_under(std::uint32_t wall_triangle, const Anchor& anchor) const {
    return !anchor.is_fringe || outer_surface.lies_along_skin[wall_triangle];
}

template <class Pierce>
Spot PosedCover::wall_under(const Vec3& point, std::uint32_t tile, Pierce pierce) const {
    const Anchor& anchor = cover.anchors[tile];
    const float to_anchor_m = (wall.point(anchor.spot) - point).norm();
    bool is_covered = false;
    Spot under;
    pierce(line_reach_m(to_anchor_m), [&](const Spot& spot, float facing) {
        if (is_covered || facing <= 0 || !is_own_stretch(spot, anchor.spot)) return;
        is_covered = spot.distance_m > -coincident_m;
        if (!can_lie_under(spot.triangle, anchor)) return;
        if (!under || -spot.distance_m < under.distance_m) under = {spot.triangle, spot.place, -spot.distance_m};
    });
    if (is_covered) return {};
    return under || anchor.is_fringe ? under : wall_far_behind(point, anchor.spot, to_anchor_m);
}

/// With no wall on its line, a point has left through an opening, or is far outside, as a knee through a skirt.
EIGEN_DONT_INLINE FITGATE_HOT_LOOP Spot PosedCover::wall_far_behind(const Vec3& point, const Spot& anchor,
                                                                    float to_anchor_m) const {
    const Spot nearest =
        wall.nearest(point, to_anchor_m + coincident_m, [&](const Spot& spot) { return is_own_stretch(spot, anchor); });
    return nearest && nearest.distance_m >= coincident_m && is_squarely_outside(point, wall, nearest, outer_surface) &&
                   (anchor.distance_m < 0 || !is_surrounded(point, wall))
               ? nearest
               : Spot{};
}

EIGEN_DONT_INLINE FITGATE_HOT_LOOP Spot PosedCover::wall_under(const Vec3& point, const Vec3& normal,
                                                               std::uint32_t tile) const {
    return wall_under(point, tile,
                      [&](float reach_m, auto visit) { wall.pierce(point, normal, -reach_m, reach_m, visit); });
}

FITGATE_HOT_LOOP float PosedCover::distance_to_wall(const Vec3& point, std::uint32_t tile, float at_most_m) const {
    return wall
        .nearest(point, at_most_m, [&](const Spot& spot) { return is_own_stretch(spot, cover.anchors[tile].spot); })
        .distance_m;
}

/// Cuts each inner triangle where the wall passes through it, so that one test settles each piece.
class PosedCover::CellSearch {
public:
    CellSearch(const PosedCover& posed, Search search)
        : posed_(posed),
          cover_(posed.cover),
          search_(search),
          is_done_(posed.cover.sentinels.size(), false),
          is_suspect_(is_done_.size(), search == Search::exhaustive) {}

    /// Takes the steady triangles as done, and their cells as found.
    FITGATE_HOT_LOOP void adopt(const SteadyCells::OfCover& steady) {
        if (steady.is_steady.empty()) return;
        is_done_ = steady.is_steady;
        cells_ = steady.cells;
        std::uint32_t triangle = no_triangle;
        for (Cell& cell : cells_) {
            const Corners corners = posed_.inner.corners(cell.triangle);
            cell.middle = {point_on(corners, cell.outline.middle()), area_vector(corners).normalized()};
            if (std::exchange(triangle, cell.triangle) != cell.triangle) suspect_neighbours(cell.triangle);
        }
    }

    std::vector<Cell> run() {
        cells_.reserve(cells_.size() + is_done_.size());
        while (next_ < is_done_.size()) {
            const std::uint32_t sentinel = next_++;
            if (!is_done_[sentinel]) examine(sentinel, is_suspect_[sentinel]);
            while (!pending_.empty()) {
                const std::uint32_t beside_patch = pending_.back();
                pending_.pop_back();
                if (!is_done_[beside_patch]) examine(beside_patch, true);
            }
        }
        return std::move(cells_);
    }

private:
    void suspect_neighbours(std::uint32_t triangle) {
        for (const std::uint32_t neighbour : posed_.inner_surface.neighbours[triangle]) {
            const std::uint32_t sentinel = neighbour == no_triangle ? no_triangle : cover_.sentinel_of[neighbour];
            if (sentinel == no_triangle) continue;
            // One that is still to come waits its turn, which keeps the lists streaming through the cache.
            is_suspect_[sentinel] = true;
            if (sentinel < next_ && !is_done_[sentinel]) pending_.push_back(sentinel);
        }
    }

    FITGATE_HOT_LOOP void examine(std::uint32_t sentinel, bool is_suspect) {
        const auto [triangle, lowest_tile] = cover_.sentinels[sentinel];
        const Corners corners = posed_.inner.corners(triangle);
        using Outlook = Neighbourhoods::Outlook;
        const Outlook outlook = search_ == Search::quick
                                    ? cover_.neighbourhoods.look(sentinel, corners, posed_.wall, view_)
                                    : Outlook::unknown;
        if (outlook == Outlook::clear && !is_suspect) return;
        has_list_ = outlook != Outlook::unknown;
        find_cuts(sentinel, corners);
        if (cuts_.empty() && !is_suspect && !has_risen(corners, lowest_tile)) return;

        is_done_[sentinel] = true;
        sentinel_ = sentinel;
        view_.nearby.clear();
        const std::size_t known_cells = cells_.size();
        add_outside_cells(triangle, corners);
        if (cells_.size() > known_cells) suspect_neighbours(triangle);
    }

    /// In the order of the wall's triangles, however they were found, so that the pieces come out the same.
    void find_cuts(std::uint32_t sentinel, const Corners& corners) {
        blades_.clear();
        if (has_list_) {
            cover_.neighbourhoods.list_blades(sentinel, view_, blades_);
        } else if (search_ == Search::quick) {
            posed_.wall.tree->in_box(Box(corners[0]).extend(corners[1]).extend(corners[2]),
                                     [&](std::uint32_t blade) { blades_.push_back(blade); });
        } else {
            blades_.resize(posed_.wall.triangles.size());
            std::iota(blades_.begin(), blades_.end(), 0);
        }
        const LaneCorners target = to_lanes(corners);
        std::erase_if(blades_, [&](std::uint32_t blade) { return !may_cut(target, posed_.wall.lane_corners(blade)); });
        std::sort(blades_.begin(), blades_.end());
        cuts_.clear();
        for (const std::uint32_t blade : blades_) {
            if (const std::optional<Cut> cut = cut_through(corners, posed_.wall.corners(blade))) cuts_.push_back(*cut);
        }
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
            const bool is_in_reach = std::abs(hit.distance) <= line_reach_m(to_anchor_m);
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
        if (!has_list_) return posed_.wall_under(point, normal, tile);
        if (view_.nearby.empty()) cover_.neighbourhoods.list_nearby(sentinel_, view_);
        const Lanes shadow = view_.shadow_of(point);
        return posed_.wall_under(point, tile, [&](float reach_m, auto visit) {
            for (const Neighbourhoods::Nearby& nearby : view_.nearby) {
                if (lanes_at_most(nearby.shadow, shadow) != all_lanes) continue;
                posed_.wall.pierce_triangle(nearby.triangle, to_lanes(point), to_lanes(normal), -reach_m, reach_m,
                                            visit);
            }
        });
    }

    void add_outside_cells(std::uint32_t triangle, const Corners& corners) {
        constexpr float smallest_cell_m2 = 1e-7F;
        const Surface& surface = posed_.inner_surface;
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
            tile_for_whole({&cover_.anchors[first_tile], end_tile - first_tile}, area_m2);
        for (std::uint32_t tile = first_tile + sole.value_or(0); tile < (sole ? first_tile + *sole + 1 : end_tile);
             ++tile) {
            if (cover_.anchors[tile]) try_outline(sole ? whole_tile : surface.tiles[tile], tile);
        }
    }

    const PosedCover& posed_;
    const Cover& cover_;
    Search search_;
    std::vector<bool> is_done_;
    std::vector<bool> is_suspect_;
    std::uint32_t next_ = 0;
    std::vector<std::uint32_t> pending_;
    std::vector<Cell> cells_;
    // The rest describe the triangle in hand.
    Neighbourhoods::View view_;
    std::uint32_t sentinel_ = 0;
    bool has_list_ = false;
    Vec3 last_hit_m_ = Vec3::Zero();
    std::uint32_t last_hit_ = no_triangle;
    std::vector<std::uint32_t> blades_;
    std::vector<Cut> cuts_;
    std::vector<Polygon> pieces_;
};

std::vector<Cell> PosedCover::outside_cells(Search search, const SteadyCells* steady) const {
    CellSearch cells(*this, search);
    if (steady != nullptr) cells.adopt(steady->of(cover));
    return cells.run();
}

}  // namespace fitgate
