#include "qa/analysis/patches/patch_class.h"

#include <algorithm>

#include "qa/analysis/patches/patch_border.h"
#include "qa/analysis/posed/cameras.h"

namespace fitgate {
namespace {

constexpr float some = 0.3F;

class Classifier {
public:
    Classifier(Frame& frame, const PosedCover& posed, const Patch& patch)
        : frame_(frame),
          fitting_(frame.fitting()),
          tolerances_(fitting_.tolerances),
          posed_(posed),
          cover_(posed.cover),
          patch_(patch) {}

    PatchClass classify() const {
        const Policy& outer = fitting_.policies[cover_.outer];
        const bool is_foreign = patch_.bone != no_bone && !outer.is_foreign.empty() && outer.is_foreign[patch_.bone];
        if (is_foreign || is_adrift()) return PatchClass::adrift;
        if (is_only_glimpsed(0.0004F)) return PatchClass::unseen;
        if (outer.kind == Kind::hair)
            return is_on_the_scalp() && by_outline() == PatchClass::island ? PatchClass::island : PatchClass::hair;
        if (fitting_.policies[cover_.inner].kind == Kind::hair)
            return by_outline() == PatchClass::island ? PatchClass::island : PatchClass::hair;
        if (fitting_.is_skin(cover_.inner) && is_garment_buried()) return PatchClass::buried;
        return is_stud() ? PatchClass::stud : by_outline();
    }

private:
    template <class Holds>
    float share_where(Holds holds) const {
        float area_m2 = 0;
        for (const Cell& cell : patch_.cells) area_m2 += holds(cell) ? cell.area_m2 : 0;
        return area_m2 / patch_.area_m2;
    }

    /// Too small even to warn of at the default limits. A misfit has hundreds, so less care goes into them.
    bool is_speck() const { return patch_.area_m2 < 1e-5F * tolerances_.size * tolerances_.size; }

    bool was_sunk(const Cell& cell) const { return cover_.anchors[cell.tile].spot.distance_m < 0; }

    /// What has come through a wall meets it somewhere. A small area that is far from the wall all over has only come
    /// to lie beside some other stretch of it, as a sleeve does beside a waistcoat.
    bool is_adrift() const {
        const float plainly_out_m2 = 0.02F * tolerances_.size * tolerances_.size;
        return patch_.area_m2 < std::min(plainly_out_m2, cover_.area_m2 / 4) &&
               std::ranges::none_of(patch_.cells, [&](const Cell& cell) {
                   const Anchor& anchor = cover_.anchors[cell.tile];
                   const float sunk_m = anchor.covers() ? std::max(-anchor.spot.distance_m, 0.0F) : 0;
                   return cell.wall.distance_m < tolerances_.at_wall_m + 2 * sunk_m;
               });
    }

    /// A lucky ray can reach a sliver in a crease, or thread the gap from an armpit to a hem. So a patch up to this
    /// large must be seen by a quarter of the cameras around its largest cells.
    bool is_only_glimpsed(float up_to_m2) const {
        if (patch_.area_m2 >= up_to_m2 * tolerances_.size * tolerances_.size) return false;
        constexpr std::size_t most_cells = 4;
        std::vector<const Cell*> cells;
        cells.reserve(patch_.cells.size());
        for (const Cell& cell : patch_.cells) cells.push_back(&cell);
        std::ranges::stable_sort(cells, std::greater(), &Cell::area_m2);
        cells.resize(std::min(cells.size(), is_speck() ? 1 : most_cells));
        std::vector<Ray> rays;
        for (int index = 0; index < fan_size; ++index) {
            for (const Cell* cell : cells) rays.push_back(fan_ray(cell->middle, index));
        }
        std::erase_if(rays, [&](const Ray& ray) { return !has_room_for_camera(fitting_, ray); });
        std::size_t wanted = std::max<std::size_t>((rays.size() + 3) / 4, 1);
        for (std::span<const Ray> left = rays; wanted > 0 && wanted <= left.size();) {
            const std::span<const Ray> asked = left.first(wanted);
            left = left.subspan(wanted);
            wanted -= std::ranges::count(frame_.blockers().escapes(asked), true);
        }
        return wanted > 0;
    }

