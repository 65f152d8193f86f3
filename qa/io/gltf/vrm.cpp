#include <cmath>

#include <fmt/format.h>

#include "qa/io/detail/vrm_file.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

std::string vrm_text(const GltfJson& holder, const char* key) {
    const GltfJson& text = VrmFile::at(holder, std::string("/") + key);
    return text.is_string() ? printable(text.get<std::string>()) : "";
}

void read_humanoid_map(const VrmFile& file, Skeleton& skeleton) {
    const auto place = [&](const GltfJson& entry, const std::string& name) {
        if (const BoneIndex bone = file.bone(VrmFile::at(entry, "/node")); bone != no_bone)
            skeleton.bones[bone].humanoid = name;
    };
    for (const GltfJson& entry : VrmFile::at(file.json, "/extensions/VRM/humanoid/humanBones")) {
        // VRM 1 names the thumb's joints as an anatomist would.
        std::string name = vrm_text(entry, "bone");
        const std::string side = name.substr(0, name.find("Thumb"));
        if (name == side + "ThumbProximal") {
            name = side + "ThumbMetacarpal";
        } else if (name == side + "ThumbIntermediate") {
            name = side + "ThumbProximal";
        }
        place(entry, name);
    }
    for (const std::string extension : {"VRMC_vrm", "VRMC_vrm_animation"}) {
        for (const auto& entry : VrmFile::at(file.json, "/extensions/" + extension + "/humanoid/humanBones").items())
            place(entry.value(), printable(entry.key()));
    }
}

void bind_to_expression(const VrmFile& file, std::size_t node, const GltfJson& bind, float weight,
                        Expression& expression) {
    if (node >= file.model.nodes.size() || file.model.nodes[node].mesh < 0) return;
    const std::vector<std::string> channels = gltf_morph_channels(file.model, file.tree, static_cast<int>(node));
    const auto index = bind.value("index", channels.size());
    if (index < channels.size()) expression.weights[channels[index]] += weight;
}

void read_vrm_0_expressions(const VrmFile& file, std::vector<Expression>& expressions) {
    static const std::map<std::string, std::string> presets{{"a", "aa"},
                                                            {"i", "ih"},
                                                            {"u", "ou"},
                                                            {"e", "ee"},
                                                            {"o", "oh"},
                                                            {"joy", "happy"},
                                                            {"angry", "angry"},
                                                            {"sorrow", "sad"},
                                                            {"fun", "relaxed"},
                                                            {"neutral", "neutral"},
                                                            {"blink", "blink"},
                                                            {"blink_l", "blinkLeft"},
                                                            {"blink_r", "blinkRight"},
                                                            {"lookup", "lookUp"},
                                                            {"lookdown", "lookDown"},
                                                            {"lookleft", "lookLeft"},
                                                            {"lookright", "lookRight"}};
    for (const GltfJson& group : VrmFile::at(file.json, "/extensions/VRM/blendShapeMaster/blendShapeGroups")) {
        const auto preset = presets.find(vrm_text(group, "presetName"));
        Expression& expression = expressions.emplace_back();
        expression.name = preset == presets.end() ? vrm_text(group, "name") : preset->second;
        expression.is_binary = VrmFile::at(group, "/isBinary") == true;
        for (const GltfJson& bind : VrmFile::at(group, "/binds")) {
            for (std::size_t node = 0; node < file.model.nodes.size(); ++node) {
                if (VrmFile::at(bind, "/mesh") == file.model.nodes[node].mesh)
                    bind_to_expression(file, node, bind, VrmFile::number(bind, "weight", 100) / 100, expression);
            }
        }
    }
}

