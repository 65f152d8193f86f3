#include "qa/analysis/patch_class.h"

#include <algorithm>

#include "qa/analysis/cameras.h"
#include "qa/analysis/patch_border.h"

namespace fitgate {
namespace {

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
        if (is_only_glimpsed()) return PatchClass::unseen;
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

    /// One lucky ray can thread the gap between skin and cloth from an armpit to a hem, where no camera ever would.
    bool is_only_glimpsed() const {
        constexpr std::size_t most_cells = 6;
        if (patch_.cells.size() > 2 * most_cells) return false;
        std::vector<const Cell*> cells;
        cells.reserve(patch_.cells.size());
        for (const Cell& cell : patch_.cells) cells.push_back(&cell);
        std::ranges::stable_sort(cells, std::greater(), &Cell::area_m2);
        cells.resize(std::min(cells.size(), most_cells));
        int clear_directions = 0;
        std::vector<Ray> rays;
        for (int index = 0; index < fan_size && clear_directions < 2; ++index) {
            rays.clear();
            for (const Cell* cell : cells) rays.push_back(fan_ray(cell->middle, index));
            std::erase_if(rays, [&](const Ray& ray) { return !has_room_for_camera(fitting_, ray); });
            if (!rays.empty() && std::ranges::count(frame_.blockers().escapes(rays), true) > 0)
                clear_directions += index == 0 ? 2 : 1;
        }
        return clear_directions < 2;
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
                   const Anchor& anchor = cover_.anchors[cell.tile];
                   return posed_.outer_surface.is_stud[cell.wall.triangle] ||
                          (posed_.inner_surface.is_stud[cell.triangle] &&
                           (frame_.is_at_rest() || anchor.is_fringe || anchor.spot.distance_m < 0));
               }) > 0.5F;
    }

    /// The garment's outer side runs along what it covers. A cap or a turned hem runs across it.
    bool hides_outer_side(const Cell& cell) const {
        constexpr float along = 0.72F;
        const std::uint32_t under = cell.wall.triangle;
        return posed_.outer_surface.lies_along_skin[under] &&
               (posed_.wall.normal(under).dot(cell.middle.direction) > along ||
                posed_.outer_surface.rest_wall().normal(under).dot(
                    posed_.inner_surface.rest_wall().normal(cell.triangle)) > along);
    }

    /// Whether the garment's edge beside the patch is under the inner surface too, though something may hide that.
    bool is_edge_sunk(const Shape& edges) const {
        const Cell& cell =
            *std::ranges::max_element(patch_.cells, {}, [](const Cell& of) { return of.wall.distance_m; });
        const Spot edge = edges.nearest(posed_.wall.point(cell.wall), tolerances_.bite_m);
        bool is_sunk = false;
        if (edge) {
            frame_.wall(cover_.inner)
                .pierce(edges.point(edge), cell.middle.direction, 0, tolerances_.bite_m,
                        [&](const Spot&, float facing) { is_sunk |= facing > 0; });
        }
        return is_sunk;
    }

    /// Whether some of the outer side is lost far from where the garment ends, or far from where it is seen again.
    bool is_bitten(const PatchBorder& border, const Shape& edges) const {
        const float bite_m = tolerances_.bite_m;
        return std::ranges::any_of(patch_.cells, [&](const Cell& cell) {
            const Corners corners = posed_.inner.corners(cell.triangle);
            return hides_outer_side(cell) && std::ranges::any_of(cell.outline.places(), [&](const Vec2& place) {
                       const Vec3 point = point_on(corners, place);
                       if (!border.crossing_m.empty() && border.distance_to_crossing_m(point) > bite_m) return true;
                       const Corners under = posed_.wall.corners(cell.wall.triangle);
                       return border.distance_to_mouth_m(point) > bite_m &&
                              !edges.nearest(point_on(under, place_in_plane(under, point)), bite_m);
                   });
        });
    }

    PatchClass by_outline() const {
        const Shape edges = frame_.edges(cover_.outer);
        const float outer_share = share_where([&](const Cell& cell) { return hides_outer_side(cell); });
        const float large_piece_m2 = 0.01F * tolerances_.size * tolerances_.size;
        if (outer_share * patch_.area_m2 > large_piece_m2) return PatchClass::buried;
        if (is_inland(posed_, edges, patch_)) return PatchClass::island;

        const PatchBorder border = trace_border(posed_, patch_);
        constexpr float some = 0.3F;
        const bool is_ringed = border.mouth_m.empty() && !border.crossing_m.empty() &&
                               (!border.runs_on || outer_share > some) && !is_edge_sunk(edges);
        if (is_ringed) return PatchClass::island;
        if (is_bitten(border, edges)) return PatchClass::bite;
        return outer_share > some ? PatchClass::tuck : PatchClass::opening;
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
