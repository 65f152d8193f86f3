#include "qa/takes/files/clip_pack.h"

#include <cstring>

#include <nlohmann/json.hpp>

#include "qa/io/glb_writer.h"
#include "qa/io/hash.h"
#include "qa/io/installation.h"
#include "qa/io/json_value.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

Json read_provenance(const Path& path) {
    const JsonValue file(path, "docs/takes.md");
    file.require_version(provenance_schema);
    return file.json();
}

Json origin_json(const ClipOrigin& origin) {
    Json json{{"clip", origin.clip},
              {"source", origin.source.filename().string()},
              {"source_hash", content_hash(read_file(origin.source))},
              {"take", origin.take}};
    if (!origin.keys_hash.empty()) json["keys_hash"] = origin.keys_hash;
    if (!origin.family.name.empty()) {
        json.update({{"family", origin.family.name}, {"map_version", origin.family.version}});
        for (const auto& [from, to] : origin.family.bone_map) json["bone_map"][from] = to;
    }
    std::error_code error;
    if (const Path earlier = provenance_path(origin.source); std::filesystem::exists(earlier, error)) {
        Json carried = read_provenance(earlier);
        // One that describes other bytes was left behind by whatever replaced its GLB.
        if (carried.value("glb_hash", Json()) == json["source_hash"]) json["source_provenance"] = std::move(carried);
    }
    return json;
}

void stage_with_provenance(const Path& path, const std::string& glb, const Provenance& provenance, StagedFiles& files) {
    Json json{{"schema", provenance_schema},       {"tool", "fitgate"},
              {"tool_version", fitgate_version()}, {"command", provenance.command},
              {"glb_hash", content_hash(glb)},     {"clips", Json::array()},
              {"settings", provenance.settings},   {"verdicts", Json::object()}};
    for (const ClipOrigin& origin : provenance.origins) json["clips"].push_back(origin_json(origin));
    for (const auto& [id, status] : provenance.verdicts) json["verdicts"][id] = to_string(status);
    files.add(provenance_path(path), to_text(json));
    files.add(path, glb);
}

// A GLB starts with its magic, version and length, then its first chunk's length and type.
constexpr std::size_t glb_length_at = 8;
constexpr std::size_t glb_json_length_at = 12;
constexpr std::size_t glb_json_at = 20;

Json& clip_to_rename(Json& document, const std::string& old_name, const std::string& new_name, const Path& source) {
    std::vector<std::string> names;
    Json* found = nullptr;
    if (document.is_object() && document["animations"].is_array()) {
        for (Json& animation : document["animations"]) {
            if (!animation.is_object()) continue;
            names.push_back(animation["name"].is_string() ? animation["name"].get<std::string>() : "");
            if (old_name.empty() ? document["animations"].size() == 1 : names.back() == old_name) {
                found = &animation;
            } else if (names.back() == new_name) {
                throw InputError(
                    fmt::format("{}: it already has a clip \"{}\".\nChoose another name.", source.string(), new_name));
            }
        }
    }
    if (found != nullptr) return *found;
    throw InputError(fmt::format("{}: cannot tell which clip to rename; it has: {}.\nName one with --clip.",
                                 source.string(), names.empty() ? "none" : join(names)));
}

}  // namespace

std::string hash_of_keys(const Clip& clip) {
    std::string bytes;
    const auto add = [&](const auto& channel) {
        bytes.append(reinterpret_cast<const char*>(channel.times_s.data()), std::span(channel.times_s).size_bytes());
        bytes.append(reinterpret_cast<const char*>(channel.values.data()), std::span(channel.values).size_bytes());
    };
    for (const Track& track : clip.tracks) {
        add(track.translation);
        add(track.rotation);
        add(track.scale);
    }
    return content_hash(bytes);
}

std::string hash_of_rig(const Skeleton& skeleton) {
    return content_hash(encode_glb({"", skeleton, {}}));
}

Path provenance_path(const Path& glb) {
    return Path(glb).replace_extension(".provenance.json");
}

std::map<std::string, std::string> recorded_sources(const Path& glb) {
    std::map<std::string, std::string> sources;
    std::error_code error;
    if (!std::filesystem::exists(provenance_path(glb), error)) return sources;
    const Json json = read_provenance(provenance_path(glb));
    const Json::json_pointer place("/clips/0/bone_map");
    if (!json.contains(place)) return sources;
    for (const auto& line : json[place].items()) {
        if (line.value().is_string()) sources[line.value().get<std::string>()] = line.key();
    }
    return sources;
}

std::string recorded_setting(const Path& glb, const std::string& name) {
    std::error_code error;
    if (!std::filesystem::exists(provenance_path(glb), error)) return "";
    const Json json = read_provenance(provenance_path(glb));
    const Json::json_pointer place("/settings/" + name);
    return json.contains(place) && json[place].is_string() ? json[place].get<std::string>() : "";
}

void stage_clip_pack(const Path& path, const Skeleton& skeleton, std::span<const Clip> clips,
                     const Provenance& provenance, StagedFiles& files) {
    stage_with_provenance(path, encode_glb({"clips", skeleton, {}}, clips), provenance, files);
}

void write_clip_pack(const Path& path, const Skeleton& skeleton, std::span<const Clip> clips,
                     const Provenance& provenance) {
    StagedFiles files;
    stage_clip_pack(path, skeleton, clips, provenance, files);
    files.commit();
}

void rename_clip(const Path& source, const std::string& old_name, const std::string& new_name, const Path& out) {
    std::string glb = read_file(source);
    std::uint32_t json_length = 0;
    if (glb.size() > glb_json_at) std::memcpy(&json_length, &glb[glb_json_length_at], sizeof json_length);
    if (!glb.starts_with("glTF") || json_length == 0 || json_length > glb.size() - glb_json_at) {
        throw InputError(source.string() + ": this is not a whole GLB file.\nName a .glb, such as convert writes.");
    }
    Json document = parse_json(std::string_view(glb).substr(glb_json_at, json_length), source.string());
    Json& clip = clip_to_rename(document, old_name, new_name, source);
    const ClipOrigin origin{new_name, source, clip["name"].is_string() ? clip["name"].get<std::string>() : ""};
    clip["name"] = new_name;

    std::string text = document.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    glb.replace(glb_json_at, json_length, text);
    for (const auto& [at, size] : {std::pair(glb_length_at, glb.size()), std::pair(glb_json_length_at, text.size())}) {
        const auto length = static_cast<std::uint32_t>(size);
        std::memcpy(&glb[at], &length, sizeof length);
    }
    StagedFiles files;
    stage_with_provenance(out, glb, {"rename", {origin}}, files);
    files.commit();
}

}  // namespace fitgate
