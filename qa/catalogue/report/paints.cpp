#include "qa/catalogue/report/paints.h"

#include <algorithm>
#include <numeric>

#include "qa/io/hash.h"
#include "qa/io/image_file.h"
#include "qa/raster/shading.h"
#include "qa/raster/textured.h"

namespace fitgate::catalogue {
namespace {

/// Lips and underwear do not move the median.
Vec3 colour_of_tone(const Image& tone) {
    constexpr std::size_t most_samples = 4093;
    std::vector<Rgba> samples;
    for (std::size_t i = 0; i < tone.pixels.size(); i += tone.pixels.size() / most_samples + 1)
        samples.push_back(tone.pixels[i]);
    const auto middle = samples.begin() + std::ssize(samples) / 2;
    std::ranges::nth_element(samples, middle, {}, [](const Rgba& c) {
        return std::array{c.r + c.g + c.b, +c.r, +c.g};
    });
    return to_linear(*middle);
}

}  // namespace

std::shared_ptr<const Image> PictureCache::file(const std::string& name) {
    return name.empty() ? nullptr : images_.keep(name, [&] { return read_image(root_ / name); });
}

std::shared_ptr<const Image> PictureCache::albedo(const Material& material, const std::string& owner) {
    const Texture* texture = material.base_colour_texture.get();
    if (texture == nullptr || texture->bytes.empty()) return nullptr;
    return images_.keep(content_hash(texture->bytes), [&] { return decode_image(texture->bytes, owner); });
}

Paint::Paint(const Part& part, const Finish& finish, PictureCache& cache)
    : mesh_(part.mesh),
      has_skin_tone_(!finish.skin_tone.empty() && !finish.is_head),
      mask_(mesh_.uvs.empty() ? nullptr : cache.file(finish.mask)),
      logo_(mesh_.second_uvs.empty() ? nullptr : cache.file(finish.logo)) {
    for (const Material& material : mesh_.materials)
        albedos_.push_back(has_skin_tone_ ? cache.file(finish.skin_tone) : cache.albedo(material, part.file));
    for (const Rgba tint : finish.tints) tints_.push_back(to_linear(tint));
    if (finish.is_head && !finish.skin_tone.empty()) tints_ = {colour_of_tone(*cache.file(finish.skin_tone))};
}

Vec4 Paint::in_texture(std::uint32_t material, const Vec2& uv) const {
    Vec4 colour = has_skin_tone_ ? Vec4::Ones() : mesh_.materials[material].base_colour;
    if (albedos_[material]) colour = colour.cwiseProduct(linear_texel(*albedos_[material], uv));
    if (!mask_) return colour;
    const Rgba masked = texel(*mask_, uv);
    const std::array shares{masked.r, masked.g, masked.b, masked.a};
    Vec3 tint = Vec3::Ones();
    for (std::size_t i = 0; i < tints_.size(); ++i) tint += shares.at(i) / 255.0F * (tints_[i] - tint);
    colour.head<3>() = colour.head<3>().cwiseProduct(tint);
    return colour;
}

Vec4 Paint::on_face(std::uint32_t triangle, const Vec2& place) const {
    const Triangle& corners = mesh_.triangles[triangle];
    Vec4 colour = in_texture(mesh_.triangle_materials[triangle],
                             mesh_.uvs.empty() ? Vec2(0.5F, 0.5F) : blend_corners(mesh_.uvs, corners, place));
    if (!logo_) return colour;
    const Vec2 uv = blend_corners(mesh_.second_uvs, corners, place);
    if (uv.minCoeff() <= 0 || uv.maxCoeff() >= 1) return colour;
    const Vec4 logo = linear_texel(*logo_, uv);
    colour.head<3>() += logo.w() * (logo - colour).head<3>();
    return colour;
}

Image Paint::baked(std::uint32_t material) const {
    const bool is_tinted = mask_ && !tints_.empty();
    if (!has_skin_tone_ && !is_tinted) return {};
    const Image* albedo = albedos_[material].get();
    const Image& finest = is_tinted && (albedo == nullptr || albedo->width < mask_->width) ? *mask_ : *albedo;
    Image image(finest.width, finest.height);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const Vec4 colour = in_texture(material, {(x + 0.5F) / image.width, (y + 0.5F) / image.height});
            image.at(x, y) = to_srgb(colour.head<3>());
            image.at(x, y).a = static_cast<std::uint8_t>(std::lround(255 * std::clamp(colour.w(), 0.0F, 1.0F)));
        }
    }
    return image;
}

Character coloured_by_faces(const Store& store, const Descriptor& descriptor) {
    Assembly assembly = store.assemble(descriptor);
    PictureCache cache(store.catalogue.root);
    Character& character = assembly.outfit.character;
    for (std::size_t i = 0; i < character.parts.size(); ++i) {
        Mesh& mesh = character.parts[i].mesh;
        const Paint paint(character.parts[i], assembly.finishes[i], cache);
        std::vector<Material> materials(mesh.triangles.size());
        for (std::uint32_t face = 0; face < materials.size(); ++face)
            materials[face].base_colour = paint.on_face(face, Vec2::Constant(1.0F / 3));
        mesh.materials = std::move(materials);
        std::iota(mesh.triangle_materials.begin(), mesh.triangle_materials.end(), 0);
    }
    return std::move(character);
}

Character with_baked_tints(const Store& store, const Descriptor& descriptor) {
    Assembly assembly = store.assemble(descriptor);
    PictureCache cache(store.catalogue.root);
    Character& character = assembly.outfit.character;
    std::map<std::string, std::shared_ptr<const Texture>> textures;  // All segments share one.
    for (std::size_t i = 0; i < character.parts.size(); ++i) {
        Part& part = character.parts[i];
        const Paint paint(part, assembly.finishes[i], cache);
        for (std::uint32_t material = 0; material < part.mesh.materials.size(); ++material) {
            const Image albedo = paint.baked(material);
            if (albedo.pixels.empty()) continue;
            Material& own = part.mesh.materials[material];
            if (part.mesh.uvs.empty()) {
                own.base_colour = paint.in_texture(material, {0.5F, 0.5F});
                continue;
            }
            auto& texture = textures[content_hash(
                {reinterpret_cast<const char*>(albedo.pixels.data()), sizeof(Rgba) * albedo.pixels.size()})];
            if (!texture) texture = std::make_shared<Texture>(Texture{part.name, "image/png", encode_png(albedo)});
            own.base_colour = Vec4::Ones();
            own.base_colour_texture = texture;
        }
    }
    return std::move(character);
}

}  // namespace fitgate::catalogue
