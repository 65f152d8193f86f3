// Half-space rasterization: Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988.
// Triangles are set up a vector at a time, then filled strip by strip. No result depends on the vector's width.

#include <algorithm>

#include "qa/raster/key_buffer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "qa/raster/key_rasterizer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fitgate::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

constexpr int strip_px = KeyBuffer::strip_px;
using Floats = simd::CappedTag<float, strip_px>;
using Integers = simd::RebindToSigned<Floats>;
using Vector = simd::Vec<Floats>;
using Planes = KeyBuffer::Planes;

HWY_INLINE Vector all(float value) {
    return simd::Set(Floats(), value);
}

/// Highway's `Iota` goes through memory, one lane at a time.
HWY_INLINE Vector lane_numbers() {
    alignas(32) static constexpr std::array<float, strip_px> numbers{0, 1, 2, 3, 4, 5, 6, 7};
    return simd::Load(Floats(), numbers.data());
}

HWY_INLINE int lane_count() {
    return static_cast<int>(simd::Lanes(Floats()));
}

/// Triangles as four planes over the picture: three that are not negative inside, then the nearness.
struct Batch {
    static constexpr int size = 64;
    template <class Value>
    using Column = std::array<Value, size>;

    /// Lists in `drawn` those of the triangles that may hold a pixel's centre.
    HWY_INLINE void set_up(std::span<const Vec3> screen, std::span<const Triangle> triangles, const Planes& planes) {
        const int count = static_cast<int>(triangles.size());
        for (int i = 0; i < count; ++i) {
            for (int corner = 0; corner < 3; ++corner) {
                const float* point = screen[triangles[i][corner]].data();
                for (int axis = 0; axis < 3; ++axis) corners[axis][corner][i] = point[axis];
            }
        }
        for (int first = 0; first < count; first += lane_count()) set_up_vector(first, planes);
        drawn_count = 0;
        for (int i = 0; i < count; ++i) {
            drawn[drawn_count] = static_cast<std::uint8_t>(i);
            drawn_count += rows[i] > 0 ? 1 : 0;
        }
    }

    HWY_INLINE void set_up_vector(int first, const Planes& planes) {
        const auto corner = [&](int axis, int index)
                                HWY_ATTR { return simd::Load(Floats(), &corners[axis][index][first]); };
        const auto least = [&](int axis) HWY_ATTR {
            return simd::Min(corner(axis, 0), simd::Min(corner(axis, 1), corner(axis, 2)));
        };
        const auto most = [&](int axis) HWY_ATTR {
            return simd::Max(corner(axis, 0), simd::Max(corner(axis, 1), corner(axis, 2)));
        };
        const auto store = [&](Vector whole, Column<std::int32_t>& column) HWY_ATTR {
            simd::Store(simd::ConvertTo(Integers(), whole), Integers(), &column[first]);
        };
        // Edges are moved out by more than floats can err, so that no pixel is lost between two triangles.
        const Vector extent_px = simd::Max(most(0) - least(0), most(1) - least(1));
        const Vector slack_px = all(5e-4F) + all(1e-5F) * extent_px;
        const Vector left = simd::Max(simd::Ceil(least(0) - all(0.5F) - slack_px), all(0));
        const Vector right = simd::Min(simd::Floor(most(0) - all(0.5F) + slack_px), all(planes.width - 1.0F));
        const Vector top_px = simd::Max(simd::Ceil(least(1) - all(0.5F) - slack_px), all(0));
        const Vector bottom_px = simd::Min(simd::Floor(most(1) - all(0.5F) + slack_px), all(planes.height - 1.0F));
        const Vector strip = simd::Floor(left * all(1.0F / strip_px));
        const auto x = [&](int index) HWY_ATTR { return corner(0, index % 3) - (strip * all(strip_px) + all(0.5F)); };
        const auto y = [&](int index) HWY_ATTR { return corner(1, index % 3) - (top_px + all(0.5F)); };

        // Rows run downwards, which makes this negative for a front face.
        const Vector twice_area = (x(1) - x(0)) * (y(2) - y(0)) - (y(1) - y(0)) * (x(2) - x(0));
        const auto is_front = twice_area < all(0);
        const Vector winding = simd::IfThenElse(is_front, all(-1), all(1));
        // A sliver's nearness would be wild just beyond its edges; its neighbours' slack covers it.
        const auto is_drawn =
            simd::And(simd::And(left <= right, top_px <= bottom_px), twice_area * winding > slack_px * extent_px);
        store(simd::IfThenElseZero(is_drawn, bottom_px - top_px + all(1)), rows);
        store(top_px, top);
        store(strip, first_strip);
        store(simd::Floor(right * all(1.0F / strip_px)) - strip + all(1), strips);
        store(simd::IfThenZeroElse(is_front, all(1)), side);

        for (int edge = 0; edge < 3; ++edge) {
            const Vector along_x = (y(edge) - y(edge + 1)) * winding;
            const Vector along_y = (x(edge + 1) - x(edge)) * winding;
            set_plane(edge, first,
                      slack_px * (simd::Abs(along_x) + simd::Abs(along_y)) - along_x * x(edge) - along_y * y(edge),
                      along_x, along_y);
        }
        const Vector second_m = (corner(2, 1) - corner(2, 0)) / twice_area;
        const Vector third_m = (corner(2, 2) - corner(2, 0)) / twice_area;
        const Vector along_x = second_m * (y(2) - y(0)) - third_m * (y(1) - y(0));
        const Vector along_y = third_m * (x(1) - x(0)) - second_m * (x(2) - x(0));
        set_plane(3, first, corner(2, 0) - along_x * x(0) - along_y * y(0), along_x, along_y);
    }

