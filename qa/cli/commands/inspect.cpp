#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/cli/commands.h"
#include "qa/io/asset_file.h"
#include "qa/io/json.h"
#include "qa/io/text.h"
#include "qa/motion/skinning.h"
#include "qa/outfit/engine_weights.h"
#include "qa/outfit/kinds.h"
#include "qa/outfit/levels.h"
#include "qa/outfit/selection.h"

namespace fitgate {
namespace {

Json rounded_point(const Vec3& point_m) {
    const Eigen::Vector3d rounded = (point_m.cast<double>() * 1e4).array().round() / 1e4 + 0.0;
    return {rounded.x(), rounded.y(), rounded.z()};
}

/// For each part of the file, what `check` takes each of its materials for if the file is given alone.
std::vector<Json> kinds_by_material(const Asset& asset) {
    Character character = asset.character;
    for (std::size_t part = 0; part < character.parts.size(); ++part) {
        Mesh& mesh = character.parts[part].mesh;
        mesh.source_faces.assign(mesh.triangles.size(), part);
    }
    const bool is_skin_given = apply_selection(character.parts, {}, asset.file);
    read_levels_from_names(character.parts, {&asset, 1});
    work_out_kinds(character, is_skin_given ? SkinSearch::none : SkinSearch::whole_character, asset.file);
    std::vector<Json> kinds(asset.character.parts.size(), Json::object());
    for (const Part& part : character.parts) {
        for (const Material& material : part.mesh.materials)
            kinds[part.mesh.source_faces[0]][material.name] = to_string(kind_of(part));
    }
    return kinds;
}

/// The one kind of a part, or each material's.
std::string kinds_text(const Json& kinds) {
    const bool is_of_one_kind =
        !kinds.empty() && std::ranges::all_of(kinds, [&](const Json& kind) { return kind == kinds.front(); });
    return is_of_one_kind ? kinds.front().get<std::string>() : kinds.dump();
}

Json describe_part(const Part& part, const Json& kinds, const Skeleton& skeleton) {
    Box bounds;
    for (const Vec3& point : skin_mesh(part.mesh, rest_posture(skeleton))) bounds.extend(point);
    Json json{{"name", part.name},
              {"mesh", part.mesh_name},
              {"vertices", part.mesh.positions.size()},
              {"triangles", part.mesh.triangles.size()},
              {"skinned", part.role != Role::rigid},
              {"culled", part.declared.culled},
              {"hidden", part.is_hidden},
              {"kinds", kinds},
              {"min_m", rounded_point(bounds.min())},
              {"max_m", rounded_point(bounds.max())},
              {"materials", Json::array()},
              {"morphs", Json::array()}};
    for (const Material& material : part.mesh.materials) json["materials"].push_back(material.name);
    for (const MorphTarget& morph : part.mesh.morphs) {
        // A shape and its in-betweens count once.
        if (morph.response.empty() || json["morphs"].empty() || json["morphs"].back() != morph.name)
            json["morphs"].push_back(morph.name);
    }
    const BoneIndex carrier = nearest_joint(skeleton, part.mesh.joints[0].bone);
    if (part.role == Role::rigid && carrier != no_bone) json["bone"] = skeleton[carrier].name;
    return json;
}

Json describe_asset(const Asset& asset) {
    const Skeleton& skeleton = asset.character.skeleton;
    Json json{{"schema", 1},
              {"parts", Json::array()},
              {"bones", Json::array()},
              {"clips", Json::array()},
              {"warnings", asset.warnings}};
    if (const std::string note = EngineDifference(asset.character).note(false); !note.empty())
        json["warnings"].push_back(note);
    json["springs"] = Json::array();
    for (const SpringChain& chain : skeleton.springs)
        json["springs"].push_back(
            {{"name", chain.name}, {"bones", chain.bones.size()}, {"colliders", chain.colliders.size()}});
    json["expressions"] = Json::array();
    for (const Expression& expression : asset.character.expressions) json["expressions"].push_back(expression.name);
    const std::vector<Json> kinds = kinds_by_material(asset);
    for (std::size_t part = 0; part < kinds.size(); ++part)
        json["parts"].push_back(describe_part(asset.character.parts[part], kinds[part], skeleton));
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton[bone].is_joint) continue;
        const BoneIndex parent = nearest_joint(skeleton, skeleton[bone].parent);
        json["bones"].push_back({{"name", skeleton[bone].name},
                                 {"parent", parent == no_bone ? Json() : Json(skeleton[parent].name)},
                                 {"position_m", rounded_point(world[bone].translation())}});
        if (!skeleton[bone].humanoid.empty()) json["bones"].back()["humanoid"] = skeleton[bone].humanoid;
    }
    for (const Clip& clip : asset.clips) {
        const std::vector<float> keys_s = key_times(clip);
        const double length_s = keys_s.empty() ? 0 : std::round((keys_s.back() - keys_s.front()) * 1e4) / 1e4;
        json["clips"].push_back({{"name", clip.name},
                                 {"length_s", length_s},
                                 {"keys", keys_s.size()},
                                 {"bones", clip.tracks.size()},
                                 {"morphs", clip.morph_tracks.size() + clip.expression_tracks.size()}});
        for (const std::string& note : clip.notes)
            json["warnings"].push_back(fmt::format("clip \"{}\": {}.", clip.name, note));
        if (!clip.refusal.empty())
            json["warnings"].push_back(
                fmt::format("clip \"{}\" cannot be played: {}", clip.name, printable(clip.refusal)));
    }
    return json;
}

