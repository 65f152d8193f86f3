#pragma once

#include "qa/analysis/frame.h"
#include "qa/analysis/skin_claim.h"
#include "qa/raster/camera.h"

namespace fitgate {

/// Pixels that touch, by a side or a corner, and show claimed skin just in front of cloth.
struct KeyedComponent {
    std::vector<Vec3> pixels;  ///< Their centres, as `Camera::project` gives them.
    // Those of the pixel nearest to the middle.
    PartIndex skin = no_part;
    PartIndex garment = no_part;
    Vec3 middle_m = Vec3::Zero();
    std::vector<std::uint32_t> triangles;  ///< Of `skin`, each once.
};

struct KeyedView {
    Camera camera;
    std::vector<KeyedComponent> components;
    std::size_t exposed_pixels = 0;  ///< Claimed skin that still shows once the garments have moved.
};

/// Draws the character, then the garments `nudge_m` nearer, and compares. The picture is cropped to the claimed skin,
/// however large that is, and its pixels keep their place in the world, so that the crop changes nothing.
KeyedView key_view(Frame& frame, const SkinClaim& claim, const Vec3& toward, float pixel_m, float nudge_m);

}  // namespace fitgate
