#pragma once

#include "qa/raster/id_buffer.h"

namespace fitgate {

/// What a camera and the one opposite to it see. The two share their pixels, mirrored, so a triangle is set up once.
/// Index 0 is the camera's side; for the other, nearness runs the opposite way.
struct TwoWayBuffer {
    void reset(int columns, int rows);

    /// Each triangle shows only to the side that it faces.
    void draw_one_sided(std::span<const Vec3> screen, std::span<const Triangle> triangles, std::uint32_t first_id);
    /// Both sides see each triangle. It goes to `two_sided_nearness_m`, without an id.
    void draw_two_sided(std::span<const Vec3> screen, std::span<const Triangle> triangles);

    std::array<IdBuffer, 2> one_sided;
    std::array<std::vector<float>, 2> two_sided_nearness_m;  ///< Laid out like an `IdBuffer`.
};

/// One for each thread, kept so that its megabytes are not mapped again for every view.
TwoWayBuffer& thread_two_way_buffer();

}  // namespace fitgate
