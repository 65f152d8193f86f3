#include "qa/io/takes/rig_family_file.h"

#include <algorithm>
#include <set>

#include "qa/io/detail/take_json.h"
#include "qa/io/installation.h"
#include "qa/io/text.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

std::vector<std::string> read_bone_list(const Json& json, const char* key, const Path& path) {
    const std::string place = fmt::format("{}: {}", path.string(), key);
    const Json list = json.value(key, Json());
    if (!list.is_array() || list.empty())
        throw InputError(place + ": expected a list of bones.\nWrite [\"Hips\", ...].");
    std::vector<std::string> names;
    for (const Json& name : list) names.push_back(require_name(name, place));
    return names;
}

void read_bone_map(const Json& json, const Path& path, const Skeleton& target, RigFamily& family) {
    const Json map = json.value("bone_map", Json());
    if (!map.is_object()) {
        throw InputError(path.string() +
                         ": bone_map: expected an object.\nWrite {\"the take's bone\": \"pelvis\", ...}.");
    }
    std::map<std::string, std::string> filled_from;
    for (const auto& item : map.items()) {
        const std::string place = fmt::format("{}: bone_map: \"{}\"", path.string(), printable(item.key()));
        const std::string to = require_name(item.value(), place);
        if (find_bone(target, to) == no_bone && find_bone(canonical_skeleton(), to) == no_bone) {
            throw InputError(fmt::format("{}: the target rig has no bone \"{}\" (nearest: \"{}\").\nCorrect the name.",
                                         place, printable(to), nearest_name(to, joint_names(target))));
        }
        if (const auto [first, is_new] = filled_from.emplace(to, item.key()); !is_new) {
            throw InputError(fmt::format("{}: \"{}\" is already filled from \"{}\".\nKeep one of the two lines.", place,
                                         to, printable(first->second)));
        }
        family.bone_map.emplace_back(item.key(), to);
    }
}

}  // namespace

RigFamily read_rig_family(const Path& path, const Skeleton& target) {
    const Json json = read_json(path);
    require_take_schema(json, rig_family_schema, path);
    const std::vector<std::string> keys{"schema",     "family",   "version", "probe_bones",
                                        "char_frame", "bone_map", "notes"};
    require_known_keys(json, keys, path.string());
    RigFamily family{.name = printable(require_name(json.value("family", Json()), path.string() + ": family"))};
    const Json version = json.value("version", Json());
    if (!version.is_number() || version < 1 || version > 1'000'000 || version != version.get<int>()) {
        throw InputError(path.string() +
                         ": version: expected a whole number from 1.\nRaise it whenever the map changes.");
    }
    family.version = version.get<int>();
    family.probe_bones = read_bone_list(json, "probe_bones", path);
    const std::vector<std::string> frame = read_bone_list(json, "char_frame", path);
    if (frame.size() != family.char_frame.size()) {
        throw InputError(path.string() +
                         ": char_frame: expected three bones.\nName the hips, the head and the left arm.");
    }
    std::copy(frame.begin(), frame.end(), family.char_frame.begin());
    read_bone_map(json, path, target, family);
    if (json.value("notes", Json()).is_string()) family.notes = json["notes"].get<std::string>();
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
    for (const auto& [from, to] : family.bone_map) json["bone_map"][from] = to;
    return to_text(json);
}

std::vector<Path> rig_family_files(const Path& folder) {
    std::error_code error;
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        const bool is_hidden = entry.path().filename().string().starts_with('.');
        if (to_lower(entry.path().extension().string()) == ".json" && !is_hidden) files.push_back(entry.path());
    }
    if (error) {
        throw InputError(
            fmt::format("{}: cannot list it ({}).\nName a folder of rig maps.", folder.string(), error.message()));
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
