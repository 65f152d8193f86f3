// Half-space rasterization: Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988.

#include <algorithm>
#include <cmath>

#include "qa/raster/id_buffer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "qa/raster/rasterizer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fitgate::HWY_NAMESPACE {

namespace simd = hwy::HWY_NAMESPACE;

// Triangles are a few pixels wide, so wider vectors would mostly idle.
using Floats = simd::CappedTag<float, IdBuffer::row_padding>;
using Integers = simd::RebindToUnsigned<Floats>;
using FloatVector = simd::Vec<Floats>;
using FloatMask = decltype(FloatVector() > FloatVector());

/// A triangle wound so that its three edge functions are positive inside.
struct Setup {
    const float* a;
    const float* b;
    const float* c;
    float twice_area;
    bool is_front;
};

HWY_INLINE Setup set_up(std::span<const Vec3> screen, const Triangle& triangle) {
    const float* a = screen[triangle[0]].data();
    const float* b = screen[triangle[1]].data();
    const float* c = screen[triangle[2]].data();
    // Rows run downwards, which makes this negative for a front face.
    const float twice_area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    const bool is_front = twice_area < 0;
    return {a, is_front ? c : b, is_front ? b : c, std::abs(twice_area), is_front};
}

struct IdTarget {
    float* nearness;
    std::uint32_t* ids;
    std::uint32_t id;

    HWY_INLINE void paint(std::size_t at, FloatMask inside, FloatVector here) const {
        const auto before = simd::LoadU(Floats(), nearness + at);
        const auto wins = simd::And(inside, here > before);
        simd::StoreU(simd::IfThenElse(wins, here, before), Floats(), nearness + at);
        simd::StoreU(simd::IfThenElse(simd::RebindMask(Integers(), wins), simd::Set(Integers(), id),
                                      simd::LoadU(Integers(), ids + at)),
                     Integers(), ids + at);
    }
};

/// The rows of a strip of columns that a triangle may reach. A long slanted triangle fills little of its box.
HWY_INLINE std::pair<float, float> rows_in_strip(const std::array<float, 6>& corners, float left, float right,
                                                 float top, float bottom) {
    constexpr float rounding_px = 0.05F;
    for (int edge = 0; edge < 6; edge += 2) {
        const float run = corners[(edge + 2) % 6] - corners[edge];
        if (std::abs(run) < 1) continue;
        const float slope = (corners[(edge + 3) % 6] - corners[edge + 1]) / run;
        const float at_left = corners[edge + 1] + slope * (left - corners[edge]);
        const float at_right = corners[edge + 1] + slope * (right - corners[edge]);
        if (run > 0) top = std::max(top, std::ceil(std::min(at_left, at_right) - 0.5F - rounding_px));
        if (run < 0) bottom = std::min(bottom, std::floor(std::max(at_left, at_right) - 0.5F + rounding_px));
    }
    return {top, bottom};
}

HWY_INLINE void fill(const Setup& setup, const IdBuffer& layout, const IdTarget target) {
    const auto [a, b, c, twice_area, is_front] = setup;
    const float left = std::max(std::ceil(std::min(a[0], std::min(b[0], c[0])) - 0.5F), 0.0F);
    const float right = std::min(std::floor(std::max(a[0], std::max(b[0], c[0])) - 0.5F), layout.width - 1.0F);
    const float top = std::max(std::ceil(std::min(a[1], std::min(b[1], c[1])) - 0.5F), 0.0F);
    const float bottom = std::min(std::floor(std::max(a[1], std::max(b[1], c[1])) - 0.5F), layout.height - 1.0F);
    if (!(left <= right && top <= bottom && twice_area > 0)) return;

    const Floats floats;
    const int lanes = static_cast<int>(simd::Lanes(floats));
    const std::size_t stride = layout.stride;
    const auto a_nearness = simd::Set(floats, a[2]);
    const auto b_slope = simd::Set(floats, (b[2] - a[2]) / twice_area);
    const auto c_slope = simd::Set(floats, (c[2] - a[2]) / twice_area);
    const std::array<float, 6> corners{a[0], a[1], b[0], b[1], c[0], c[1]};
    const int last_start = layout.stride - lanes;
    for (int start = static_cast<int>(left); start <= static_cast<int>(right); start += lanes) {
        // A strip that would run into the next row steps back; painting a pixel twice changes nothing.
        const int x = std::min(start, last_start);
        constexpr float tall_px = 36;
        const auto [first_row, last_row] = bottom - top < tall_px
                                               ? std::pair(top, bottom)
                                               : rows_in_strip(corners, x + 0.5F, x + lanes - 0.5F, top, bottom);
        if (first_row > last_row) continue;
        const auto pixel_x = simd::Iota(floats, 0.5F) + simd::Set(floats, static_cast<float>(x));
        const auto ax = simd::Set(floats, corners[0]) - pixel_x;
        const auto bx = simd::Set(floats, corners[2]) - pixel_x;
        const auto cx = simd::Set(floats, corners[4]) - pixel_x;
        auto pixel_y = simd::Set(floats, first_row + 0.5F);
        std::size_t at = static_cast<std::size_t>(first_row) * stride + x;
        for (int rows = static_cast<int>(last_row - first_row); rows >= 0; --rows, at += stride) {
            const auto ay = simd::Set(floats, corners[1]) - pixel_y;
            const auto by = simd::Set(floats, corners[3]) - pixel_y;
            const auto cy = simd::Set(floats, corners[5]) - pixel_y;
            pixel_y = pixel_y + simd::Set(floats, 1.0F);
            // In this form two triangles get exactly opposite values on their shared edge, so no pixel is lost.
            const auto a_weight = bx * cy - by * cx;
            const auto b_weight = cx * ay - cy * ax;
            const auto c_weight = ax * by - ay * bx;
            target.paint(at, simd::Min(a_weight, simd::Min(b_weight, c_weight)) >= simd::Zero(floats),
                         a_nearness + b_weight * b_slope + c_weight * c_slope);
        }
    }
}

void draw_ids(IdBuffer& buffer, std::span<const Vec3> screen, std::span<const Triangle> triangles,
              std::uint32_t first_id, Sides sides) {
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        const Setup setup = set_up(screen, triangles[i]);
        if (setup.is_front || sides == Sides::both)
            fill(setup, buffer, {buffer.nearness_m.data(), buffer.ids.data(), first_id + i});
    }
}

}  // namespace fitgate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fitgate {

HWY_EXPORT(draw_ids);

void draw_triangles(IdBuffer& buffer, std::span<const Vec3> screen, std::span<const Triangle> triangles,
                    std::uint32_t first_id, Sides sides) {
    HWY_DYNAMIC_DISPATCH(draw_ids)(buffer, screen, triangles, first_id, sides);
}

}  // namespace fitgate
#endif
