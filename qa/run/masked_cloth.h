#pragma once

#include "qa/analysis/outfit.h"

namespace fitgate {

/// Takes out of every garment what its alpha-masked materials leave clear, and notes it. Skin is left whole. Only for
/// examining: the meshes are no longer their files'. No image is decoded unless a masked material has one.
void cut_out_masked_cloth(Outfit& outfit);

}  // namespace fitgate
