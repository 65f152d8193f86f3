#pragma once

#include <string>
#include <vector>

#include "qa/model/image.h"
#include "qa/model/mesh.h"

namespace fitgate::armor {

// The palette has one column for each swatch. Across it the swatch wears; up it gathers dust, and down it grime.

/// How used a piece looks; each from 0 to 1.
struct State {
    float wear = 0;
    float grime = 0;
    float dust = 0;
    float glow = 0;
};

const std::vector<std::string>& swatch_names();

/// Where the swatch is new and clean.
Vec2 swatch_uv(std::size_t swatch);

/// Moves each vertex within its swatch. Dust settles on the top of a piece, and grime at its foot.
void weather(Mesh& worn, const State& state);

/// The material of every piece that uses the palette. Its name carries the glow.
Material palette_material(float glow);
/// The glow of such a material; negative for any other.
float glow_of(const Material& material);

enum class PaletteMap { colour, metal_roughness, glow };

/// 128 by 64 pixels, laid out as glTF reads them.
Image palette_image(PaletteMap map);

/// Linear RGB, as `palette_image` has it for colour, with the glow added.
Vec3 palette_colour(const Vec2& uv, float glow);

}  // namespace fitgate::armor
