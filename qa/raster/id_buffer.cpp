// Half-space rasterization: Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988.

#include "qa/raster/id_buffer.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "qa/raster/id_buffer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fitgate::HWY_NAMESPACE {

namespace simd = hwy::HWY_NAMESPACE;

void draw_with_vectors(IdBuffer& buffer, std::span<const Vec3> screen, std::span<const Triangle> triangles,
                       std::uint32_t first_id, Sides sides) {
    // Triangles are a few pixels wide, so wider vectors would mostly idle.
    const simd::CappedTag<float, IdBuffer::row_padding> floats;
    const simd::RebindToUnsigned<decltype(floats)> integers;
    const int lanes = static_cast<int>(simd::Lanes(floats));
    const auto lane_x = simd::Iota(floats, 0.5F);
    const auto last_column = static_cast<float>(buffer.width - 1);
    const auto last_row = static_cast<float>(buffer.height - 1);

    for (std::size_t triangle = 0; triangle < triangles.size(); ++triangle) {
        const float* a = screen[triangles[triangle][0]].data();
        const float* b = screen[triangles[triangle][1]].data();
        const float* c = screen[triangles[triangle][2]].data();
        // Rows run downwards, which makes this negative for a front face.
        float twice_area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        if (twice_area < 0) {
            std::swap(b, c);
            twice_area = -twice_area;
        } else if (sides == Sides::front || !(twice_area > 0)) {
            continue;
        }
        const float left = std::max(std::ceil(std::min({a[0], b[0], c[0]}) - 0.5F), 0.0F);
        const float right = std::min(std::floor(std::max({a[0], b[0], c[0]}) - 0.5F), last_column);
        const float top = std::max(std::ceil(std::min({a[1], b[1], c[1]}) - 0.5F), 0.0F);
        const float bottom = std::min(std::floor(std::max({a[1], b[1], c[1]}) - 0.5F), last_row);
        if (!(left <= right && top <= bottom)) continue;

        const auto id = simd::Set(integers, first_id + static_cast<std::uint32_t>(triangle));
        const auto a_nearness = simd::Set(floats, a[2]);
        const auto b_slope = simd::Set(floats, (b[2] - a[2]) / twice_area);
        const auto c_slope = simd::Set(floats, (c[2] - a[2]) / twice_area);
        const auto zero = simd::Zero(floats);
        for (int x = static_cast<int>(left); x <= static_cast<int>(right); x += lanes) {
            const auto pixel_x = lane_x + simd::Set(floats, static_cast<float>(x));
            const auto ax = simd::Set(floats, a[0]) - pixel_x;
            const auto bx = simd::Set(floats, b[0]) - pixel_x;
            const auto cx = simd::Set(floats, c[0]) - pixel_x;
            auto pixel_y = simd::Set(floats, top + 0.5F);
            float* nearness = &buffer.nearness_m[buffer.index(x, static_cast<int>(top))];
            std::uint32_t* ids = &buffer.ids[buffer.index(x, static_cast<int>(top))];
            const int stride = buffer.stride;
            for (int rows = static_cast<int>(bottom - top); rows >= 0; --rows, nearness += stride, ids += stride) {
                const auto ay = simd::Set(floats, a[1]) - pixel_y;
                const auto by = simd::Set(floats, b[1]) - pixel_y;
                const auto cy = simd::Set(floats, c[1]) - pixel_y;
                pixel_y = pixel_y + simd::Set(floats, 1.0F);
                // In this form two triangles get exactly opposite values on their shared edge, so no pixel is lost.
                const auto a_weight = bx * cy - by * cx;
                const auto b_weight = cx * ay - cy * ax;
                const auto c_weight = ax * by - ay * bx;
                const auto here = a_nearness + b_weight * b_slope + c_weight * c_slope;
                const auto before = simd::LoadU(floats, nearness);
                const auto wins = simd::And(simd::Min(a_weight, simd::Min(b_weight, c_weight)) >= zero, here > before);
                simd::StoreU(simd::IfThenElse(wins, here, before), floats, nearness);
                simd::StoreU(simd::IfThenElse(simd::RebindMask(integers, wins), id, simd::LoadU(integers, ids)),
                             integers, ids);
            }
        }
    }
}

}  // namespace fitgate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fitgate {

HWY_EXPORT(draw_with_vectors);

void IdBuffer::reset(int columns, int rows) {
    width = columns;
    height = rows;
    stride = columns + row_padding;
    nearness_m.assign(index(0, rows), far_m);
    ids.assign(index(0, rows), nothing);
}

std::vector<Vec3> project_all(const Camera& camera, std::span<const Vec3> points_m) {
    std::vector<Vec3> screen(points_m.size());
    for (std::size_t i = 0; i < screen.size(); ++i) screen[i] = camera.project(points_m[i]);
    return screen;
}

void draw_triangles(IdBuffer& buffer, std::span<const Vec3> screen, std::span<const Triangle> triangles,
                    std::uint32_t first_id, Sides sides) {
    HWY_DYNAMIC_DISPATCH(draw_with_vectors)(buffer, screen, triangles, first_id, sides);
}

}  // namespace fitgate
#endif
