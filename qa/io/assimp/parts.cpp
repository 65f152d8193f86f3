#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "qa/io/detail/assimp_scene.h"

namespace fitgate {
namespace {

std::shared_ptr<const Texture> read_texture(const aiScene& scene, const aiString& reference, const Path& folder) {
    const Path name = exporters_path(reference.C_Str());
    const aiTexture* embedded = scene.GetEmbeddedTexture(reference.C_Str());
    // A height of 0 marks a texture that is still in its file format.
    if (embedded == nullptr || embedded->mHeight != 0)
        return std::make_shared<Texture>(read_external_texture(folder, name));
    return std::make_shared<Texture>(
        Texture{printable(name.filename().string()), embedded->CheckFormat("png") ? "image/png" : "image/jpeg",
                std::string(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth)});
}

std::vector<Material> read_materials(const aiScene& scene, const Path& folder, Asset& asset) {
    std::map<std::string, std::shared_ptr<const Texture>> textures;
    std::vector<Material> materials;
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
        Material& material = materials.emplace_back();
        material.name = to_name(source->GetName());
        aiColor3D colour(1, 1, 1);
        source->Get(AI_MATKEY_COLOR_DIFFUSE, colour);
        material.base_colour = {colour.r, colour.g, colour.b, 1};
        for (const aiTextureType type :
             {aiTextureType_DIFFUSE, aiTextureType_NORMALS, aiTextureType_SPECULAR, aiTextureType_OPACITY}) {
            aiString reference;
            if (source->GetTexture(type, 0, &reference) != aiReturn_SUCCESS) continue;
            std::shared_ptr<const Texture>& texture = textures[reference.C_Str()];
            if (!texture) texture = asset.textures.emplace_back(read_texture(scene, reference, folder));
            if (type == aiTextureType_DIFFUSE) material.base_colour_texture = texture;
            // Collada has no alpha modes. Exporters write a cut-out as one image in both of these slots.
            if (type == aiTextureType_OPACITY && texture == material.base_colour_texture)
                material.alpha_mode = AlphaMode::mask;
        }
    }
    return materials;
}

Mesh read_piece(const aiMesh& source) {
    Mesh piece;
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        piece.positions.push_back(to_vector(source.mVertices[i]));
        if (source.HasNormals()) piece.normals.push_back(to_vector(source.mNormals[i]));
        // glTF's V runs from the top.
        if (source.HasTextureCoords(0))
            piece.uvs.emplace_back(source.mTextureCoords[0][i].x, 1 - source.mTextureCoords[0][i].y);
        if (source.HasTextureCoords(1))
            piece.second_uvs.emplace_back(source.mTextureCoords[1][i].x, 1 - source.mTextureCoords[1][i].y);
        if (source.HasVertexColors(0)) piece.colours.emplace_back(&source.mColors[0][i].r);
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices != 3) continue;
        if (*std::max_element(face.mIndices, face.mIndices + 3) >= source.mNumVertices) {
            throw DamagedFile(
                fmt::format("a face of \"{}\" names a vertex that does not exist", to_name(source.mName)));
        }
        piece.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
    }
    return piece;
}

/// Adds the piece's bones to `joints`. Returns how many vertices have no weight.
std::size_t read_skin(const aiMesh& source, Skeleton& skeleton, std::vector<Joint>& joints, Mesh& piece,
                      std::vector<float>& sums) {
    std::vector<std::vector<Influence>> influences(source.mNumVertices);
    for (const aiBone* cluster : std::span(source.mBones, source.mNumBones)) {
        const BoneIndex bone = find_bone(skeleton, to_name(cluster->mName));
        if (bone == no_bone)
            throw DamagedFile(fmt::format("bone \"{}\" has weights but no node", to_name(cluster->mName)));
        skeleton.bones[bone].is_joint = true;
        const auto joint = static_cast<std::uint32_t>(
            std::find_if(joints.begin(), joints.end(), [&](const Joint& known) { return known.bone == bone; }) -
            joints.begin());
        if (joint == joints.size()) joints.push_back({bone, to_affine(cluster->mOffsetMatrix)});
        for (const aiVertexWeight& weight : std::span(cluster->mWeights, cluster->mNumWeights)) {
            if (weight.mVertexId >= source.mNumVertices || !std::isfinite(weight.mWeight)) {
                throw DamagedFile(
                    fmt::format("a weight of bone \"{}\" is NaN or names no vertex", skeleton[bone].name));
            }
            influences[weight.mVertexId].push_back({joint, weight.mWeight});
        }
    }
    std::size_t unweighted = 0;
    for (const std::vector<Influence>& of_vertex : influences) {
        if (!append_influences_or(0, piece, of_vertex, sums)) ++unweighted;
    }
    return unweighted;
}

}  // namespace

void read_assimp_parts(const aiScene& scene, std::span<const aiNode* const> nodes, const Path& folder, Asset& asset) {
    Skeleton& skeleton = asset.character.skeleton;
    const std::vector<Material> materials = read_materials(scene, folder, asset);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        Part part;
        part.name = skeleton[bone].name;
        std::size_t unweighted = 0;
        std::vector<float> weight_sums;
        // Assimp splits a mesh by material; one node is one part again here.
        for (const unsigned index : std::span(nodes[bone]->mMeshes, nodes[bone]->mNumMeshes)) {
            const aiMesh& source = *scene.mMeshes[index];
            Mesh piece = read_piece(source);
            piece.materials = {source.mMaterialIndex < materials.size() ? materials[source.mMaterialIndex]
                                                                        : Material{}};
            unweighted += read_skin(source, skeleton, part.mesh.joints, piece, weight_sums);
            part.mesh_name = to_name(source.mName);
            append_piece(part.mesh, std::move(piece));
        }
        if (part.mesh.triangles.empty()) continue;
        if (!part.mesh.joints.empty()) note_weight_sums(part, weight_sums);
        if (part.mesh.joints.empty()) {
            part.role = Role::rigid;
            bind_rigidly(part.mesh, {bone});
        } else if (unweighted > 0) {
            asset.warnings.push_back(unweighted_warning(part.name, unweighted));
        }
        asset.character.parts.push_back(std::move(part));
    }
}

}  // namespace fitgate