    HWY_INLINE void set_plane(int plane, int first, Vector value, Vector along_x, Vector along_y) {
        simd::Store(value, Floats(), &at_origin[plane][first]);
        simd::Store(along_x, Floats(), &per_x[plane][first]);
        simd::Store(along_y, Floats(), &per_y[plane][first]);
    }

    alignas(32) std::array<std::array<Column<float>, 3>, 3> corners{};
    /// The origin is the first pixel of the first strip, in the top row.
    std::array<Column<float>, 4> at_origin, per_x, per_y;
    Column<std::int32_t> first_strip, strips, top, rows, side;
    Column<std::uint8_t> drawn;
    int drawn_count = 0;
};

/// Rows of one strip, counted from a triangle's origin.
struct Stretch {
    int strip;
    int first_row;
    int end_row;
};

/// Calls `visit(stretch)` for each strip of a triangle. A long slanted triangle fills little of its box.
template <class Visit>
HWY_INLINE void for_each_stretch(const Batch& batch, int i, Visit visit) {
    constexpr int largest_plain_box = 48;
    const int strips = batch.strips[i];
    const int rows = batch.rows[i];
    if (strips * rows <= largest_plain_box) {
        for (int strip = 0; strip < strips; ++strip) visit(Stretch{strip, 0, rows});
        return;
    }
    for (int first = 0; first < strips; first += lane_count()) {
        const Vector left = (lane_numbers() + all(first)) * all(strip_px);
        Vector lowest = all(0);
        Vector highest = all(rows - 1.0F);
        for (int edge = 0; edge < 3; ++edge) {
            const Vector along_x = all(batch.per_x[edge][i]);
            const Vector along_y = all(batch.per_y[edge][i]);
            const Vector most =
                all(batch.at_origin[edge][i]) + along_x * left + simd::Max(along_x * all(strip_px - 1), all(0));
            const Vector crossing = simd::Neg(most) / along_y;
            lowest = simd::Max(lowest, simd::IfThenElseZero(along_y > all(0), crossing));
            highest = simd::Min(highest, simd::IfThenElse(along_y < all(0), crossing, highest));
        }
        alignas(32) std::array<std::int32_t, strip_px> first_rows;
        alignas(32) std::array<std::int32_t, strip_px> end_rows;
        simd::Store(simd::ConvertTo(Integers(), simd::Ceil(lowest)), Integers(), first_rows.data());
        simd::Store(simd::ConvertTo(Integers(), highest + all(1)), Integers(), end_rows.data());
        for (int lane = 0; lane < std::min(lane_count(), strips - first); ++lane) {
            if (first_rows[lane] < end_rows[lane]) visit(Stretch{first + lane, first_rows[lane], end_rows[lane]});
        }
    }
}

