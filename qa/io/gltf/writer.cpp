#include <algorithm>

#include "qa/io/detail/glb_builder.h"
#include "qa/io/glb_writer.h"
#include "qa/motion/skinning.h"

namespace fitgate {
namespace {

using Element = nlohmann::json;
using Use = GlbBuilder::Use;

Element numbers_of(const Vec3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// glTF has no shear, so this is as near as it comes.
Transform without_compensation(Transform local) {
    if (local.compensation == Vec3::Ones()) return local;
    local.scale = local.scale.cwiseProduct(
        Vec3((local.compensation.asDiagonal() * local.rotation.toRotationMatrix()).colwise().norm()));
    return local;
}

Channel<Vec3> scale_without_compensation(const Track& track, const Transform& rest) {
    Channel<Vec3> scale = track.scale;
    for (std::size_t key = 0; key < scale.times_s.size() && !track.compensation.empty(); ++key) {
        const float time_s = scale.times_s[key];
        const Quat rotation = track.rotation.empty() ? rest.rotation : sample(track.rotation, time_s);
        scale.values[key] =
            without_compensation({Vec3::Zero(), rotation, scale.values[key], sample(track.compensation, time_s)}).scale;
    }
    return scale;
}

/// Bone `i` becomes node `i`. Returns the root nodes.
std::vector<int> write_bones(const Skeleton& skeleton, GlbBuilder& glb) {
    std::vector<int> roots;
    for (const Bone& bone : skeleton.bones) {
        const Transform rest = without_compensation(bone.rest);
        const Quat& rotation = rest.rotation;
        Element node{{"name", bone.name},
                     {"translation", numbers_of(bone.rest.translation)},
                     {"rotation", {rotation.x(), rotation.y(), rotation.z(), rotation.w()}}};
        if (rest.scale != Vec3::Ones()) node["scale"] = numbers_of(rest.scale);
        const int index = glb.add("nodes", std::move(node));
        if (bone.parent == no_bone) {
            roots.push_back(index);
        } else {
            glb.json()["nodes"][bone.parent]["children"].push_back(index);
        }
    }
    return roots;
}

/// The given joints, then the skeleton's others, so that importers build one whole armature.
int write_skin(const Skeleton& skeleton, std::vector<Joint> joints, GlbBuilder& glb) {
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const bool is_listed =
            std::any_of(joints.begin(), joints.end(), [&](const Joint& joint) { return joint.bone == bone; });
        if (skeleton[bone].is_joint && !is_listed) joints.push_back({bone, world[bone].inverse()});
    }
    std::vector<BoneIndex> nodes;
    std::vector<Affine> inverse_binds;
    for (const Joint& joint : joints) {
        nodes.push_back(joint.bone);
        inverse_binds.push_back(joint.inverse_bind);
    }
    return glb.add_once("skins",
                        {{"joints", nodes}, {"inverseBindMatrices", glb.add_vectors(inverse_binds, Use::data)}});
}

/// `piece` has one material.
Element write_primitive(const Mesh& piece, GlbBuilder& glb) {
    Element attributes{{"POSITION", glb.add_vectors(piece.positions, Use::vertices, true)}};
    if (!piece.normals.empty()) attributes["NORMAL"] = glb.add_vectors(piece.normals, Use::vertices);
    if (!piece.uvs.empty()) attributes["TEXCOORD_0"] = glb.add_vectors(piece.uvs, Use::vertices);
    if (!piece.second_uvs.empty()) attributes["TEXCOORD_1"] = glb.add_vectors(piece.second_uvs, Use::vertices);
    if (!piece.colours.empty()) attributes["COLOR_0"] = glb.add_vectors(piece.colours, Use::vertices);
    write_influences(piece, glb, attributes);
    Element primitive{{"attributes", attributes},
                      {"indices", glb.add_indices(piece.triangles)},
                      {"material", glb.add_material(piece.materials[0])}};
    for (const MorphTarget& morph : piece.morphs) {
        primitive["targets"].push_back({{"POSITION", glb.add_vectors(morph.offsets, Use::vertices, true)}});
    }
    return primitive;
}

Element write_mesh(const Part& part, GlbBuilder& glb) {
    const Mesh& mesh = part.mesh;
    Element element{{"name", part.mesh_name.empty() || part.declared.culled ? part.name : part.mesh_name}};
    std::vector<std::vector<std::uint32_t>> triangles_by_material(mesh.materials.size());
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i)
        triangles_by_material[mesh.triangle_materials[i]].push_back(i);
    for (const std::vector<std::uint32_t>& triangles : triangles_by_material) {
        if (!triangles.empty())
            element["primitives"].push_back(write_primitive(select_triangles(mesh, triangles), glb));
    }
    for (const MorphTarget& morph : mesh.morphs) {
        // An in-between becomes a target of its own.
        const std::string number = morph.response.empty() ? "" : "." + std::to_string(element["weights"].size());
        element["weights"].push_back(weight_of(morph, {}));
        element["extras"]["targetNames"].push_back(morph.name + number);
    }
    return element;
}

Element write_declaration(const Declaration& declared) {
    Element said{{"schema", glb_extras_schema}};
    if (declared.role) said["role"] = to_string(*declared.role);
    if (declared.layer) said["layer"] = *declared.layer;
    if (declared.stand_off_m) said["stand_off_m"] = *declared.stand_off_m;
    if (!declared.covers.empty()) said["covers"] = declared.covers;
    if (declared.allow_through) said["allow_through"] = true;
    if (declared.culled) said["culled"] = true;
    if (!declared.traits.empty()) said["traits"] = declared.traits;
    return said;
}

class AnimationWriter {
public:
    explicit AnimationWriter(GlbBuilder& glb) : glb_(glb) {}

