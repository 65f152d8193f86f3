#include "qa/analysis/patches/patch_border.h"

#include <algorithm>

namespace fitgate {
namespace {

bool is_covered_all_over(const PosedCover& posed, std::uint32_t triangle) {
    const std::vector<std::uint32_t>& starts = posed.inner_surface.tile_starts;
    return triangle != no_triangle && std::all_of(posed.cover.anchors.begin() + starts[triangle],
                                                  posed.cover.anchors.begin() + starts[triangle + 1],
                                                  [](const Anchor& anchor) { return anchor.covers(); });
}

bool is_covered_all_around(const PosedCover& posed, std::uint32_t triangle) {
    return is_covered_all_over(posed, triangle) &&
           std::ranges::all_of(posed.inner_surface.neighbours[triangle],
                               [&](std::uint32_t next) { return is_covered_all_over(posed, next); });
}

bool is_near_an_edge(const PosedCover& posed, const Shape& edges, std::span<const Cell> cells) {
    Box column;
    float reach_m = 0;
    for (const Cell& cell : cells) {
        const Corners corners = posed.inner.corners(cell.triangle);
        for (const Vec2& place : cell.outline.places()) column.extend(point_on(corners, place));
        reach_m = std::max(reach_m, cell.wall.distance_m);
    }
    reach_m += posed.inner_surface.tolerances.shallow_m;
    bool is_near = false;
    edges.tree->in_box(Box(column.min().array() - reach_m, column.max().array() + reach_m),
                       [&](std::uint32_t) { is_near = true; });
    return is_near;
}

bool is_turned_to(const Cell& cell, const Vec3& direction) {
    constexpr float cos_50_deg = 0.64F;
    return cell.middle.direction.dot(direction) > cos_50_deg;
}

/// Over the cell that matters most, and facing what lies around that.
Ray camera_over(std::span<const Cell* const> cells) {
    // Ties must not go by the order in which the search came upon the cells.
    const Cell* lead = std::ranges::max(
        cells, {}, [](const Cell* cell) { return std::pair(cell->area_m2 * cell->wall.distance_m, cell->tile); });
    Vec3 direction = Vec3::Zero();
    for (const Cell* cell : cells) {
        if (is_turned_to(*cell, lead->middle.direction)) direction += cell->area_m2 * cell->middle.direction;
    }
    return {lead->middle.origin_m, direction.isZero(0) ? lead->middle.direction : direction.normalized()};
}

/// Tries a triangle, if there is one, and its neighbours: the next pixel is nearly always on one of those.
template <class Visit>
void pierce_around(const Shape& shape, const Surface& surface, std::uint32_t triangle, const Ray& line, float from_m,
                   float to_m, Visit& visit) {
    if (triangle == no_triangle) return;
    const auto [a, b, c] = surface.neighbours[triangle];
    for (const std::uint32_t tried : {triangle, a, b, c}) {
        if (tried != no_triangle)
            shape.pierce_triangle(tried, to_lanes(line.origin_m), to_lanes(line.direction), from_m, to_m, visit);
    }
}

/// A small picture of the two parts alone. Only the pixels that are connected with
/// the patch are drawn, and those that border them.
class PatchPicture {
public:
    PatchPicture(Frame& frame, const PosedCover& posed, const Patch& patch, const Ray& camera)
        : frame_(frame),
          posed_(posed),
          patch_(patch),
          inner_(frame.wall(posed.cover.inner)),
          tolerances_(posed.inner_surface.tolerances),
          camera_(camera),
          right_(camera_.direction.unitOrthogonal()),
          up_(camera_.direction.cross(right_)),
          pixel_m_(std::clamp(std::sqrt(patch.area_m2) / 6, 0.005F * tolerances_.size, 0.012F * tolerances_.size)),
          deepest_m_(tolerances_.at_wall_m) {}

    bool faces(const Cell& cell) const {
        return is_turned_to(cell, camera_.direction) && is_in_view(place_of(cell.middle.origin_m));
    }

