#pragma once

#include <bit>
#include <limits>
#include <span>
#include <vector>

#include "qa/raster/camera.h"

namespace fitgate {

/// For each pixel, the nearest triangle and how near it is.
struct IdBuffer {
    static constexpr std::uint32_t nothing = std::numeric_limits<std::uint32_t>::max();
    static constexpr float far_m = std::bit_cast<float>(0xF0F0F0F0U);

    static constexpr int row_padding = 8;

    /// Empties the buffer and gives it a size; its memory is kept.
    void reset(int columns, int rows);

    std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * stride + x; }

    std::uint32_t id_at(std::size_t at) const { return nearness_m[at] == far_m ? nothing : ids[at]; }
    std::uint32_t id_at(int x, int y) const { return id_at(index(x, y)); }

    int width = 0;
    int height = 0;
    int stride = 0;  ///< Rows are padded so that a vector never runs into the next.
    std::vector<float> nearness_m;
    std::vector<std::uint32_t> ids;  ///< Stale where nothing was drawn.
};

/// Which way a triangle must face to be drawn: `front` is anticlockwise to the viewer.
enum class Sides { both, front };

std::vector<Vec3> project_all(const Camera& camera, std::span<const Vec3> points_m);

/// Draws triangles over points from `Camera::project`, with ids from `first_id` up. A pixel is sampled at its
/// centre, and of two equally near triangles the earlier wins.
void draw_triangles(IdBuffer& buffer, std::span<const Vec3> screen, std::span<const Triangle> triangles,
                    std::uint32_t first_id, Sides sides);

}  // namespace fitgate