void print_description(const Json& json, std::ostream& out) {
    out << json["parts"].size() << " parts, " << json["bones"].size() << " bones, " << json["clips"].size()
        << " clips (metres, Y up)\n";
    for (const Json& part : json["parts"]) {
        const std::string binding = part["skinned"] ? "skinned" : "rigid on " + part.value("bone", "no bone");
        out << fmt::format("part {}: {} triangles, {}{}, from {} to {}\n", part["name"].dump(),
                           part["triangles"].dump(), binding,
                           part["culled"]   ? ", culled"
                           : part["hidden"] ? ", hidden"
                                            : "",
                           part["min_m"].dump(), part["max_m"].dump());
        out << "  mesh " << part["mesh"] << ", materials " << part["materials"] << ", morphs " << part["morphs"]
            << "\n  taken for " << kinds_text(part["kinds"]) << '\n';
    }
    for (const Json& clip : json["clips"]) {
        out << "clip " << clip["name"] << ": " << clip["length_s"] << " s, " << clip["keys"] << " keys, "
            << clip["bones"] << " bones, " << clip["morphs"] << " morphs\n";
    }
    for (const Json& chain : json["springs"])
        out << "spring chain " << chain["name"] << ": " << chain["bones"] << " bones, " << chain["colliders"]
            << " colliders\n";
    if (!json["expressions"].empty()) out << "expressions: " << json["expressions"] << '\n';
    if (!json["bones"].empty()) out << "bones:";
    for (const Json& bone : json["bones"]) out << ' ' << bone["name"].get<std::string>();
    if (!json["bones"].empty()) out << '\n';
    for (const Json& warning : json["warnings"]) out << "warning: " << warning.get<std::string>() << '\n';
}

Action declare_inspect(Arguments& arguments) {
    const auto file = std::make_shared<std::string>();
    arguments.required("FILE", *file, "A glTF, VRM, FBX, Collada, OBJ or BVH file");
    arguments.offer_json();
    return [file](const Console& console) {
        const Json json = describe_asset(read_asset(*file));
        if (console.json != nullptr) {
            *console.json << to_text(json);
        } else {
            print_description(json, console.out);
        }
        return exit_passed;
    };
}

}  // namespace

Command inspect_command() {
    return {"inspect", "Show the parts, bones and clips that a file holds", "fitgate inspect knight.glb",
            declare_inspect};
}

}  // namespace fitgate