    void trace(std::span<const Cell* const> cells, PatchBorder& border) {
        for (const Cell* cell : cells)
            deepest_m_ = std::max(deepest_m_, 1.5F * cell->wall.distance_m + tolerances_.at_wall_m);
        Eigen::AlignedBox2i around;
        for (const Cell* cell : cells) {
            const Place place = place_of(cell->middle.origin_m);
            around.extend(place);
            draw(place, {.triangle = cell->triangle,
                         .height_m = (cell->middle.origin_m - camera_.origin_m).dot(camera_.direction)});
        }
        const int margin = static_cast<int>(tolerances_.bite_m / pixel_m_) + 1;
        around = {Place(around.min().array() - margin), Place(around.max().array() + margin)};
        // What is too small for a bite is a tuck wherever the opening is.
        const bool needs_all = patch_.area_m2 >= tolerances_.bite_m * tolerances_.bite_m / 6;
        // Drawing adds to the list.
        for (std::size_t next = 0; next < lost_.size() && (needs_all || openings_.empty());) {
            const Place place = lost_[next++];
            for (const Place& step : {Place(1, 0), Place(-1, 0), Place(0, 1), Place(0, -1)}) {
                if (around.contains(place + step) && is_in_view(place + 2 * step)) {
                    look_beyond(place, step, border);
                } else {
                    border.length_m += pixel_m_;
                }
            }
        }
        border.reaches_opening |= !openings_.empty();
        border.cuts_a_strap |= opening_sides_.are_opposite() && crossing_sides_.are_opposite();
        measure_loss(cells, border);
    }

private:
    using Place = Eigen::Vector2i;
    static constexpr int half_width = 24;

    enum class Shows : std::uint8_t { unknown, garment, lost_garment, bare, garment_below, nothing };
    struct Pixel {
        Shows shows = Shows::unknown;
        bool is_outer_side = false;
        std::uint32_t triangle = no_triangle;  ///< Of the inner part, as is the height.
        float height_m = 0;
        std::uint32_t wall_triangle = no_triangle;
        float wall_m = 0;  ///< How far over or under that the wall is.
    };

    /// The ways that the steps across one kind of border go.
    struct Sides {
        Place sum = Place::Zero();
        int count = 0;

        void add(const Place& step) {
            sum += step;
            ++count;
        }
        bool are_opposite() const { return count >= 4 && 3 * sum.cwiseAbs().sum() <= count; }
    };

    static bool is_in_view(const Place& place) { return place.cwiseAbs().maxCoeff() <= half_width; }
    Pixel& at(const Place& place) { return pixels_[place.y() + half_width][place.x() + half_width]; }
    Vec2 in_pixels(const Vec3& point_m) const {
        return Vec2((point_m - camera_.origin_m).dot(right_), (point_m - camera_.origin_m).dot(up_)) / pixel_m_;
    }
    Place place_of(const Vec3& point_m) const {
        constexpr float beyond = half_width + 1;
        return in_pixels(point_m).cwiseMax(-beyond).cwiseMin(beyond).array().round().cast<int>();
    }

    /// A bulge that goes round a limb is seen against the background, beside the garment that is under it.
    bool is_beyond_outline(const Vec3& point_m, std::uint32_t triangle) const {
        constexpr float cos_35_deg = 0.82F;
        const Vec3 normal = inner_.normal(triangle);
        return normal.dot(camera_.direction) < cos_35_deg && posed_.wall.is_pierced(point_m, normal, -deepest_m_, 0);
    }

    /// Where one panel of a garment ends and the next goes on under the skin, there is no opening.
    bool is_sewn_on(const Vec3& point_m) const {
        const Fitting& fitting = frame_.fitting();
        return fitting.is_skin(posed_.cover.inner) && std::ranges::any_of(fitting.covers, [&](const Cover& other) {
                   if (other.inner != posed_.cover.inner || other.outer == posed_.cover.outer ||
                       other.anchors.empty() || fitting.policies[other.outer].kind == Kind::hair)
                       return false;
                   bool is_under = false;
                   frame_.wall(other.outer)
                       .pierce(point_m, camera_.direction, -deepest_m_, tolerances_.shallow_m / 2,
                               [&](const Spot&, float facing) { is_under |= facing > 0.5F; });
                   return is_under;
               });
    }

