#pragma once

#include "qa/catalogue/files/store.h"
#include "qa/io/image_cache.h"

namespace fitgate::catalogue {

/// Decodes each of a catalogue's pictures once. Any thread may call it. A damaged picture throws `InputError`.
class PictureCache {
public:
    explicit PictureCache(Path root) : root_(std::move(root)) {}

    /// Null for an empty name.
    std::shared_ptr<const Image> file(const std::string& name);
    /// Null if the material has no albedo. `owner` is for errors.
    std::shared_ptr<const Image> albedo(const Material& material, const std::string& owner);

private:
    Path root_;
    ImageCache images_;
};

/// The colours of one part as the game shows them: albedo, tints through the mask, then the logo.
class Paint {
public:
    /// The part must outlive this.
    Paint(const Part& part, const Finish& finish, PictureCache& cache);

    /// Linear RGBA, without the logo.
    Vec4 in_texture(std::uint32_t material, const Vec2& uv) const;
    /// The same with the logo, at a place on a triangle.
    Vec4 on_face(std::uint32_t triangle, const Vec2& place) const;

    /// The material's albedo as `in_texture` gives it. It is empty if the finish changes nothing.
    Image baked(std::uint32_t material) const;

private:
    const Mesh& mesh_;
    std::vector<std::shared_ptr<const Image>> albedos_;
    bool has_skin_tone_;
    std::shared_ptr<const Image> mask_;
    std::shared_ptr<const Image> logo_;
    std::vector<Vec3> tints_;
};

/// The character with one flat colour on each face, for pictures that sample no texture.
Character coloured_by_faces(const Store& store, const Descriptor& descriptor);

/// The character with its skin tone and tints baked into its albedos. Logos lie in other UVs, and are left out.
Character with_baked_tints(const Store& store, const Descriptor& descriptor);

}  // namespace fitgate::catalogue
