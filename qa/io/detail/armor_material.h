#pragma once

#include "qa/io/detail/glb_builder.h"

namespace fitgate::armor {

enum class PaletteStorage { embedded, beside };

/// Gives a glTF material the palette's three maps.
void attach_palette(GlbBuilder& glb, nlohmann::json& material, float glow, PaletteStorage storage);

}  // namespace fitgate::armor
