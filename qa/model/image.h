#pragma once

#include <cstdint>
#include <vector>

namespace fitgate {

/// sRGB, with alpha that is not multiplied in.
struct Rgba {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    bool operator==(const Rgba&) const = default;
};

struct Image {
    Image() = default;
    Image(int columns, int rows, Rgba fill = {})
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

    Rgba& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    const Rgba& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }

    int width = 0;
    int height = 0;
    std::vector<Rgba> pixels;  ///< Row by row, from the top.
};

}  // namespace fitgate
