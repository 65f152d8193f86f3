#include <algorithm>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/assimp_scene.h"
#include "qa/io/detail/assimp_screening.h"
#include "qa/io/detail/fbx_pivots.h"

namespace fitgate {
namespace {

/// Assimp stores a setting as an int, a float or a double, by version.
double fbx_setting(const aiScene& scene, const char* key, double fallback) {
    std::int32_t as_int = 0;
    float as_float = 0;
    double as_double = 0;
    if (scene.mMetaData == nullptr) return fallback;
    if (scene.mMetaData->Get(key, as_int)) return as_int;
    if (scene.mMetaData->Get(key, as_float)) return as_float;
    return scene.mMetaData->Get(key, as_double) ? as_double : fallback;
}

/// From the file's up axis and unit to metres, Y up. It replaces the root's transform, which Assimp 5 leaves
/// unturned and Assimp 6 turns. The front axis is ignored: exporters set it without turning the character, and
/// obeying it leaves an FBX facing away from its glTF copy.
Transform fbx_root_transform(const aiScene& scene) {
    constexpr double m_per_cm = 0.01;
    const int up_axis = std::clamp(static_cast<int>(fbx_setting(scene, "UpAxis", 1)), 0, 2);
    const float up_sign = fbx_setting(scene, "UpAxisSign", 1) < 0 ? -1 : 1;
    Transform root;
    if (up_axis == 0) root.rotation = Eigen::AngleAxisf(up_sign * pi / 2, Vec3::UnitZ());
    if (up_axis == 1 && up_sign < 0) root.rotation = Eigen::AngleAxisf(pi, Vec3::UnitZ());
    if (up_axis == 2) root.rotation = Eigen::AngleAxisf(-up_sign * pi / 2, Vec3::UnitX());
    root.scale.setConstant(static_cast<float>(fbx_setting(scene, "UnitScaleFactor", 1) * m_per_cm));
    return root;
}

std::vector<const aiNode*> read_nodes_as_bones(const aiScene& scene, Skeleton& skeleton) {
    std::vector<const aiNode*> nodes;
    std::vector<std::pair<const aiNode*, BoneIndex>> pending{{scene.mRootNode, no_bone}};
    while (!pending.empty()) {
        const auto [node, parent] = pending.back();
        pending.pop_back();
        require_within_limit(nodes.size() + 1, most_nodes_per_file, "nodes");
        for (unsigned child = node->mNumChildren; child > 0; --child)
            pending.emplace_back(node->mChildren[child - 1], skeleton.size());
        nodes.push_back(node);
        skeleton.bones.push_back({to_name(node->mName), parent, decompose(to_affine(node->mTransformation)), false});
    }
    return nodes;
}

/// Assimp names only bones that carry weight. Their meshless descendants, such as fingertips, are joints too.
void mark_weightless_joints(std::span<const aiNode* const> nodes, Skeleton& skeleton) {
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        if (parent != no_bone && skeleton[parent].is_joint && nodes[bone]->mNumMeshes == 0)
            skeleton.bones[bone].is_joint = true;
    }
}

template <class Value, class Key, class Convert>
Channel<Value> read_keys(std::span<const Key> keys, double ticks_per_s, Convert convert) {
    Channel<Value> channel;
    for (const Key& key : keys) {
        channel.times_s.push_back(static_cast<float>(key.mTime / ticks_per_s));
        channel.values.push_back(convert(key));
    }
    return channel;
}

void read_morph_tracks(const aiScene& scene, const aiMeshMorphAnim& source, double ticks_per_s, Clip& clip) {
    const std::string name = source.mName.C_Str();
    const aiNode* node = scene.mRootNode->FindNode(name.substr(0, name.rfind('*')).c_str());
    if (node == nullptr || node->mNumMeshes == 0) return;
    const aiMesh& mesh = *scene.mMeshes[node->mMeshes[0]];
    for (unsigned target = 0; target < mesh.mNumAnimMeshes; ++target) {
        MorphTrack track{assimp_morph_name(*mesh.mAnimMeshes[target]), {}};
        for (const aiMeshMorphKey& key : std::span(source.mKeys, source.mNumKeys)) {
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                if (key.mValues[i] != target) continue;
                track.weight.times_s.push_back(static_cast<float>(key.mTime / ticks_per_s));
                track.weight.values.push_back(static_cast<float>(key.mWeights[i]));
            }
        }
        if (!track.weight.empty()) clip.morph_tracks.push_back(std::move(track));
    }
}

