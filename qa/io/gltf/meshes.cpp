#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "qa/io/detail/gltf_document.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

using Attributes = std::map<std::string, int>;

/// Empty if the primitive lacks the attribute.
template <class Vector>
std::vector<Vector> read_attribute(const tinygltf::Model& model, const Attributes& attributes, const std::string& name,
                                   std::size_t vertex_count) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return {};
    std::vector<Vector> values = read_vectors<Vector>(model, found->second);
    if (values.size() != vertex_count) {
        throw DamagedFile(fmt::format("accessor {} has {} values of {} for {} vertices", found->second, values.size(),
                                      name, vertex_count));
    }
    return values;
}

std::vector<Vec4> read_colours(const tinygltf::Model& model, const Attributes& attributes, std::size_t vertex_count) {
    const auto found = attributes.find("COLOR_0");
    if (found == attributes.end() ||
        referenced(model.accessors, found->second, "accessor").type == TINYGLTF_TYPE_VEC4) {
        return read_attribute<Vec4>(model, attributes, "COLOR_0", vertex_count);
    }
    std::vector<Vec4> colours;
    for (const Vec3& colour : read_attribute<Vec3>(model, attributes, "COLOR_0", vertex_count)) {
        colours.emplace_back(colour.x(), colour.y(), colour.z(), 1.0F);
    }
    return colours;
}

std::vector<Triangle> read_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                                     std::size_t vertex_count) {
    std::vector<std::uint32_t> order(vertex_count);
    std::iota(order.begin(), order.end(), 0);
    if (primitive.indices >= 0) order = read_integers(model, primitive.indices, 1);
    for (const std::uint32_t vertex : order) {
        if (vertex >= vertex_count) {
            throw DamagedFile(
                fmt::format("accessor {} names vertex {} of {}", primitive.indices, vertex, vertex_count));
        }
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES && order.size() % 3 != 0)
        throw DamagedFile(fmt::format("a list of triangles has {} corners", order.size()));
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i + 2 < order.size(); i += primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            triangles.push_back({order[i + 1], order[i + 2], order[0]});
        } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) {
            triangles.push_back({order[i], order[i + 2], order[i + 1]});
        } else {
            triangles.push_back({order[i], order[i + 1], order[i + 2]});
        }
    }
    return triangles;
}

/// Returns how many vertices have no weight.
std::size_t read_influences(const tinygltf::Model& model, const Attributes& attributes, std::size_t joint_count,
                            Mesh& piece, std::vector<float>& sums) {
    const std::size_t vertex_count = piece.positions.size();
    std::vector<std::vector<std::uint32_t>> joint_sets;
    std::vector<std::vector<Vec4>> weight_sets;
    for (int set = 0; attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
        joint_sets.push_back(read_integers(model, attributes.at(fmt::format("JOINTS_{}", set)), 4));
        weight_sets.push_back(read_attribute<Vec4>(model, attributes, fmt::format("WEIGHTS_{}", set), vertex_count));
        if (joint_sets.back().size() != 4 * vertex_count || weight_sets.back().size() != vertex_count) {
            throw DamagedFile(fmt::format("JOINTS_{0} and WEIGHTS_{0} do not cover every vertex", set));
        }
    }
    std::size_t unweighted = 0;
    std::vector<Influence> influences;
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        influences.clear();
        for (std::size_t set = 0; set < joint_sets.size(); ++set) {
            for (int i = 0; i < 4; ++i) {
                const Influence influence{joint_sets[set][4 * vertex + i], weight_sets[set][vertex][i]};
                if (!std::isfinite(influence.weight))
                    throw DamagedFile(fmt::format("a weight of vertex {} is NaN or infinite", vertex));
                if (influence.weight > 0 && influence.joint >= joint_count) {
                    throw DamagedFile(
                        fmt::format("vertex {} names joint {} of {}", vertex, influence.joint, joint_count));
                }
                influences.push_back(influence);
            }
        }
        if (!append_influences_or(0, piece, influences, sums)) ++unweighted;
    }
    return unweighted;
}

std::shared_ptr<const Texture> image_of_texture(const GltfDocument& document, int index) {
    if (index < 0) return nullptr;
    const tinygltf::Texture& texture = referenced(document.model.textures, index, "texture");
    int image = texture.source;
    // WebP, KTX2 and AVIF each have an extension of this shape.
    for (const auto& [name, extension] : texture.extensions) {
        if (image < 0 && extension.Has("source")) image = extension.Get("source").GetNumberAsInt();
    }
    return image < 0 ? nullptr : referenced(document.images, image, "image");
}

