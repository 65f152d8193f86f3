#pragma once

#include "qa/generate/wardrobe/fitter.h"

namespace fitgate::gen {

/// One ring of a hat, in units of its band: `spread` 1 is the band's own size and `rise` 1 its half width.
struct Turn {
    float spread, rise;
    Zone zone = Zone::hat;
    float lean = 0;                ///< Backwards.
    std::vector<float> wave = {};  ///< Empty, or more rise at each point of the band.
};

/// Lofts a hat from the band, which stands a rung beyond the hair, and returns the band's centre.
Anchor add_hat(Fitter& fit, std::span<const Turn> turns);

}  // namespace fitgate::gen