    /// An ear is a thin flap, and a face is below the brow.
    bool is_on_the_scalp() const {
        if (patch_.bone == no_bone || !fitting_.landmarks.is_of_head[patch_.bone]) return false;
        const Shape skin = posed_.inner_surface.rest_wall();
        constexpr float most = 0.75F;
        return share_where([&](const Cell& cell) {
                   const Vec3 point = point_on(skin.corners(cell.triangle), cell.outline.middle());
                   return point.y() > fitting_.landmarks.skull_m.y() &&
                          !skin.is_pierced(point, -skin.normal(cell.triangle), coincident_m, tolerances_.flap_m);
               }) > most;
    }

    /// A narrow band that is all under the skin is within reach of its edges everywhere, and still no tuck.
    bool is_garment_buried() const {
        constexpr float mostly = 0.8F;
        float area_m2 = 0;
        float sunk_area_m2 = 0;
        for (const Cover& cover : fitting_.covers) {
            if (cover.outer != cover_.outer) continue;
            area_m2 += cover.area_m2;
            sunk_area_m2 += fitting_.is_skin(cover.inner) ? cover.sunk_area_m2 : 0;
        }
        if (sunk_area_m2 <= mostly * area_m2) return false;
        // Where the skin under a garment has been removed, all that it still overlaps may be a tuck.
        const Surface& garment = posed_.outer_surface;
        float garment_m2 = 0;
        for (std::uint32_t triangle = 0; triangle < garment.wall_size; ++triangle)
            garment_m2 += garment.lies_along_skin[triangle] ? area_of(garment.rest_wall().corners(triangle)) : 0;
        return 2 * sunk_area_m2 > garment_m2;
    }

    /// A shirt's button that comes through a jacket only in motion is a fault like any other.
    bool is_stud() const {
        return share_where([&](const Cell& cell) {
                   return posed_.outer_surface.is_stud[cell.wall.triangle] ||
                          (posed_.inner_surface.is_stud[cell.triangle] &&
                           (frame_.is_at_rest() || cover_.anchors[cell.tile].is_fringe || was_sunk(cell)));
               }) > 0.5F;
    }

    bool is_order_known() const { return fitting_.is_skin(cover_.inner) || is_declared(fitting_, cover_); }

    bool is_large(float outer_share) const {
        return outer_share * patch_.area_m2 > 0.01F * tolerances_.size * tolerances_.size;
    }

    /// Most patches are plain without a trace of their border.
    PatchClass by_outline() const {
        const float outer_share =
            share_where([&](const Cell& cell) { return is_outer_side(posed_, cell.wall.triangle, cell.triangle); });
        if (is_order_known() && is_large(outer_share)) return PatchClass::buried;
        // Where one garment ends inside another, it is judged at rest: a pose cannot lose what was never seen.
        const bool is_old = !is_order_known() && !frame_.is_at_rest() &&
                            share_where([&](const Cell& cell) { return was_sunk(cell); }) > 1 - some;
        if (is_old && outer_share < some) return PatchClass::opening;
        if (outer_share > 0 && is_inland(posed_, frame_.edges(cover_.outer), patch_)) return PatchClass::island;

        if (is_speck()) {
            const bool is_by_edge = cover_.anchors[patch_.cells[0].tile].is_by_edge;
            return outer_share < some ? PatchClass::opening : is_by_edge ? PatchClass::tuck : PatchClass::island;
        }
        if (outer_share == 0 &&
            std::ranges::all_of(patch_.cells, [&](const Cell& cell) { return is_over_a_hem(cell); }))
            return PatchClass::opening;
        if (is_order_known() && outer_share > 1 - some && is_plainly_bitten()) return PatchClass::bite;
        return by_border(trace_border(frame_, posed_, patch_), outer_share, is_old);
    }