    /// The inner part is followed from where it was beside this pixel. Returns how squarely it faces the camera too.
    std::pair<Spot, float> find_inner(const Vec3& origin, const Pixel& beside) const {
        std::pair<Spot, float> top;
        auto keep = [&](const Spot& spot, float facing) {
            if (facing > 0 && (!top.first || spot.distance_m > top.first.distance_m)) top = {spot, facing};
        };
        const float from_m = beside.height_m - 2 * pixel_m_;
        const float to_m = beside.height_m + 2 * pixel_m_;
        pierce_around(inner_, posed_.inner_surface, beside.triangle, {origin, camera_.direction}, from_m, to_m, keep);
        if (!top.first) inner_.pierce(origin, camera_.direction, from_m, to_m, keep);
        return top;
    }

    FITGATE_HOT_LOOP const Pixel& draw(const Place& place, const Pixel& beside) {
        Pixel& pixel = at(place);
        if (pixel.shows != Shows::unknown) return pixel;
        const Vec3 origin = camera_.origin_m + pixel_m_ * (place.x() * right_ + place.y() * up_);
        const auto [top, top_facing] = find_inner(origin, beside);
        pixel.triangle = top.triangle;
        pixel.height_m = top ? top.distance_m : beside.height_m;
        Spot over;
        Spot under;
        auto keep = [&](const Spot& spot, float facing) {
            Spot& side = spot.distance_m < -coincident_m ? under : over;
            if (facing > 0 && (!side || std::abs(spot.distance_m) < std::abs(side.distance_m))) side = spot;
        };
        const Vec3 point = origin + pixel.height_m * camera_.direction;
        const float highest_m = tolerances_.bite_m + beside.wall_m;
        pierce_around(posed_.wall, posed_.outer_surface, beside.wall_triangle, {point, camera_.direction}, -deepest_m_,
                      highest_m, keep);
        if (!over && !under) posed_.wall.pierce(point, camera_.direction, -deepest_m_, highest_m, keep);
        pixel.wall_triangle = under.triangle;
        if (top && !over && !under && (is_beyond_outline(point, top.triangle) || is_sewn_on(point))) {
            pixel.shows = Shows::nothing;
            return pixel;
        }
        pixel.wall_m = std::abs((over ? over : under).distance_m);
        pixel.shows = over    ? Shows::garment
                      : under ? (top ? Shows::lost_garment : Shows::garment_below)
                              : (top_facing > 0.5F ? Shows::bare : Shows::nothing);
        if (pixel.shows == Shows::lost_garment) {
            pixel.is_outer_side = is_outer_side(posed_, under.triangle, top.triangle);
            lost_.push_back(place);
        }
        return pixel;
    }

    void look_beyond(const Place& place, const Place& step, PatchBorder& border) {
        const Pixel& own = at(place);
        const Pixel& next = draw(place + step, own);
        if (next.shows == Shows::lost_garment) return;
        border.length_m += pixel_m_;
        const bool is_close = own.wall_m + next.wall_m < 4 * pixel_m_;
        if (next.shows == Shows::garment && is_close) {
            border.crossing_m += pixel_m_;
            crossing_sides_.add(step);
            border.grazing_m += own.is_outer_side ? pixel_m_ : 0;
        }
        if (next.shows == Shows::garment_below) border.free_edge_m += pixel_m_;
        // What is left of a hem may be too thin to be seen as one.
        const bool is_open = next.shows == Shows::bare || (next.shows == Shows::garment && is_close &&
                                                           draw(place + 2 * step, next).shows == Shows::bare);
        if (is_open) opening_sides_.add(step);
        (is_open ? openings_ : other_ends_).emplace_back(place.cast<float>() + step.cast<float>() / 2);
    }