Clip read_animation(const aiScene& scene, const aiAnimation& animation, const Skeleton& skeleton) {
    const double ticks_per_s = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 1;
    const auto vector_of = [](const aiVectorKey& key) { return to_vector(key.mValue); };
    const auto rotation_of = [](const aiQuatKey& key) {
        return Quat(key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z);
    };
    Clip clip;
    clip.name = to_name(animation.mName);
    for (const aiNodeAnim* source : std::span(animation.mChannels, animation.mNumChannels)) {
        const BoneIndex bone = find_bone(skeleton, to_name(source->mNodeName));
        if (bone == no_bone) continue;
        clip.tracks.push_back(
            {bone,
             read_keys<Vec3, aiVectorKey>({source->mPositionKeys, source->mNumPositionKeys}, ticks_per_s, vector_of),
             read_keys<Quat, aiQuatKey>({source->mRotationKeys, source->mNumRotationKeys}, ticks_per_s, rotation_of),
             read_keys<Vec3, aiVectorKey>({source->mScalingKeys, source->mNumScalingKeys}, ticks_per_s, vector_of)});
    }
    for (const aiMeshMorphAnim* source : std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
        read_morph_tracks(scene, *source, ticks_per_s, clip);
    }
    return clip;
}

/// Assimp calls a file in memory "$$$___magic___$$$", and follows a BVH's name with the line at fault.
std::string cause_from_assimp(std::string_view reason) {
    constexpr std::string_view before_line = "$$$.bvh:";
    reason = reason.substr(0, reason.find_last_not_of(". ") + 1);
    if (const std::size_t at = reason.find(before_line); at != std::string_view::npos)
        return "line " + printable(reason.substr(at + before_line.size(), 200));
    if (reason.find("$$$") != std::string_view::npos) return "it is not the format that its name says";
    return printable(reason.substr(0, 200));
}

}  // namespace

Asset read_with_assimp(const Path& path, const std::string& bytes, const std::string& extension) {
    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);  // See `fold_pivots`.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    const std::string text = bytes.starts_with("Kaydara") ? "" : decode_text(bytes);
    const std::string_view content = text.empty() ? std::string_view(bytes) : std::string_view(text);
    screen_for_assimp(content, extension);
    // A scene without meshes is flagged as incomplete, but is a sound take.
    const aiScene* scene =
        importer.ReadFileFromMemory(content.data(), content.size(), aiProcess_Triangulate, extension.c_str() + 1);
    if (scene == nullptr || scene->mRootNode == nullptr)
        throw DamagedFile(cause_from_assimp(importer.GetErrorString()));

    std::size_t vertices = 0;
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) vertices += mesh->mNumVertices;
    require_within_limit(vertices, most_vertices_per_file, "vertices");

    Asset asset;
    Skeleton& skeleton = asset.character.skeleton;
    Skeleton spelled_out;
    const std::vector<const aiNode*> all_nodes = read_nodes_as_bones(*scene, spelled_out);
    const FoldedPivots folded = fold_pivots(spelled_out);
    skeleton = folded.skeleton;
    std::vector<const aiNode*> nodes;
    nodes.reserve(folded.chains.size());
    for (const std::vector<BoneIndex>& chain : folded.chains) nodes.push_back(all_nodes[chain.back()]);
    if (extension == ".fbx") skeleton.bones[0].rest = fbx_root_transform(*scene);
    read_assimp_parts(*scene, nodes, path.parent_path(), asset);
    mark_weightless_joints(nodes, skeleton);
    for (Part& part : asset.character.parts) {
        if (part.role == Role::rigid) part.mesh.joints[0].inverse_bind = folded.geometric[part.mesh.joints[0].bone];
    }
    for (const aiAnimation* animation : std::span(scene->mAnimations, scene->mNumAnimations)) {
        Clip clip = read_animation(*scene, *animation, spelled_out);
        if (extension == ".fbx") drop_keys_between_frames(clip);
        clip = fold_clip(folded, spelled_out, std::move(clip));
        if (!clip.tracks.empty() || !clip.morph_tracks.empty()) asset.clips.push_back(std::move(clip));
    }
    return asset;
}

}  // namespace fitgate
