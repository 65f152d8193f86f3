#include <algorithm>

#include <fmt/format.h>

#include "qa/io/glb_writer.h"
#include "qa/io/text.h"
#include "qa/model/names.h"
#include "qa/repair/gltf/detail/gltf_mesh_revision.h"
#include "qa/repair/gltf/revised_file.h"

namespace fitgate {
namespace {

/// The member, made an object if it is none: extras may be of any type.
nlohmann::json& object_at(nlohmann::json& owner, const char* key) {
    if (!owner[key].is_object()) owner[key] = nlohmann::json::object();
    return owner[key];
}

/// The reader makes a part of each drawn node, in order, but for those without triangles.
bool is_node_of(const GltfDocument& document, int node, const Part& part) {
    std::vector<std::string> warnings;
    std::vector<float> weight_sums;
    const int mesh = document.model.nodes[node].mesh;
    return mesh >= 0 &&
           read_gltf_mesh(document, mesh, {}, part.name, warnings, weight_sums).triangles == part.mesh.triangles;
}

class Reviser {
public:
    Reviser(const Asset& original, const repair::Revision& revision, const Path& folder)
        : before_(original.character),
          revision_(revision),
          copy_(original.file, folder),
          json_(copy_.glb().json()),
          tree_(read_node_tree(copy_.document().model)) {}

    std::string run() {
        revise_bones();
        std::size_t part = 0;
        for (const int node : tree_.drawn_nodes) {
            if (part < before_.parts.size() && is_node_of(copy_.document(), node, before_.parts[part]))
                revise_part(part++, node);
        }
        if (!revision_.keeps_hidden) forget_culled_skin();
        const bool is_all_found =
            std::all_of(before_.parts.begin() + static_cast<std::ptrdiff_t>(part), before_.parts.end(),
                        [](const Part& left) { return left.declared.culled; });
        if (!is_all_found) throw DamagedFile("it has changed since it was read");
        return copy_.finish();
    }

private:
    const tinygltf::Model& model() const { return copy_.document().model; }

    void revise_bones() {
        for (std::size_t node = 0; node < tree_.bone_of_node.size(); ++node) {
            const Transform& was = before_.skeleton[tree_.bone_of_node[node]].rest;
            const Transform& now = revision_.asset.character.skeleton[tree_.bone_of_node[node]].rest;
            if (to_affine(was).matrix() == to_affine(now).matrix()) continue;
            nlohmann::json& element = json_["nodes"][node];
            element.erase("matrix");
            element["translation"] = {now.translation.x(), now.translation.y(), now.translation.z()};
            element["rotation"] = {now.rotation.x(), now.rotation.y(), now.rotation.z(), now.rotation.w()};
            element["scale"] = {now.scale.x(), now.scale.y(), now.scale.z()};
        }
    }

    void revise_part(std::size_t index, int node) {
        const Part& was = before_.parts[index];
        const Part& now = revision_.asset.character.parts[index];
        const int number = model().nodes[node].mesh;
        if (model().nodes[node].skin >= 0) revise_skin(node, was.mesh.joints, now.mesh.joints);
        if (now.declared.role && now.declared.role != was.declared.role) {
            object_at(object_at(json_["nodes"][node], "extras"), "fitgate")
                .update({{"schema", glb_extras_schema}, {"role", to_string(now.declared.role.value_or(now.role))}});
        }
        nlohmann::json mesh = json_["meshes"][number];
        revise_vertices(copy_, number, was.mesh, now.mesh, mesh);
        if (now.mesh.morphs.size() > was.mesh.morphs.size()) make_room_for_morph(node);
        const std::vector<bool>& hidden = revision_.hidden[index];
        if (hidden.empty()) return set_mesh(node, std::move(mesh));

        nlohmann::json trimmed = with_faces(copy_, number, was.mesh, hidden, false, mesh);
        const bool is_all_gone = trimmed["primitives"].empty();
        if (revision_.keeps_hidden && now.role == Role::skin && model().nodes[node].skin >= 0) {
            nlohmann::json culled = with_faces(copy_, number, was.mesh, hidden, true, mesh);
            culled["name"] = hidden_part_name(was.name);
            object_at(culled, "extras")["fitgate"] = {
                {"schema", glb_extras_schema}, {"culled", true}, {"skin", json_["nodes"][node]["skin"]}};
            if (is_all_gone) {
                set_mesh(node, std::move(culled));
            } else {
                copy_.glb().add("meshes", std::move(culled));
            }
        }
        if (is_all_gone) return take_mesh_off(node);
        set_mesh(node, std::move(trimmed));
    }

    void make_room_for_morph(int node) {
        for (const tinygltf::Animation& animation : model().animations) {
            for (const tinygltf::AnimationChannel& channel : animation.channels) {
                if (channel.target_node != node || channel.target_path != "weights") continue;
                throw InputError(
                    fmt::format("{}: its clips key the morph targets of \"{}\", so none can be added.\nLeave out "
                                "--as-morph, or export it without clips.",
                                revision_.asset.file, printable(model().nodes[node].name)));
            }
        }
        if (json_["nodes"][node].contains("weights")) json_["nodes"][node]["weights"].push_back(1);
    }

