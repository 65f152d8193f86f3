#include "qa/outfit/alpha_masks.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/motion/skinning.h"
#include "qa/outfit/cut_outs.h"
#include "qa/outfit/texture_cache.h"

namespace fitgate {
namespace {

bool is_masked(const Material& material) {
    return material.alpha_mode == AlphaMode::mask;
}

std::vector<const Image*> masks_of(const Part& part, TextureCache& cache, std::vector<std::string>& notes) {
    std::vector<const Image*> masks;
    for (const Material& material : part.mesh.materials) {
        const Texture* texture = is_masked(material) ? material.base_colour_texture.get() : nullptr;
        masks.push_back(texture == nullptr ? nullptr : cache.image_of(*texture));
        if (texture == nullptr || masks.back() != nullptr) continue;
        std::string note =
            fmt::format("The cut-out texture \"{}\" of {} {}, so all of it counts as {}.", texture->name, part.name,
                        texture->bytes.empty() ? "is missing, or is not PNG, JPEG or WebP" : "cannot be read",
                        to_string(kind_of(part)));
        if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
    }
    return masks;
}

float rest_area_m2(const Mesh& mesh, const Posture& rest) {
    const std::vector<Vec3> points = skin_mesh(mesh, rest);
    float area = 0;
    for (const Triangle& face : mesh.triangles) area += area_of({points[face[0]], points[face[1]], points[face[2]]});
    return area;
}

}  // namespace

void cut_along_alpha_masks(Outfit& outfit) {
    TextureCache cache;
    for (Part& part : outfit.character.parts) {
        if (kind_of(part) == Kind::feature || std::ranges::none_of(part.mesh.materials, is_masked)) continue;
        const std::vector<const Image*> textures = masks_of(part, cache, outfit.notes);
        const Posture rest = rest_posture(outfit.character.skeleton);
        Mesh solid = without_clear_cloth(part.mesh, skin_mesh(part.mesh, rest), textures);
        const float clear_share = 1 - rest_area_m2(solid, rest) / rest_area_m2(part.mesh, rest);
        if (!(clear_share > 1e-4F)) continue;
        outfit.notes.push_back(fmt::format("{:.0f}% of {} is cut out by alpha, and {} there.", 100 * clear_share,
                                           part.name, part.role == Role::skin ? "is not drawn" : "covers nothing"));
        part.uncut_triangles = part.mesh.triangles.size();
        part.mesh = std::move(solid);
    }
    std::erase_if(outfit.character.parts, [](const Part& part) { return part.mesh.triangles.empty(); });
}

}  // namespace fitgate
