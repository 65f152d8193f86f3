#include "qa/io/armor/piece_glb.h"

#include "qa/io/detail/armor_material.h"
#include "qa/io/image_file.h"
#include "qa/tailor/armor/palette.h"

namespace fitgate::armor {

const std::array<Texture, 3>& palette_textures() {
    static const std::array<Texture, 3> textures{{
        {"palette-colour.png", "image/png", encode_png(palette_image(PaletteMap::colour))},
        {"palette-metal-roughness.png", "image/png", encode_png(palette_image(PaletteMap::metal_roughness))},
        {"palette-glow.png", "image/png", encode_png(palette_image(PaletteMap::glow))},
    }};
    return textures;
}

void attach_palette(GlbBuilder& glb, nlohmann::json& material, float glow, PaletteStorage storage) {
    // Without mipmaps, which would blend the swatches.
    constexpr int linear = 9729;
    constexpr int clamped = 33071;
    const int sampler = glb.add_once(
        "samplers", {{"magFilter", linear}, {"minFilter", linear}, {"wrapS", clamped}, {"wrapT", clamped}});
    const auto texture_of = [&](PaletteMap map) {
        const Texture& file = palette_textures()[static_cast<std::size_t>(map)];
        const int image =
            storage == PaletteStorage::embedded ? glb.add_image(file) : glb.add_once("images", {{"uri", file.name}});
        return glb.add_once("textures", {{"source", image}, {"sampler", sampler}});
    };
    material["pbrMetallicRoughness"]["baseColorTexture"]["index"] = texture_of(PaletteMap::colour);
    material["pbrMetallicRoughness"]["metallicRoughnessTexture"]["index"] = texture_of(PaletteMap::metal_roughness);
    material["emissiveTexture"]["index"] = texture_of(PaletteMap::glow);
    material["emissiveFactor"] = {glow, glow, glow};
}

std::string encode_piece_glb(const Piece& piece) {
    using Use = GlbBuilder::Use;
    GlbBuilder glb;
    glb.json()["asset"] = {{"version", "2.0"}, {"generator", "fitgate"}};
    nlohmann::json material{{"name", palette_material(0).name}, {"doubleSided", true}};
    attach_palette(glb, material, 0, PaletteStorage::beside);
    nlohmann::json primitive{{"material", glb.add("materials", std::move(material))}};
    primitive["attributes"]["POSITION"] = glb.add_vectors(piece.mesh.positions, Use::vertices, true);
    primitive["attributes"]["TEXCOORD_0"] = glb.add_vectors(piece.mesh.uvs, Use::vertices);
    primitive["indices"] = glb.add_indices(piece.mesh.triangles);
    const int mesh = glb.add("meshes", {{"name", piece.name}, {"primitives", nlohmann::json::array({primitive})}});
    const int node = glb.add("nodes", {{"name", piece.name}, {"mesh", mesh}});
    glb.json()["scene"] = glb.add("scenes", {{"nodes", nlohmann::json::array({node})}});
    return glb.finish();
}

}  // namespace fitgate::armor
