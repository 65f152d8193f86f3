#include "qa/io/rig_family_file.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "qa/io/installation.h"
#include "qa/io/json_value.h"
#include "qa/io/text.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

std::vector<std::string> read_bone_list(const JsonValue& said) {
    said.require(!said.list().empty(), R"(a list of bones, ["Hips", ...])");
    return said.texts();
}

void read_bone_map(const JsonValue& map, const Skeleton& target, RigFamily& family) {
    map.require(map.is_object(), R"(an object, {"the take's bone": "pelvis", ...})");
    std::map<std::string, std::string> filled_from;
    for (const auto& [from, said] : map.members()) {
        const std::string to = said.text();
        if (find_bone(target, to) == no_bone && find_bone(canonical_skeleton(), to) == no_bone)
            said.refuse(fmt::format(R"(the target rig has no bone "{}" (nearest: "{}"))", to,
                                    nearest_name(to, joint_names(target))),
                        "Correct the name");
        if (const auto [first, is_new] = filled_from.emplace(to, from); !is_new)
            said.refuse(fmt::format(R"("{}" is already filled from "{}")", to, first->second),
                        "Keep one of the two lines");
        family.bone_map.emplace_back(from, to);
    }
}

}  // namespace

RigFamily read_rig_family(const Path& path, const Skeleton& target) {
    const JsonValue file(path, "docs/retargeting.md");
    file.require_version(rig_family_schema);
    file.require_keys({"schema", "family", "version", "generic", "probe_bones", "char_frame", "bone_map", "notes"});
    RigFamily family{.name = printable(file["family"].text())};
    family.version = file["version"].whole_number(1, 1'000'000);
    family.is_generic = file["generic"].is_given() && file["generic"].flag();
    family.probe_bones = read_bone_list(file["probe_bones"]);
    const std::vector<std::string> frame = read_bone_list(file["char_frame"]);
    file["char_frame"].require(frame.size() == family.char_frame.size(),
                               "three bones: the hips, the head and the left arm");
    std::copy(frame.begin(), frame.end(), family.char_frame.begin());
    read_bone_map(file["bone_map"], target, family);
    if (file["notes"].is_text()) family.notes = file["notes"].json().get<std::string>();
    return family;
}

std::string encode_rig_family(const RigFamily& family) {
    Json json{{"schema", rig_family_schema},
              {"family", family.name},
              {"version", family.version},
              {"probe_bones", family.probe_bones},
              {"char_frame", family.char_frame},
              {"bone_map", Json::object()},
              {"notes", family.notes}};
    if (family.is_generic) json["generic"] = true;
    for (const auto& [from, to] : family.bone_map) json["bone_map"][from] = to;
    return to_text(json);
}

std::vector<Path> rig_family_files(const Path& folder) {
    std::error_code error;
    if (std::filesystem::is_regular_file(folder, error)) return {folder};
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        const bool is_hidden = entry.path().filename().string().starts_with('.');
        if (to_lower(entry.path().extension().string()) == ".json" && !is_hidden) files.push_back(entry.path());
    }
    if (error) {
        throw InputError(fmt::format("{}: cannot list it ({}).\nName a rig map, or a folder of them.", folder.string(),
                                     error.message()));
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::vector<RigFamily> load_rig_families(std::span<const Path> folders, const Skeleton& target) {
    std::vector<Path> all{fixtures_folder() / "rigs"};
    all.insert(all.end(), folders.begin(), folders.end());
    std::vector<RigFamily> families;
    for (const Path& folder : all) {
        std::set<std::string> names_here;
        for (const Path& file : rig_family_files(folder)) {
            RigFamily family = read_rig_family(file, target);
            family.is_shipped = &folder == &all.front();
            if (!names_here.insert(family.name).second) {
                throw InputError(
                    fmt::format("{}: another file in its folder is also family \"{}\".\nRemove or rename one.",
                                file.string(), family.name));
            }
            std::erase_if(families, [&](const RigFamily& known) { return known.name == family.name; });
            families.push_back(std::move(family));
        }
    }
    return families;
}

}  // namespace fitgate
