#include <fmt/format.h>

#include "qa/io/detail/gltf_document.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

template <class Value>
Channel<Value> timed_channel(const tinygltf::Model& model, const tinygltf::AnimationSampler& sampler) {
    Channel<Value> channel;
    if (sampler.interpolation == "STEP") channel.interpolation = Interpolation::step;
    if (sampler.interpolation == "CUBICSPLINE") channel.interpolation = Interpolation::cubic;
    channel.times_s = read_floats(model, sampler.input, 1);
    return channel;
}

Channel<Vec3> read_vector_channel(const tinygltf::Model& model, const tinygltf::AnimationSampler& sampler) {
    Channel<Vec3> channel = timed_channel<Vec3>(model, sampler);
    channel.values = read_vectors<Vec3>(model, sampler.output);
    return channel;
}

Channel<Quat> read_rotation_channel(const tinygltf::Model& model, const tinygltf::AnimationSampler& sampler) {
    Channel<Quat> channel = timed_channel<Quat>(model, sampler);
    for (const Vec4& xyzw : read_vectors<Vec4>(model, sampler.output)) channel.values.emplace_back(xyzw);
    return channel;
}

/// `path` is "weights" for all of the node's targets, or "weights/N" for one.
void add_morph_tracks(const tinygltf::Model& model, const tinygltf::AnimationSampler& sampler, const NodeTree& tree,
                      int node, const std::string& path, Clip& clip) {
    const std::vector<std::string> names = gltf_morph_names(model, model.nodes[node].mesh);
    const std::vector<std::string> channels = gltf_morph_channels(model, tree, node);
    const std::size_t width = path == "weights" ? names.size() : 1;
    const std::vector<float> weights = read_floats(model, sampler.output, 1);
    if (weights.size() < width * referenced(model.accessors, sampler.input, "accessor").count)
        throw DamagedFile(fmt::format("clip \"{}\" has too few morph weights for its keys", clip.name));
    for (std::size_t morph = 0; morph < names.size(); ++morph) {
        if (path != "weights" && path != fmt::format("weights/{}", morph)) continue;
        MorphTrack track{names[morph], timed_channel<float>(model, sampler), channels[morph]};
        for (std::size_t i = morph % width; i < weights.size(); i += width) track.weight.values.push_back(weights[i]);
        if (!track.weight.empty()) clip.morph_tracks.push_back(std::move(track));
    }
}

}  // namespace

std::vector<std::string> gltf_morph_channels(const tinygltf::Model& model, const NodeTree& tree, int node) {
    std::vector<std::string> channels = gltf_morph_names(model, model.nodes[node].mesh);
    DistinctNames labels;
    for (std::string& channel : channels) channel = morph_channel(tree.labels[node], labels.take(channel));
    return channels;
}

std::vector<Clip> read_gltf_clips(const tinygltf::Model& model, const NodeTree& tree) {
    std::vector<Clip> clips;
    for (const tinygltf::Animation& animation : model.animations) {
        Clip clip;
        clip.name = animation.name.empty() ? fmt::format("clip{}", clips.size()) : printable(animation.name);
        std::map<BoneIndex, Track> tracks;
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (channel.target_node < 0) continue;  // It animates something that an extension defines.
            const tinygltf::Node& node = referenced(model.nodes, channel.target_node, "node");
            const tinygltf::AnimationSampler& sampler = referenced(animation.samplers, channel.sampler, "sampler");
            const BoneIndex bone = tree.bone_of_node[channel.target_node];
            if (channel.target_path.starts_with("weights") && node.mesh >= 0)
                add_morph_tracks(model, sampler, tree, channel.target_node, channel.target_path, clip);
            if (channel.target_path == "visible") {
                clip.refusal = fmt::format(
                    "it hides and shows \"{}\".\nExport the clip without those keys, and use --exclude for each state.",
                    printable(node.name));
            }
            if (channel.target_path == "translation") tracks[bone].translation = read_vector_channel(model, sampler);
            if (channel.target_path == "rotation") tracks[bone].rotation = read_rotation_channel(model, sampler);
            if (channel.target_path == "scale") tracks[bone].scale = read_vector_channel(model, sampler);
        }
        for (auto& [bone, track] : tracks) {
            track.bone = bone;
            clip.tracks.push_back(std::move(track));
        }
        clips.push_back(std::move(clip));
    }
    return clips;
}

}  // namespace fitgate
