#include "qa/run/masked_cloth.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/analysis/cut_outs.h"
#include "qa/io/image_file.h"
#include "qa/model/error.h"
#include "qa/motion/skinning.h"

namespace fitgate {
namespace {

bool is_masked(const Material& material) {
    return material.alpha_mode == AlphaMode::mask;
}

/// Null, with a note, if it is missing or cannot be read: that must not stop a geometry check.
std::unique_ptr<Image> decode_mask(const Texture& texture, const Part& part, std::vector<std::string>& notes) {
    try {
        if (!texture.bytes.empty()) return std::make_unique<Image>(decode_image(texture.bytes, texture.name));
    } catch (const InputError&) {
    }
    notes.push_back(fmt::format("The cut-out texture \"{}\" of {} {}, so all of it counts as cloth.", texture.name,
                                part.name, texture.bytes.empty() ? "is missing" : "cannot be read"));
    return nullptr;
}

float rest_area_m2(const Mesh& mesh, const Posture& rest) {
    const std::vector<Vec3> points = skin_mesh(mesh, rest);
    float area = 0;
    for (const Triangle& face : mesh.triangles) area += area_of({points[face[0]], points[face[1]], points[face[2]]});
    return area;
}

}  // namespace

void cut_out_masked_cloth(Outfit& outfit) {
    std::map<const Texture*, std::unique_ptr<Image>> images;
    for (Part& part : outfit.character.parts) {
        const std::vector<Material>& materials = part.mesh.materials;
        if (part.role == Role::skin || std::none_of(materials.begin(), materials.end(), is_masked)) continue;
        std::vector<const Image*> textures(materials.size(), nullptr);
        for (std::size_t i = 0; i < materials.size(); ++i) {
            const Texture* texture = materials[i].base_colour_texture.get();
            if (!is_masked(materials[i]) || texture == nullptr) continue;
            if (!images.contains(texture)) images[texture] = decode_mask(*texture, part, outfit.notes);
            textures[i] = images[texture].get();
        }
        const Posture rest = rest_posture(outfit.character.skeleton);
        Mesh solid = without_clear_cloth(part.mesh, skin_mesh(part.mesh, rest), textures);
        const float clear_share = 1 - rest_area_m2(solid, rest) / rest_area_m2(part.mesh, rest);
        if (!(clear_share > 1e-4F)) continue;
        outfit.notes.push_back(
            fmt::format("{:.0f}% of {} is cut out by alpha, and covers nothing there.", 100 * clear_share, part.name));
        part.declared.traits["drawn_triangles"] = std::to_string(part.mesh.triangles.size());
        part.mesh = std::move(solid);
    }
    std::erase_if(outfit.character.parts, [](const Part& part) { return part.mesh.triangles.empty(); });
}

}  // namespace fitgate
