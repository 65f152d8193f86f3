#include <algorithm>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/assimp_scene.h"
#include "qa/io/detail/bvh_screening.h"
#include "qa/io/detail/collada.h"
#include "qa/io/isolated_reading.h"
#include "qa/model/error.h"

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

Clip read_animation(const aiAnimation& animation, const Skeleton& skeleton) {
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
    return clip;
}

void refuse_unless_baked(Clip& clip) {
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
    require_isolation();
    Assimp::Importer importer;
    // Other files know a bone by its name, and not by its id.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);

    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    using Morphs = PreparedCollada::Morphs;
    const PreparedCollada content =
        extension == ".dae" ? prepare_collada(decode_text(bytes)) : PreparedCollada{decode_text(bytes)};
    if (extension == ".bvh") screen_bvh(content.text);
    constexpr const char* morphs_unread = "Collada's morphs are not read.\nExport it as glTF or FBX.";
    if (content.morphs == Morphs::applied)
        throw InputError(fmt::format("{}: a morph is saved at a weight above 0, and {}", path.string(), morphs_unread));
    // A scene without meshes is flagged as incomplete, but is a sound take.
    const aiScene* scene = importer.ReadFileFromMemory(content.text.data(), content.text.size(), aiProcess_Triangulate,
                                                       extension.c_str() + 1);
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
    if (content.morphs != Morphs::none) asset.warnings.emplace_back("its morphs, which rest at 0, are left out.");

    for (const aiAnimation* animation : std::span(scene->mAnimations, scene->mNumAnimations)) {
        Clip clip = read_animation(*animation, skeleton);
        if (content.has_other_than_linear_keys) refuse_unless_baked(clip);
        if (content.morphs == Morphs::keyed) clip.refusal = fmt::format("it keys a morph, and {}", morphs_unread);
        if (!clip.tracks.empty()) asset.clips.push_back(std::move(clip));
    }
    return asset;
}

}  // namespace fitgate
