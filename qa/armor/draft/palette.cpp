#include "qa/armor/draft/palette.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "qa/geometry/points.h"
#include "qa/raster/shading.h"

namespace fitgate::armor {
namespace {

struct Swatch {
    const char* name;
    Rgba fresh;
    Rgba worn;
    float metallic;
    float roughness;
    Rgba light{0, 0, 0};
};

constexpr std::array<Swatch, 8> swatches{{
    {"steel", {186, 194, 206}, {140, 108, 88}, 1, 0.35F},
    {"iron", {88, 92, 102}, {128, 78, 50}, 1, 0.55F},
    {"brass", {214, 168, 74}, {98, 138, 112}, 1, 0.35F},
    {"leather", {128, 82, 48}, {176, 140, 100}, 0, 0.75F},
    {"hide", {66, 46, 38}, {118, 96, 78}, 0, 0.85F},
    {"paint", {158, 38, 40}, {160, 118, 108}, 0, 0.6F},
    {"bone", {226, 214, 184}, {170, 150, 108}, 0, 0.6F},
    {"ember", {22, 24, 30}, {40, 36, 36}, 0, 0.5F, {255, 150, 50}},
}};

constexpr int swatch_width_px = 16;
constexpr int palette_width_px = swatch_width_px * static_cast<int>(swatches.size());
constexpr int palette_height_px = 64;
constexpr std::string_view palette_material_prefix = "armor-palette-glow-";

/// A place in the palette. `dirt` is -1 for all dust and 1 for all grime.
struct Shade {
    std::size_t swatch = 0;
    float wear = 0;
    float dirt = 0;
};

// Ramps end at the centres of their outer pixels, so that filtering never reaches the next swatch.
Vec2 uv_of_shade(const Shade& shade) {
    return {(shade.swatch * swatch_width_px + 0.5F + shade.wear * (swatch_width_px - 1)) / palette_width_px,
            0.5F + 0.5F * shade.dirt * (palette_height_px - 1) / palette_height_px};
}

Shade shade_at(const Vec2& uv) {
    const float column = std::clamp(uv.x() * palette_width_px, 0.5F, palette_width_px - 0.5F);
    const auto swatch = static_cast<std::size_t>(column / swatch_width_px);
    return {swatch, std::clamp((column - swatch * swatch_width_px - 0.5F) / (swatch_width_px - 1), 0.0F, 1.0F),
            std::clamp((2 * uv.y() - 1) * palette_height_px / (palette_height_px - 1), -1.0F, 1.0F)};
}

Rgba palette_texel(PaletteMap map, const Shade& shade) {
    const Swatch& swatch = swatches[shade.swatch];
    const float cover = 0.8F * std::abs(shade.dirt);
    const auto byte = [](float value) { return static_cast<std::uint8_t>(std::lround(value)); };
    const auto mix = [&](Rgba a, Rgba b, float share) {
        return Rgba{byte(a.r + share * (b.r - a.r)), byte(a.g + share * (b.g - a.g)), byte(a.b + share * (b.b - a.b))};
    };
    if (map == PaletteMap::glow) return mix(swatch.light, {0, 0, 0}, cover);
    if (map == PaletteMap::colour) {
        return mix(mix(swatch.fresh, swatch.worn, shade.wear), shade.dirt < 0 ? Rgba{204, 184, 146} : Rgba{40, 34, 24},
                   cover);
    }
    const Rgba finish{255, byte(255 * swatch.roughness), byte(255 * swatch.metallic)};
    return mix(finish, {255, 240, 0}, std::max(0.6F * shade.wear, cover));
}

}  // namespace

const std::vector<std::string>& swatch_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> list(swatches.size());
        std::ranges::transform(swatches, list.begin(), &Swatch::name);
        return list;
    }();
    return names;
}

Vec2 swatch_uv(std::size_t swatch) {
    return uv_of_shade({swatch});
}

void weather(Mesh& worn, const State& state) {
    const Box bounds = box_around(worn.positions);
    for (std::size_t vertex = 0; vertex < worn.uvs.size(); ++vertex) {
        const float height = (worn.positions[vertex].y() - bounds.min().y()) / std::max(bounds.sizes().y(), 1e-6F);
        // Knuth's multiplicative hash makes wear patchy, and the same on every build.
        const float exposure = 0.4F + 0.6F * ((static_cast<std::uint32_t>(vertex) * 2654435761U) >> 24U) / 255;
        Shade shade = shade_at(worn.uvs[vertex]);
        shade.wear = std::min(shade.wear + state.wear * exposure, 1.0F);
        shade.dirt = std::clamp(shade.dirt + state.grime * (1 - height) - state.dust * height, -1.0F, 1.0F);
        worn.uvs[vertex] = uv_of_shade(shade);
    }
    std::ranges::fill(worn.materials, palette_material(state.glow));
}

Material palette_material(float glow) {
    return {.name = fmt::format("{}{}", palette_material_prefix, std::lround(100 * glow)),
            .metallic = 1,
            .roughness = 1,
            .double_sided = true};
}

float glow_of(const Material& material) {
    if (!material.name.starts_with(palette_material_prefix)) return -1;
    int percent = 0;
    const std::string_view digits = std::string_view(material.name).substr(palette_material_prefix.size());
    std::from_chars(digits.data(), digits.data() + digits.size(), percent);
    return std::clamp(percent, 0, 100) / 100.0F;
}

Image palette_image(PaletteMap map) {
    Image image(palette_width_px, palette_height_px);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            image.at(x, y) = palette_texel(map, shade_at({(x + 0.5F) / image.width, (y + 0.5F) / image.height}));
    }
    return image;
}

Vec3 palette_colour(const Vec2& uv, float glow) {
    const Shade shade = shade_at(uv);
    return to_linear(palette_texel(PaletteMap::colour, shade)) +
           glow * to_linear(palette_texel(PaletteMap::glow, shade));
}

}  // namespace fitgate::armor
