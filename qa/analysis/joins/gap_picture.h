#pragma once

#include "qa/analysis/joins/gaps.h"

namespace fitgate {

/// A point where the body would be if none had been removed.
struct Probe {
    Ray sight;    ///< From there towards a camera.
    Vec3 onward;  ///< The way in which the missing body goes on.
    float width_m;
    PartIndex part = no_part;  ///< The skin that ends beside it, if any does.
    std::uint32_t triangle = no_triangle;
};

enum class Behind { something, inside, background };

/// What each ray meets first. The inside is the back of skin or cloth, or a lining, with room before it.
std::vector<Behind> look_behind(Frame& frame, std::span<const Ray> rays);

/// Measures one gap, pixel by pixel, for the camera that most of its probes face.
SeenGap picture_gap(Frame& frame, std::span<const Probe> probes);

}  // namespace fitgate
