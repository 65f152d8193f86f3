// Half-space rasterization: Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988.
// Triangles are set up a vector at a time, then filled strip by strip. No result depends on the vector's width.

#include <algorithm>

#include "qa/raster/key_buffer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "qa/raster/key_rasterizer.cpp"
#include <bit>

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// It must come after those two.
#include "qa/raster/detail/triangle_batch.h"

HWY_BEFORE_NAMESPACE();
namespace fitgate::HWY_NAMESPACE {
namespace {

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

/// Shortens the stretch to the first and last of `tiles` that it meets, and returns those that it does.
HWY_INLINE std::uint64_t trim_to(std::uint64_t tiles, const Planes& planes, int top, Stretch& stretch) {
    tiles &= planes.bands(top + stretch.first_row, top + stretch.end_row);
    stretch.first_row = std::max(stretch.first_row, (std::countr_zero(tiles) << planes.band_shift) - top);
    stretch.end_row = std::min(stretch.end_row, ((64 - std::countl_zero(tiles)) << planes.band_shift) - top);
    return tiles;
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
    Batch::Column<std::uint32_t> room;
    for (std::size_t next = 0; next < triangles.size();) {
        std::span<std::uint32_t> numbers = room;
        next = planes.list_wanted(screen, triangles, next, numbers);
        batch.set_up(screen, triangles, numbers, planes);
        for (const int i : std::span(batch.drawn.data(), batch.drawn_count)) draw(batch, i, numbers[i]);
    }
}

/// Highway's `IfNegativeThenElse` reads more than the sign on some targets.
HWY_INLINE Vector unless_outside(Vector outside, Vector nearness) {
    const auto is_outside = simd::BitCast(Integers(), outside) < simd::Zero(Integers());
    return simd::IfThenElse(simd::RebindMask(Floats(), is_outside), all(IdBuffer::far_m), nearness);
}

HWY_FLATTEN void draw_backdrop(Planes& planes, std::span<const Vec3> screen, std::span<const Triangle> triangles) {
    for_each_triangle(planes, screen, triangles, [&](const Batch& batch, int i, std::size_t) HWY_ATTR {
        for_each_stretch(batch, i, [&](Stretch stretch) HWY_ATTR {
            const int strip = batch.first_strip[i] + stretch.strip;
            if (trim_to(planes.wanted[strip], planes, batch.top[i], stretch) == 0) return;
            auto* rows = &planes.backdrop[planes.index(strip, batch.top[i])];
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
        for_each_stretch(batch, i, [&](Stretch stretch) HWY_ATTR {
            const int strip = batch.first_strip[i] + stretch.strip;
            const std::size_t origin = planes.index(strip, batch.top[i]);
            const std::uint64_t tiles = trim_to(planes.wanted[strip], planes, batch.top[i], stretch);
            if (tiles == 0) return;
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
        for_each_stretch(batch, i, [&](Stretch stretch) HWY_ATTR {
            const int strip = batch.first_strip[i] + stretch.strip;
            if (trim_to(planes.live[side][strip], planes, batch.top[i], stretch) == 0) return;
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
