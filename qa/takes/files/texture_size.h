#pragma once

#include "qa/model/mesh.h"

namespace fitgate {

/// The longer side in pixels, or 0 for a texture that is missing or cannot be read. A PNG's or JPEG's comes from its
/// header, without loading the image codecs.
int longer_side_px(const Texture& texture);

}  // namespace fitgate