    /// A mesh that other nodes show too stays as it is for them.
    void set_mesh(int node, nlohmann::json mesh) {
        const int number = model().nodes[node].mesh;
        if (mesh == json_["meshes"][number]) return;
        const auto users = std::ranges::count(model().nodes, number, &tinygltf::Node::mesh);
        if (users == 1) {
            json_["meshes"][number] = std::move(mesh);
        } else {
            json_["nodes"][node]["mesh"] = copy_.glb().add("meshes", std::move(mesh));
        }
    }

    void take_mesh_off(int node) {
        for (const char* key : {"mesh", "skin", "weights"}) json_["nodes"][node].erase(key);
        if (!json_.contains("animations")) return;
        auto& animations = json_["animations"].get_ref<nlohmann::json::array_t&>();
        for (nlohmann::json& animation : animations) {
            std::erase_if(animation["channels"].get_ref<nlohmann::json::array_t&>(),
                          [&](const nlohmann::json& channel) {
                              return channel.at("target").value("node", -1) == node &&
                                     channel.at("target").at("path") == "weights";
                          });
        }
        std::erase_if(animations, [](const nlohmann::json& animation) { return animation["channels"].empty(); });
        if (animations.empty()) json_.erase("animations");
    }

    /// New joints come after the old, so the first change to a skin suits its other users too.
    void revise_skin(int node, std::span<const Joint> was, std::span<const Joint> now) {
        const auto is_same = [](const Joint& a, const Joint& b) {
            return a.inverse_bind.matrix() == b.inverse_bind.matrix();
        };
        if (std::ranges::equal(was, now, is_same)) return;
        const int number = model().nodes[node].skin;
        nlohmann::json skin = json_["skins"][number];
        std::vector<Affine> inverse_binds;
        skin["joints"].clear();
        for (const Joint& joint : now) {
            skin["joints"].push_back(std::ranges::find(tree_.bone_of_node, joint.bone) - tree_.bone_of_node.begin());
            inverse_binds.push_back(joint.inverse_bind);
        }
        skin["inverseBindMatrices"] = copy_.glb().add_vectors(inverse_binds, GlbBuilder::Use::data);
        if (now.size() > was.size()) skin.erase("skeleton");
        if (revised_skins_.insert(number).second) json_["skins"][number] = skin;
        if (json_["skins"][number] != skin)
            json_["nodes"][node]["skin"] = copy_.glb().add_once("skins", std::move(skin));
    }

    void forget_culled_skin() {
        for (nlohmann::json& mesh : json_["meshes"]) {
            if (mesh.contains("extras") && mesh["extras"].contains("fitgate")) mesh["extras"].erase("fitgate");
        }
    }

    const Character& before_;
    const repair::Revision& revision_;
    GltfCopy copy_;
    nlohmann::json& json_;
    NodeTree tree_;
    std::set<int> revised_skins_;
};

}  // namespace

bool can_revise_in_full(const Path& file) {
    const std::string extension = to_lower(file.extension().string());
    return extension == ".gltf" || extension == ".glb" || extension == ".vrm";
}

std::vector<std::vector<bool>> vertices_flagged_by(const Asset& asset, const std::string& attribute) {
    std::vector<std::vector<bool>> flags(asset.character.parts.size());
    if (!can_revise_in_full(asset.file)) return flags;
    const GltfCopy copy(asset.file, Path(asset.file).parent_path());
    const tinygltf::Model& model = copy.document().model;
    std::size_t part = 0;
    for (const int node : read_node_tree(model).drawn_nodes) {
        if (part < flags.size() && is_node_of(copy.document(), node, asset.character.parts[part]))
            flags[part++] = flagged_vertices(model, model.nodes[node].mesh, attribute);
    }
    return flags;
}

std::string conversion_note(const Path& file) {
    return printable(file.filename().string()) +
           " was converted: of its materials, only the base colour and its texture are kept. Give glTF to keep "
           "everything.";
}

std::string encode_revision(const Asset& original, const repair::Revision& revision, const Path& folder) {
    if (!can_revise_in_full(original.file)) {
        Character character = with_faces_culled(revision.asset.character, revision.hidden);
        std::erase_if(character.parts,
                      [&](const Part& part) { return part.declared.culled && !revision.keeps_hidden; });
        return encode_glb(character, revision.asset.clips);
    }
    const auto refusal = [&](const std::exception& error) {
        return InputError(
            fmt::format("{}: cannot copy it: {}.\nExport it again.", original.file, printable(error.what())));
    };
    try {
        return Reviser(original, revision, folder).run();
    } catch (const DamagedFile& damage) {
        throw refusal(damage);
    } catch (const nlohmann::json::exception& error) {
        throw refusal(error);
    }
}

}  // namespace fitgate
