#include <algorithm>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/assimp_scene.h"
#include "qa/io/detail/assimp_screening.h"

namespace fitgate {
namespace {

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
        MorphTrack track{to_name(mesh.mAnimMeshes[target]->mName), {}};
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
    clip.name = animation.mName.length == 0 ? "clip" : to_name(animation.mName);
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

/// Assimp joins all Collada keys by straight lines.
void refuse_unbaked_curves(std::string_view content, Clip& clip) {
    const auto has_word_in_a_list = [&](const std::string& word) {
        return content.find(" " + word + " ") != std::string_view::npos ||
               content.find(">" + word + " ") != std::string_view::npos;
    };
    if (std::ranges::none_of(std::array{"BEZIER", "HERMITE", "STEP"}, has_word_in_a_list)) return;
    const auto is_long = [](float from_s, float to_s) { return to_s - from_s > 1.01F / 20; };
    for (const Track& track : clip.tracks) {
        const std::vector<float>& times_s = track.rotation.times_s;
        if (std::ranges::adjacent_find(times_s, is_long) != times_s.end())
            clip.refusal = "it has curved or stepped keys.\nExport it again with the option to bake the animation.";
    }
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
    // Other files know a bone by its name, and not by its id.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    const std::string content = decode_text(bytes);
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
    const std::vector<const aiNode*> nodes = read_nodes_as_bones(*scene, skeleton);
    read_assimp_parts(*scene, nodes, path.parent_path(), asset);
    mark_weightless_joints(nodes, skeleton);

    for (const aiAnimation* animation : std::span(scene->mAnimations, scene->mNumAnimations)) {
        Clip clip = read_animation(*scene, *animation, skeleton);
        if (extension == ".dae") refuse_unbaked_curves(content, clip);
        if (!clip.tracks.empty() || !clip.morph_tracks.empty()) asset.clips.push_back(std::move(clip));
    }
    return asset;
}

}  // namespace fitgate
