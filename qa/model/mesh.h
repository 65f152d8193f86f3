#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "qa/model/skeleton.h"

namespace fitgate {

/// An image as its file holds it; decoding is left to whoever needs the pixels.
struct Texture {
    std::string name;
    std::string mime_type;
    std::string bytes;  ///< Empty if the file names an image that is not there.
};

enum class AlphaMode { opaque, mask, blend };

struct Material {
    std::string name;
    Vec4 base_colour = Vec4::Ones();  ///< Linear RGBA.
    std::shared_ptr<const Texture> base_colour_texture;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    float metallic = 0;
    float roughness = 0.9F;
    bool double_sided = false;
    // These are only carried from one file to another.
    std::shared_ptr<const Texture> metal_roughness_texture = {};
    std::shared_ptr<const Texture> emissive_texture = {};
    Vec3 emissive = Vec3::Zero();  ///< Multiplies that texture.
    bool has_swatches = false;     ///< Its textures are clamped and have no mipmaps, which would blend the swatches.
};

struct MorphTarget {
    std::string name;  ///< A suite sets the targets of one name together, in every part.
    float rest_weight = 0;
    std::vector<Vec3> offsets;  ///< One per vertex.
    std::string channel = {};   ///< What a clip keys to move this mesh's target alone. It may be empty.
    /// For a shape with in-betweens, which all have its name: points of the line from its weight to this target's.
    std::vector<Vec2> response = {};
};

struct Influence {
    std::uint32_t joint = 0;  ///< Index into `Mesh::joints`.
    float weight = 0;
};

struct Joint {
    BoneIndex bone = no_bone;
    Affine inverse_bind = Affine::Identity();  ///< From the mesh's space to the bone's.
};

/// Triangles in bind space, and how they follow a skeleton. A rigid mesh has one joint.
struct Mesh {
    std::vector<Vec3> positions;
    // Each of these is empty, or has one value per vertex.
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<Vec2> second_uvs;
    std::vector<Vec4> colours;
    std::vector<std::uint32_t> source_vertices;  ///< Numbers in the file, counted through a mesh's primitives.

    std::vector<Triangle> triangles;
    std::vector<std::uint32_t> triangle_materials;  ///< One index into `materials` per triangle.
    std::vector<std::uint32_t> source_faces;        ///< Empty, or one per triangle, like `source_vertices`.
    std::vector<Material> materials;

    std::vector<MorphTarget> morphs;

    std::vector<Joint> joints;
    std::vector<std::uint32_t> influence_starts{0};  ///< One more than there are vertices.
    std::vector<Influence> influences;
    /// By source vertex, the share of its skinning that blends dual quaternions. Empty if all is linear.
    std::vector<float> dual_quaternion_shares = {};

    /// Heaviest first; the weights add up to 1.
    std::span<const Influence> influences_of(std::size_t vertex) const {
        return {influences.data() + influence_starts[vertex], influences.data() + influence_starts[vertex + 1]};
    }
};

/// Gives the next vertex its influences: merges repeats, drops zeros, sorts and normalises.
/// Returns false, and adds nothing, if no weight is positive.
bool append_influences(Mesh& mesh, std::span<const Influence> influences);

/// Replaces the mesh's skin with one joint that carries every vertex.
void bind_rigidly(Mesh& mesh, const Joint& joint);

/// The listed triangles, with only the vertices and materials that they use.
Mesh select_triangles(const Mesh& mesh, std::span<const std::uint32_t> triangles);

}  // namespace fitgate