    PatchClass by_border(const PatchBorder& border, float outer_share, bool is_old) const {
        if (is_ringed(border, is_old)) return is_stump(border) ? PatchClass::stump : PatchClass::island;
        if (!is_order_known()) {
            // Either garment may be the one that is tucked in. One whose own hem shows looks meant, and so does one
            // that is plugged into the other, as an arm is into a cuirass.
            if (border.free_edge_m >= border.crossing_m) return PatchClass::overlap;
            if (outer_share < some || border.grazing_m < some * border.crossing_m) return PatchClass::opening;
            if (is_old) return PatchClass::tuck;
        }
        if (is_large(outer_share)) return PatchClass::buried;
        // A declared fit is a promise that the garment, at rest, stands clear of what it covers.
        const bool is_promised = frame_.is_at_rest() && is_declared(fitting_, cover_) && outer_share > some;
        const float bite_m = tolerances_.bite_m / (is_promised ? 3 : 1);
        const bool is_far = std::max(border.from_opening_m, border.from_crossing_m) > bite_m ||
                            (border.cuts_a_strap && outer_share > 1 - some);
        if (!is_far || patch_.area_m2 < bite_m * tolerances_.bite_m / 2)
            return outer_share > some ? PatchClass::tuck : PatchClass::opening;
        if (is_stump(border)) return PatchClass::stump;
        // A hem that retreats draws the eye less than an island does.
        return is_only_glimpsed(0.002F) ? PatchClass::unseen : PatchClass::bite;
    }

    bool is_over_a_side(const Cell& cell) const {
        return was_sunk(cell) ? is_outer_side(posed_, cell.wall.triangle, cell.triangle)
                              : posed_.outer_surface.lies_along_skin[cell.wall.triangle];
    }

    bool is_over_a_hem(const Cell& cell) const { return cover_.anchors[cell.tile].is_by_edge && !is_over_a_side(cell); }

    /// A patch that is large, and reaches far from every edge, is a fault whatever its border.
    bool is_plainly_bitten() const {
        const float far_m = 1.25F * tolerances_.bite_m;
        if (patch_.area_m2 < 1.5F * far_m * far_m || fitting_.policies[cover_.outer].kind == Kind::hair ||
            may_be_stump())
            return false;
        return std::ranges::any_of(patch_.cells, [&](const Cell& cell) {
            return !cover_.anchors[cell.tile].is_by_edge && is_outer_side(posed_, cell.wall.triangle, cell.triangle) &&
                   !posed_.outer_surface.rest_edges().nearest(posed_.outer_surface.rest_wall().point(cell.wall), far_m);
        });
    }

    /// A finger that comes through a sleeve ends in the air, and so does a leg that leaves through the cap of a shoe.
    bool is_ringed(const PatchBorder& border, bool is_old) const {
        return !border.reaches_opening && border.crossing_m > 0 &&
               (border.crossing_m > (1 - some) * border.length_m ||
                (!is_old && share_where([&](const Cell& cell) { return is_over_a_side(cell); }) > some));
    }

    /// Skin that was cut off under a garment ends in an edge, which is the first thing to come through.
    bool may_be_stump() const {
        const auto is_at_rim = [&](const Cell& cell) {
            return std::ranges::count(posed_.inner_surface.neighbours[cell.triangle], no_triangle) > 0;
        };
        const auto is_shallow = [&](const Cell& cell) { return cell.wall.distance_m < tolerances_.at_wall_m; };
        return fitting_.is_skin(cover_.inner) && !is_declared(fitting_, cover_) &&
               std::ranges::any_of(patch_.cells, is_at_rim) && std::ranges::all_of(patch_.cells, is_shallow);
    }

    bool is_stump(const PatchBorder& border) const {
        return border.free_edge_m > 0 && border.from_crossing_m < tolerances_.bite_m / 3 && may_be_stump();
    }

    Frame& frame_;
    const Fitting& fitting_;
    const Tolerances& tolerances_;
    const PosedCover& posed_;
    const Cover& cover_;
    const Patch& patch_;
};

}  // namespace

PatchClass classify_patch(Frame& frame, const PosedCover& posed, const Patch& patch) {
    return Classifier(frame, posed, patch).classify();
}

}  // namespace fitgate
