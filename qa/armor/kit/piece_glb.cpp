#include "qa/armor/kit/piece_glb.h"

#include "qa/armor/draft/palette.h"
#include "qa/io/detail/glb_builder.h"
#include "qa/io/image_file.h"

namespace fitgate::armor {

const std::array<Texture, 3>& palette_textures() {
    static const std::array<Texture, 3> textures{{
        {"palette-colour.png", "image/png", encode_png(palette_image(PaletteMap::colour))},
        {"palette-metal-roughness.png", "image/png", encode_png(palette_image(PaletteMap::metal_roughness))},
        {"palette-glow.png", "image/png", encode_png(palette_image(PaletteMap::glow))},
    }};
    return textures;
}

Material with_palette_textures(Material material) {
    const float glow = glow_of(material);
    if (glow < 0) return material;
    material.base_colour_texture = std::make_shared<Texture>(palette_textures()[0]);
    material.metal_roughness_texture = std::make_shared<Texture>(palette_textures()[1]);
    material.emissive_texture = std::make_shared<Texture>(palette_textures()[2]);
    material.emissive.setConstant(glow);
    material.has_swatches = true;
    return material;
}

std::string encode_piece_glb(const Piece& piece) {
    using Use = GlbBuilder::Use;
    GlbBuilder glb;
    glb.json()["asset"] = {{"version", "2.0"}, {"generator", "fitgate"}};
    nlohmann::json primitive{
        {"material", glb.add_material(with_palette_textures(palette_material(0)), GlbBuilder::Images::beside)}};
    primitive["attributes"]["POSITION"] = glb.add_vectors(piece.mesh.positions, Use::vertices, true);
    primitive["attributes"]["TEXCOORD_0"] = glb.add_vectors(piece.mesh.uvs, Use::vertices);
    primitive["indices"] = glb.add_indices(piece.mesh.triangles);
    const int mesh = glb.add("meshes", {{"name", piece.name}, {"primitives", nlohmann::json::array({primitive})}});
    const int node = glb.add("nodes", {{"name", piece.name}, {"mesh", mesh}});
    glb.json()["scene"] = glb.add("scenes", {{"nodes", nlohmann::json::array({node})}});
    return glb.finish();
}

}  // namespace fitgate::armor