void read_vrm_1_expressions(const VrmFile& file, std::vector<Expression>& expressions) {
    constexpr std::array override_keys{"overrideBlink", "overrideLookAt", "overrideMouth"};
    for (const std::string list : {"preset", "custom"}) {
        for (const auto& entry : VrmFile::at(file.json, "/extensions/VRMC_vrm/expressions/" + list).items()) {
            Expression& expression = expressions.emplace_back();
            expression.name = printable(entry.key());
            expression.is_binary = VrmFile::at(entry.value(), "/isBinary") == true;
            for (std::size_t i = 0; i < override_keys.size(); ++i) {
                const std::string word = vrm_text(entry.value(), override_keys[i]);
                if (word == "block") expression.overrides[i] = Expression::Override::block;
                if (word == "blend") expression.overrides[i] = Expression::Override::blend;
            }
            for (const GltfJson& bind : VrmFile::at(entry.value(), "/morphTargetBinds"))
                bind_to_expression(file, bind.at("node").get<std::size_t>(), bind, VrmFile::number(bind, "weight", 1),
                                   expression);
        }
    }
}

/// A VRM animation keys an expression as the X of a node that stands for it.
void read_vrm_animation(const VrmFile& file, const GltfJson& extension, Clip& clip) {
    clip.is_for_any_humanoid = true;
    const auto take_track = [&](const GltfJson& entry) {
        const auto found = std::ranges::find(clip.tracks, file.bone(VrmFile::at(entry, "/node")), &Track::bone);
        if (found == clip.tracks.end()) return Track{};
        Track track = std::move(*found);
        clip.tracks.erase(found);
        return track;
    };
    for (const std::string list : {"preset", "custom"}) {
        for (const auto& entry : VrmFile::at(extension, "/expressions/" + list).items()) {
            const Channel<Vec3> keys = take_track(entry.value()).translation;
            MorphTrack track{printable(entry.key()), {keys.interpolation, keys.times_s, {}}};
            for (const Vec3& key : keys.values) track.weight.values.push_back(key.x());
            if (!keys.empty()) clip.expression_tracks.push_back(std::move(track));
        }
    }
    if (!take_track(VrmFile::at(extension, "/lookAt")).rotation.empty())
        clip.notes.emplace_back("its gaze is not played");
}

}  // namespace

const GltfJson& VrmFile::at(const GltfJson& holder, const std::string& pointer) {
    static const GltfJson nothing;
    const GltfJson::json_pointer place(pointer);
    return holder.contains(place) ? holder.at(place) : nothing;
}

float VrmFile::number(const GltfJson& holder, const char* key, float fallback) {
    const GltfJson& given = at(holder, std::string("/") + key);
    const double value = given.is_null() ? fallback : given.get<double>();
    if (!(std::abs(value) < 1e6)) throw DamagedFile(fmt::format("its VRM has an absurd \"{}\"", key));
    return static_cast<float>(value);
}

Vec3 VrmFile::vector(const GltfJson& holder, const char* key, const Vec3& fallback) {
    const GltfJson& given = at(holder, std::string("/") + key);
    if (given.is_null()) return fallback;
    if (given.is_array()) return {number(given, "0", 0), number(given, "1", 0), number(given, "2", 0)};
    return {number(given, "x", 0), number(given, "y", 0), number(given, "z", 0)};
}

BoneIndex VrmFile::bone(const GltfJson& node) const {
    const bool is_node = node.is_number_unsigned() && node.get<std::size_t>() < tree.bone_of_node.size();
    return is_node ? tree.bone_of_node[node.get<std::size_t>()] : no_bone;
}

void read_vrm(const GltfDocument& document, const NodeTree& tree, Asset& asset) try {
    if (document.json_text.find("\"VRM") == std::string::npos) return;
    const VrmFile file{GltfJson::parse(document.json_text), document.model, tree};
    Character& character = asset.character;
    read_humanoid_map(file, character.skeleton);
    read_vrm_constraints(file, character.skeleton);
    read_vrm_springs(file, character.skeleton);
    read_vrm_1_expressions(file, character.expressions);
    if (character.expressions.empty()) read_vrm_0_expressions(file, character.expressions);
    const GltfJson& animation = VrmFile::at(file.json, "/extensions/VRMC_vrm_animation");
    for (Clip& clip : asset.clips) {
        if (!animation.is_null()) read_vrm_animation(file, animation, clip);
    }
} catch (const GltfJson::exception& error) {
    throw DamagedFile("it is not valid VRM (" + json_error_text(error) + ")");
}

}  // namespace fitgate