/// Calls `paint(row, first lane, outside, nearness)`; `outside` is negative beyond an edge. `sign` is -1 to draw for
/// the opposite camera.
template <class Paint>
HWY_INLINE void fill(const Batch& batch, int i, const Stretch stretch, float sign, Paint paint) {
    for (int lane = 0; lane < strip_px; lane += lane_count()) {
        const Vector x = lane_numbers() + all(stretch.strip * strip_px + lane);
        const Vector y = all(stretch.first_row);
        const auto step = [&](int plane) HWY_ATTR { return all(batch.per_y[plane][i]); };
        const auto start = [&](int plane) HWY_ATTR {
            return all(batch.at_origin[plane][i]) + all(batch.per_x[plane][i]) * x + step(plane) * y;
        };
        const Vector first_step = step(0);
        const Vector second_step = step(1);
        const Vector third_step = step(2);
        const Vector nearness_step = step(3) * all(sign);
        Vector first = start(0);
        Vector second = start(1);
        Vector third = start(2);
        Vector nearness = start(3) * all(sign);
        for (std::ptrdiff_t row = stretch.first_row; row < stretch.end_row; ++row) {
            paint(row, lane, simd::Or(first, simd::Or(second, third)), nearness);
            first = first + first_step;
            second = second + second_step;
            third = third + third_step;
            nearness = nearness + nearness_step;
        }
    }
}

/// Calls `draw(batch, index in the batch, index in all)`.
template <class Draw>
HWY_INLINE void for_each_triangle(const Planes& planes, std::span<const Vec3> screen,
                                  std::span<const Triangle> triangles, Draw draw) {
    Batch batch;
    for (std::size_t first = 0; first < triangles.size(); first += Batch::size) {
        batch.set_up(screen, triangles.subspan(first, std::min<std::size_t>(Batch::size, triangles.size() - first)),
                     planes);
        for (const int i : std::span(batch.drawn.data(), batch.drawn_count)) draw(batch, i, first + i);
    }
}

/// Highway's `IfNegativeThenElse` reads more than the sign on some targets.
HWY_INLINE Vector unless_outside(Vector outside, Vector nearness) {
    const auto is_outside = simd::BitCast(Integers(), outside) < simd::Zero(Integers());
    return simd::IfThenElse(simd::RebindMask(Floats(), is_outside), all(IdBuffer::far_m), nearness);
}

HWY_FLATTEN void draw_backdrop(Planes& planes, std::span<const Vec3> screen, std::span<const Triangle> triangles) {
    for_each_triangle(planes, screen, triangles, [&](const Batch& batch, int i, std::size_t) HWY_ATTR {
        for_each_stretch(batch, i, [&](const Stretch stretch) HWY_ATTR {
            auto* rows = &planes.backdrop[planes.index(batch.first_strip[i] + stretch.strip, batch.top[i])];
            fill(batch, i, stretch, 1, [rows](std::ptrdiff_t row, int lane, Vector outside, Vector nearness) HWY_ATTR {
                float* front = &rows[row].nearness_m[0][lane];
                float* back = &rows[row].nearness_m[1][lane];
                simd::Store(simd::Max(unless_outside(outside, nearness), simd::Load(Floats(), front)), Floats(), front);
                simd::Store(simd::Max(unless_outside(outside, simd::Neg(nearness)), simd::Load(Floats(), back)),
                            Floats(), back);
            });
        });
    });
}

