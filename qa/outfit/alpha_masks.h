#pragma once

#include "qa/outfit/outfit.h"

namespace fitgate {

/// Takes out of skin and garments what their alpha-masked materials leave clear, and notes it. No image is decoded
/// unless a masked material has one.
void cut_along_alpha_masks(Outfit& outfit);

}  // namespace fitgate