    float distance_m(const Vec2& from, std::span<const Vec2> ends) const {
        float least = INFINITY;
        for (const Vec2& end : ends) least = std::min(least, (end - from).squaredNorm());
        return ends.empty() ? 0 : pixel_m_ * std::sqrt(least);
    }

    void measure_loss(std::span<const Cell* const> cells, PatchBorder& border) {
        float cap_m = INFINITY;
        for (const Place& place : lost_) {
            if (at(place).is_outer_side)
                cap_m = std::min(cap_m, distance_m(place.cast<float>(), openings_) - pixel_m_ / 2);
        }
        for (const Cell* cell : cells) {
            if (!is_outer_side(posed_, cell->wall.triangle, cell->triangle)) continue;
            for (const Vec2& corner : cell->outline.places()) {
                const Vec2 from = in_pixels(point_on(inner_.corners(cell->triangle), corner));
                border.from_opening_m =
                    std::max(border.from_opening_m, distance_m(from, openings_) - std::max(cap_m, 0.0F));
                border.from_crossing_m = std::max(border.from_crossing_m, distance_m(from, other_ends_));
            }
        }
    }

    Frame& frame_;
    const PosedCover& posed_;
    const Patch& patch_;
    const Shape inner_;
    const Tolerances& tolerances_;
    Ray camera_;
    Vec3 right_;
    Vec3 up_;
    float pixel_m_;
    float deepest_m_;
    std::array<std::array<Pixel, 2 * half_width + 1>, 2 * half_width + 1> pixels_{};
    std::vector<Place> lost_;
    std::vector<Vec2> openings_;
    std::vector<Vec2> other_ends_;
    Sides opening_sides_;
    Sides crossing_sides_;
};

}  // namespace

bool is_outer_side(const PosedCover& posed, std::uint32_t wall_triangle, std::uint32_t inner_triangle) {
    constexpr float along = 0.72F;
    if (!posed.outer_surface.lies_along_skin[wall_triangle]) return false;
    const std::uint32_t sentinel = posed.cover.sentinel_of[inner_triangle];
    const bool was_clear =
        sentinel != no_triangle && posed.cover.anchors[posed.cover.sentinels[sentinel].tile].spot.distance_m >= 0;
    const Vec3 resting = posed.outer_surface.rest_wall().normal(wall_triangle);
    // The floor of a jacket runs along the crotch, but no camera would see it.
    if (!was_clear && -resting.y() > along) return false;
    // A raised thigh runs along a flared skirt. But what was sunk at rest was never seen, so a pose cannot lose it.
    const float at_rest = resting.dot(posed.inner_surface.rest_wall().normal(inner_triangle));
    return at_rest > along || (was_clear && at_rest > along / 2 &&
                               posed.wall.normal(wall_triangle).dot(posed.inner.normal(inner_triangle)) > along);
}

bool is_inland(const PosedCover& posed, const Shape& edges, const Patch& patch) {
    return std::ranges::all_of(patch.cells,
                               [&](const Cell& cell) { return is_covered_all_around(posed, cell.triangle); }) &&
           !is_near_an_edge(posed, edges, patch.cells);
}

PatchBorder trace_border(Frame& frame, const PosedCover& posed, const Patch& patch) {
    constexpr int most_pictures = 4;
    std::vector<const Cell*> left;
    left.reserve(patch.cells.size());
    for (const Cell& cell : patch.cells) left.push_back(&cell);
    PatchBorder border;
    // What is left at the end is the side of a bump, and a camera that faces that looks along the garment.
    float left_m2 = patch.area_m2;
    for (int count = 0; count < most_pictures && !left.empty() && left_m2 > patch.area_m2 / 5; ++count) {
        PatchPicture picture(frame, posed, patch, camera_over(left));
        const auto first_shown =
            std::stable_partition(left.begin(), left.end(), [&](const Cell* cell) { return !picture.faces(*cell); });
        const std::span<const Cell* const> shown(first_shown, left.end());
        picture.trace(shown, border);
        for (const Cell* cell : shown) left_m2 -= cell->area_m2;
        left.erase(first_shown, left.end());
    }
    return border;
}

}  // namespace fitgate