HWY_FLATTEN void draw_subjects(Planes& planes, std::span<const Vec3> screen, std::span<const Triangle> triangles,
                               std::span<const std::uint32_t> ids) {
    for_each_triangle(planes, screen, triangles, [&](const Batch& batch, int i, std::size_t triangle) HWY_ATTR {
        const int side = batch.side[i];
        const float sign = 1.0F - 2.0F * side;
        for_each_stretch(batch, i, [&](const Stretch stretch) HWY_ATTR {
            const int strip = batch.first_strip[i] + stretch.strip;
            const std::size_t origin = planes.index(strip, batch.top[i]);
            const std::uint64_t tiles = planes.bands(batch.top[i] + stretch.first_row, batch.top[i] + stretch.end_row);
            if ((tiles & ~planes.live[side][strip]) != 0) {
                Vector hidden = all(-1);
                fill(batch, i, stretch, sign,
                     [&, rows = &planes.backdrop[origin]](std::ptrdiff_t row, int lane, Vector outside, Vector nearness)
                         HWY_ATTR {
                             const Vector lead = nearness - simd::Load(Floats(), &rows[row].nearness_m[side][lane]);
                             hidden = simd::And(hidden, simd::Or(outside, lead));
                         });
                if (simd::AllTrue(Integers(), simd::BitCast(Integers(), hidden) < simd::Zero(Integers()))) return;
                planes.wake(side, strip, tiles);
            }
            const auto id = simd::Set(Integers(), static_cast<std::int32_t>(ids[triangle]));
            fill(batch, i, stretch, sign,
                 [id, rows = &planes.subjects[side][origin]](std::ptrdiff_t row, int lane, Vector outside,
                                                             Vector nearness) HWY_ATTR {
                     auto* row_ids = reinterpret_cast<std::int32_t*>(&rows[row].ids[lane]);
                     const Vector before = simd::Load(Floats(), &rows[row].nearness_m[lane]);
                     const Vector here = unless_outside(outside, nearness);
                     simd::Store(simd::Max(here, before), Floats(), &rows[row].nearness_m[lane]);
                     simd::Store(simd::IfThenElse(simd::RebindMask(Integers(), here > before), id,
                                                  simd::Load(Integers(), row_ids)),
                                 Integers(), row_ids);
                 });
        });
    });
}

HWY_FLATTEN void draw_occluders(Planes& planes, std::span<const Vec3> screen, std::span<const Triangle> triangles) {
    for_each_triangle(planes, screen, triangles, [&](const Batch& batch, int i, std::size_t) HWY_ATTR {
        const int side = batch.side[i];
        for_each_stretch(batch, i, [&](const Stretch stretch) HWY_ATTR {
            const int strip = batch.first_strip[i] + stretch.strip;
            const std::uint64_t tiles = planes.bands(batch.top[i] + stretch.first_row, batch.top[i] + stretch.end_row);
            if ((tiles & planes.live[side][strip]) == 0) return;
            const std::size_t origin = planes.index(strip, batch.top[i]);
            fill(batch, i, stretch, 1.0F - 2.0F * side,
                 [rows = &planes.subjects[side][origin], keyed = &planes.keyed[side][origin]](
                     std::ptrdiff_t row, int lane, Vector outside, Vector nearness) HWY_ATTR {
                     std::array<std::uint8_t, 8> hidden{};
                     simd::StoreMaskBits(
                         Floats(),
                         unless_outside(outside, nearness) > simd::Load(Floats(), &rows[row].nearness_m[lane]),
                         hidden.data());
                     keyed[row] &= ~(hidden[0] << lane);
                 });
        });
    });
}

}  // namespace
}  // namespace fitgate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fitgate {

HWY_EXPORT(draw_backdrop);
HWY_EXPORT(draw_subjects);
HWY_EXPORT(draw_occluders);

void KeyBuffer::draw_backdrop(std::span<const Vec3> screen, std::span<const Triangle> triangles) {
    HWY_DYNAMIC_DISPATCH(draw_backdrop)(planes_, screen, triangles);
}

void KeyBuffer::draw_subjects(std::span<const Vec3> screen, std::span<const Triangle> triangles,
                              std::span<const std::uint32_t> ids) {
    HWY_DYNAMIC_DISPATCH(draw_subjects)(planes_, screen, triangles, ids);
}

void KeyBuffer::draw_occluders(std::span<const Vec3> screen, std::span<const Triangle> triangles) {
    HWY_DYNAMIC_DISPATCH(draw_occluders)(planes_, screen, triangles);
}

}  // namespace fitgate
#endif
