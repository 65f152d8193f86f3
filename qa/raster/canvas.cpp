#include "qa/raster/canvas.h"

#include <algorithm>
#include <cmath>

namespace fitgate {
namespace {

/// Paints the pixels of a box whose `distance_px` to a stroke's middle is under half its thickness.
template <class Distance>
void stroke(Image& image, const Vec2& low, const Vec2& high, float thickness_px, Rgba colour, Distance distance_px) {
    const auto clamped = [](float value, int limit) {
        return static_cast<int>(std::clamp(value, 0.0F, static_cast<float>(limit)));
    };
    const float reach_px = thickness_px / 2 + 1;
    for (int y = clamped(low.y() - reach_px, image.height); y < clamped(high.y() + reach_px + 1, image.height); ++y) {
        for (int x = clamped(low.x() - reach_px, image.width); x < clamped(high.x() + reach_px + 1, image.width); ++x) {
            const float cover = std::clamp(thickness_px / 2 + 0.5F - distance_px(Vec2(x + 0.5F, y + 0.5F)), 0.0F, 1.0F);
            blend_pixel(image, x, y, colour, cover);
        }
    }
}

}  // namespace

void blend_pixel(Image& image, int x, int y, Rgba colour, float share) {
    if (x < 0 || y < 0 || x >= image.width || y >= image.height) return;
    const auto mix = [&](std::uint8_t under, std::uint8_t over) {
        return static_cast<std::uint8_t>(under + share * (over - under));
    };
    Rgba& pixel = image.at(x, y);
    pixel = {mix(pixel.r, colour.r), mix(pixel.g, colour.g), mix(pixel.b, colour.b), pixel.a};
}

void fill_rectangle(Image& image, int left, int top, int width, int height, Rgba colour) {
    for (int y = std::max(top, 0); y < std::min(top + height, image.height); ++y) {
        for (int x = std::max(left, 0); x < std::min(left + width, image.width); ++x) image.at(x, y) = colour;
    }
}

void paste(Image& image, const Image& piece, int left, int top) {
    for (int y = std::max(top, 0); y < std::min(top + piece.height, image.height); ++y) {
        for (int x = std::max(left, 0); x < std::min(left + piece.width, image.width); ++x)
            image.at(x, y) = piece.at(x - left, y - top);
    }
}

void draw_line(Image& image, const Vec2& from, const Vec2& to, float thickness_px, Rgba colour) {
    const Vec2 along = to - from;
    const float length_px2 = std::max(along.squaredNorm(), 1e-12F);
    stroke(image, from.cwiseMin(to), from.cwiseMax(to), thickness_px, colour, [&](const Vec2& pixel) {
        return (from + std::clamp((pixel - from).dot(along) / length_px2, 0.0F, 1.0F) * along - pixel).norm();
    });
}

void draw_ring(Image& image, const Vec2& centre, float radius_px, float thickness_px, Rgba colour) {
    const Vec2 reach = Vec2::Constant(radius_px);
    stroke(image, centre - reach, centre + reach, thickness_px, colour,
           [&](const Vec2& pixel) { return std::abs((pixel - centre).norm() - radius_px); });
}

}  // namespace fitgate
