#include "qa/report/pictures/own_look.h"

#include <algorithm>

#include "qa/geometry/points.h"
#include "qa/io/hash.h"
#include "qa/io/image_cache.h"
#include "qa/io/image_file.h"
#include "qa/model/error.h"
#include "qa/raster/canvas.h"
#include "qa/raster/shading.h"

namespace fitgate {
namespace {

/// Null if it has none. Every picture of a run shows the same few, so they are kept for all.
std::shared_ptr<const Image> albedo_of(const Material& material) {
    static ImageCache cache;
    const Texture* texture = material.base_colour_texture.get();
    if (texture == nullptr || texture->bytes.empty()) return nullptr;
    const std::shared_ptr<const Image> image = cache.keep(content_hash(texture->bytes), [&] {
        try {
            return decode_image(texture->bytes, texture->name);
        } catch (const InputError&) {
            return Image();
        }
    });
    return image->pixels.empty() ? nullptr : image;
}

}  // namespace

OwnLook::OwnLook(const Character& character, const Posture& posture) {
    for (const Part& part : character.parts) {
        if (part.declared.culled) continue;
        const Mesh& mesh = part.mesh;
        std::vector<std::shared_ptr<const Image>> albedos;
        albedos.reserve(mesh.materials.size());
        for (const Material& material : mesh.materials)
            albedos.push_back(mesh.uvs.empty() ? nullptr : albedo_of(material));
        const auto colour_at = [&mesh, albedos](std::uint32_t face, const Vec2& place) {
            const std::uint32_t material = mesh.triangle_materials[face];
            const Triangle& corners = mesh.triangles[face];
            Vec4 colour = mesh.materials[material].base_colour;
            if (!mesh.colours.empty()) colour = colour.cwiseProduct(blend_corners(mesh.colours, corners, place));
            if (albedos[material])
                colour = colour.cwiseProduct(linear_texel(*albedos[material], blend_corners(mesh.uvs, corners, place)));
            return colour;
        };
        PaintedMesh& painted = meshes.emplace_back(PaintedMesh{skin_mesh(mesh, posture), mesh.triangles, colour_at});
        painted.normals = normals_by_area(painted.points_m, mesh.triangles);
        for (const std::uint32_t number : mesh.triangle_materials) {
            const Material& material = mesh.materials[number];
            painted.cutoffs.push_back(material.alpha_mode == AlphaMode::opaque ? 0 : material.alpha_cutoff);
        }
    }
}

bool has_textures(const Character& character) {
    return std::ranges::any_of(character.parts, [](const Part& part) {
        return !part.declared.culled && !part.mesh.uvs.empty() &&
               std::ranges::any_of(part.mesh.materials, [](const Material& one) { return albedo_of(one) != nullptr; });
    });
}

Image with_fewer_shades(Image image) {
    for (Rgba& pixel : image.pixels) {
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) *channel |= 3U;
    }
    return image;
}

Image draw_portrait(const Character& character) {
    constexpr int width_px = 320;
    constexpr int height_px = 360;
    const OwnLook look(character, rest_posture(character.skeleton));
    Box all;
    for (const PaintedMesh& mesh : look.meshes) {
        for (const Vec3& point : mesh.points_m) all.extend(point);
    }
    Image portrait(2 * width_px, height_px, paper_colour);
    for (int side = 0; side < 2 && !all.isEmpty(); ++side) {
        const Camera camera = frame_box(view_direction(15.0F + 180.0F * side, 4), all, width_px, height_px);
        paste(portrait, render_painted(look.meshes, camera), side * width_px, 0);
    }
    return with_fewer_shades(std::move(portrait));
}

}  // namespace fitgate