Material read_material(const GltfDocument& document, int index) {
    Material material;
    if (index < 0) return material;
    const tinygltf::Material& source = referenced(document.model.materials, index, "material");
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    material.name = printable(source.name);
    if (pbr.baseColorFactor.size() == 4)
        material.base_colour = Eigen::Vector4d(pbr.baseColorFactor.data()).cast<float>();
    material.metallic = static_cast<float>(pbr.metallicFactor);
    material.roughness = static_cast<float>(pbr.roughnessFactor);
    material.double_sided = source.doubleSided;
    material.alpha_cutoff = static_cast<float>(source.alphaCutoff);
    if (source.alphaMode == "MASK") material.alpha_mode = AlphaMode::mask;
    if (source.alphaMode == "BLEND") material.alpha_mode = AlphaMode::blend;
    material.base_colour_texture = image_of_texture(document, pbr.baseColorTexture.index);
    if (pbr.metallicRoughnessTexture.texCoord == 0)
        material.metal_roughness_texture = image_of_texture(document, pbr.metallicRoughnessTexture.index);
    if (source.emissiveTexture.texCoord == 0)
        material.emissive_texture = image_of_texture(document, source.emissiveTexture.index);
    if (source.emissiveFactor.size() == 3)
        material.emissive = Eigen::Vector3d(source.emissiveFactor.data()).cast<float>();
    if (const int sampler =
            material.base_colour_texture ? document.model.textures[pbr.baseColorTexture.index].sampler : -1;
        sampler >= 0 && sampler < std::ssize(document.model.samplers)) {
        const tinygltf::Sampler& lookup = document.model.samplers[sampler];
        material.has_swatches = lookup.minFilter == TINYGLTF_TEXTURE_FILTER_LINEAR &&
                                lookup.wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE && lookup.wrapT == lookup.wrapS;
    }
    return material;
}

/// Makes the first UVs those by which the base colour is looked up. gltfpack keeps their scale in the material.
void resolve_texture_lookup(const tinygltf::Model& model, int material, Mesh& piece) {
    if (material < 0) return;
    const tinygltf::TextureInfo& lookup = model.materials[material].pbrMetallicRoughness.baseColorTexture;
    const auto found = lookup.extensions.find("KHR_texture_transform");
    const tinygltf::Value transform = found == lookup.extensions.end() ? tinygltf::Value() : found->second;
    const auto number = [&](const char* key, int index, double fallback) {
        if (!transform.Has(key)) return static_cast<float>(fallback);
        const tinygltf::Value& given = transform.Get(key);
        return static_cast<float>((given.IsArray() ? given.Get(index) : given).GetNumberAsDouble());
    };
    if (piece.materials[0].alpha_mode == AlphaMode::mask && number("texCoord", 0, lookup.texCoord) == 1)
        std::swap(piece.uvs, piece.second_uvs);
    if (!transform.IsObject()) return;
    const Eigen::Affine2f to_texture = Eigen::Translation2f(number("offset", 0, 0), number("offset", 1, 0)) *
                                       Eigen::Rotation2Df(-number("rotation", 0, 0)) *
                                       Eigen::Scaling(number("scale", 0, 1), number("scale", 1, 1));
    for (Vec2& uv : piece.uvs) uv = to_texture * uv;
}

}  // namespace

std::vector<std::string> gltf_morph_names(const tinygltf::Model& model, int mesh) {
    const tinygltf::Mesh& source = referenced(model.meshes, mesh, "mesh");
    std::vector<std::string> names;
    for (std::size_t i = 0; !source.primitives.empty() && i < source.primitives[0].targets.size(); ++i) {
        names.push_back(
            fmt::format("{}.{}", source.name.empty() ? fmt::format("mesh{}", mesh) : printable(source.name), i));
        // UniVRM wrote them on the primitive.
        const tinygltf::Value& given =
            member_of(source.extras.Has("targetNames") ? source.extras : source.primitives[0].extras, "targetNames");
        if (i < given.ArrayLen() && given.Get(static_cast<int>(i)).IsString()) {
            names.back() = printable(given.Get(static_cast<int>(i)).Get<std::string>());
        }
    }
    return names;
}

Mesh read_gltf_mesh(const GltfDocument& document, int mesh, std::vector<Joint> joints, const std::string& part_name,
                    std::vector<std::string>& warnings, std::vector<float>& weight_sums) {
    const tinygltf::Model& model = document.model;
    const tinygltf::Mesh& source = referenced(model.meshes, mesh, "mesh");
    const std::vector<std::string> morph_names = gltf_morph_names(model, mesh);
    Mesh whole;
    whole.joints = std::move(joints);
    std::size_t unweighted = 0;
    for (const tinygltf::Primitive& primitive : source.primitives) {
        const Attributes& attributes = primitive.attributes;
        if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
            throw DamagedFile(fmt::format("a primitive has the unknown mode {}", primitive.mode));
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !attributes.contains("POSITION"))
            continue;  // Points and lines.
        Mesh piece;
        piece.positions = read_vectors<Vec3>(model, attributes.at("POSITION"));
        const std::size_t count = piece.positions.size();
        piece.normals = read_attribute<Vec3>(model, attributes, "NORMAL", count);
        piece.uvs = read_attribute<Vec2>(model, attributes, "TEXCOORD_0", count);
        piece.second_uvs = read_attribute<Vec2>(model, attributes, "TEXCOORD_1", count);
        piece.colours = read_colours(model, attributes, count);
        piece.triangles = read_triangles(model, primitive, count);
        piece.materials = {read_material(document, primitive.material)};
        resolve_texture_lookup(model, primitive.material, piece);
        for (std::size_t i = 0; i < std::min(primitive.targets.size(), morph_names.size()); ++i) {
            const auto weight = static_cast<float>(i < source.weights.size() ? source.weights[i] : 0);
            piece.morphs.push_back(
                {morph_names[i], weight, read_attribute<Vec3>(model, primitive.targets[i], "POSITION", count)});
        }
        if (!whole.joints.empty())
            unweighted += read_influences(model, attributes, whole.joints.size(), piece, weight_sums);
        append_piece(whole, std::move(piece));
    }
    if (unweighted > 0) warnings.push_back(unweighted_warning(part_name, unweighted));
    return whole;
}

}  // namespace fitgate
