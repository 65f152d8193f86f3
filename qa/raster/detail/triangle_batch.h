// Triangles made ready for the key rasterizer, a vector at a time.

// Highway reads this file again for each instruction set, and flips the toggle in between.
#if defined(FITGATE_TRIANGLE_BATCH_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FITGATE_TRIANGLE_BATCH_H
#undef FITGATE_TRIANGLE_BATCH_H
#else
#define FITGATE_TRIANGLE_BATCH_H
#endif

#include <hwy/highway.h>

#include "qa/raster/key_buffer.h"

HWY_BEFORE_NAMESPACE();
namespace fitgate::HWY_NAMESPACE {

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

    /// Lists in `drawn` those of the numbered triangles that may hold a pixel's centre.
    HWY_INLINE void set_up(std::span<const Vec3> screen, std::span<const Triangle> triangles,
                           std::span<const std::uint32_t> numbers, const Planes& planes) {
        const int count = static_cast<int>(numbers.size());
        for (int i = 0; i < count; ++i) {
            for (int corner = 0; corner < 3; ++corner) {
                const float* point = screen[triangles[numbers[i]][corner]].data();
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

}  // namespace fitgate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