    template <class Value>
    void add(int node, const char* path, const Channel<Value>& channel) {
        if (channel.empty()) return;
        constexpr std::array<const char*, 3> interpolations{"STEP", "LINEAR", "CUBICSPLINE"};
        animation["channels"].push_back(
            {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
        animation["samplers"].push_back(
            {{"input", glb_.add_floats(channel.times_s, 1, Use::data, true)},
             {"output", glb_.add_vectors(channel.values, Use::data)},
             {"interpolation", interpolations[static_cast<std::size_t>(channel.interpolation)]}});
    }

    Element animation;

private:
    GlbBuilder& glb_;
};

/// glTF keys all of a mesh's morphs together, so they are sampled at the keys of the whole clip.
Channel<float> interleaved_morph_weights(const Mesh& mesh, const Clip& clip) {
    Channel<float> channel;
    const auto is_animated = [&](const MorphTrack& track) {
        return std::any_of(mesh.morphs.begin(), mesh.morphs.end(),
                           [&](const MorphTarget& morph) { return moves(track, morph); });
    };
    if (std::none_of(clip.morph_tracks.begin(), clip.morph_tracks.end(), is_animated)) return channel;
    channel.times_s = key_times(clip);
    for (const float time_s : channel.times_s) {
        const MorphWeights weights = sample_morphs(clip, time_s);
        for (const MorphTarget& morph : mesh.morphs) channel.values.push_back(weight_of(morph, weights));
    }
    return channel;
}

}  // namespace

void write_influences(const Mesh& mesh, GlbBuilder& glb, nlohmann::json& attributes) {
    const std::size_t count = mesh.positions.size();
    for (std::size_t set = 0;; ++set) {
        std::vector<std::uint16_t> joints(4 * count, 0);
        std::vector<float> weights(4 * count, 0);
        bool is_needed = false;
        for (std::size_t vertex = 0; vertex < count; ++vertex) {
            const std::span<const Influence> influences = mesh.influences_of(vertex);
            for (std::size_t i = 4 * set; i < std::min(influences.size(), 4 * set + 4); ++i) {
                joints[4 * vertex + i % 4] = static_cast<std::uint16_t>(influences[i].joint);
                weights[4 * vertex + i % 4] = influences[i].weight;
                is_needed = true;
            }
        }
        if (!is_needed) return;
        attributes["JOINTS_" + std::to_string(set)] = glb.add_shorts(joints, 4, Use::vertices);
        attributes["WEIGHTS_" + std::to_string(set)] = glb.add_floats(weights, 4, Use::vertices);
    }
}

std::string encode_glb(const Character& character, std::span<const Clip> clips) {
    GlbBuilder glb;
    glb.json()["asset"] = {{"version", "2.0"}, {"generator", "fitgate"}};
    std::vector<int> roots = write_bones(character.skeleton, glb);
    if (character.parts.empty()) write_skin(character.skeleton, {}, glb);

    std::vector<std::pair<int, const Mesh*>> mesh_nodes;
    for (const Part& part : character.parts) {
        if (part.mesh.triangles.empty()) continue;
        const int skin = write_skin(character.skeleton, part.mesh.joints, glb);
        Element mesh = write_mesh(part, glb);
        Element said = write_declaration(part.declared);
        if (part.declared.culled) {
            said["skin"] = skin;
            mesh["extras"]["fitgate"] = said;
            glb.add("meshes", std::move(mesh));
            continue;
        }
        roots.push_back(glb.add("nodes", {{"name", part.name},
                                          {"mesh", glb.add("meshes", std::move(mesh))},
                                          {"skin", skin},
                                          {"extras", {{"fitgate", said}}}}));
        mesh_nodes.emplace_back(roots.back(), &part.mesh);
    }
    glb.json()["scene"] = glb.add("scenes", {{"name", character.name}, {"nodes", roots}});

    for (const Clip& clip : clips) {
        AnimationWriter writer(glb);
        for (const Track& track : clip.tracks) {
            writer.add(track.bone, "translation", track.translation);
            writer.add(track.bone, "rotation", track.rotation);
            writer.add(track.bone, "scale", scale_without_compensation(track, character.skeleton[track.bone].rest));
        }
        for (const auto& [node, mesh] : mesh_nodes) writer.add(node, "weights", interleaved_morph_weights(*mesh, clip));
        if (writer.animation.empty()) continue;
        writer.animation["name"] = clip.name;
        glb.add("animations", std::move(writer.animation));
    }
    return glb.finish();
}

}  // namespace fitgate
