#include "qa/io/prop_file.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/generate/generator.h"
#include "qa/io/json.h"
#include "qa/io/raw_mesh.h"
#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

/// A value of a prop's file, and where it is.
struct PropValue {
    const Json& json;
    std::string place;

    [[noreturn]] void refuse(std::string_view wanted) const {
        throw InputError(fmt::format("{}: cannot use {}.\nWrite {}.", place,
                                     json.dump(-1, ' ', false, Json::error_handler_t::replace).substr(0, 60), wanted));
    }
    bool has(const char* key) const { return json.contains(key); }
    PropValue operator[](const std::string& key) const {
        if (!json.contains(key))
            throw InputError(fmt::format("{}: \"{}\" is missing.\nAdd it; docs/rigging.md describes it.", place, key));
        return {json.at(key), place + ": " + printable(key)};
    }
    void allow(const std::vector<std::string>& keys) const { require_known_keys(json, keys, place); }

    std::vector<std::string> keys() const {
        if (!json.is_object()) refuse("an object, {...}");
        std::vector<std::string> names;
        for (const auto& item : json.items()) {
            if (item.key().empty() || printable(item.key()) != item.key())
                refuse("names that are not empty and fit on a line");
            names.push_back(item.key());
        }
        return names;
    }
    std::vector<PropValue> items() const {
        if (!json.is_array()) refuse("a list, [...]");
        std::vector<PropValue> values;
        for (const Json& item : json) values.push_back({item, fmt::format("{}[{}]", place, values.size())});
        return values;
    }
    std::string text() const {
        if (!json.is_string() || json.get<std::string>().empty()) refuse("a name in quotes");
        return json.get<std::string>();
    }
    std::size_t one_of(const std::vector<std::string>& words, std::string_view kind) const {
        require_one_of(text(), words, kind, place);
        return std::ranges::find(words, text()) - words.begin();
    }
    float number(double lowest, double highest) const {
        if (!json.is_number() || json.get<double>() < lowest || json.get<double>() > highest)
            refuse(fmt::format("a number from {} to {}", lowest, highest));
        return json.get<float>();
    }
    Vec3 vector() const {
        if (!json.is_array() || json.size() != 3) refuse("three numbers, [x, y, z]");
        const std::vector<PropValue> values = items();
        return {values[0].number(-1e6, 1e6), values[1].number(-1e6, 1e6), values[2].number(-1e6, 1e6)};
    }
    Vec3 direction() const {
        if (vector().isZero()) refuse("a direction, such as [0, 1, 0]");
        return vector().normalized();
    }
};

Grip read_grip(const std::string& name, const PropValue& said) {
    static const std::vector<std::string> keys{"hand", "at", "along"};
    static const std::vector<std::string> sides{"left", "right"};
    said.allow(keys);
    return {name, static_cast<HandSide>(said["hand"].one_of(sides, "hand")), said["at"].vector(),
            said.has("along") ? said["along"].direction() : Vec3::UnitY()};
}

PropPose read_prop_pose(const std::string& name, const PropValue& said, std::span<const Grip> grips) {
    said.allow({"at_m", "turn_deg", "grips"});
    PropPose pose{name};
    if (said.has("at_m")) pose.at_m = said["at_m"].vector();
    if (said.has("turn_deg")) pose.turn_deg = said["turn_deg"].vector();
    std::vector<std::string> names;
    for (const Grip& grip : grips) names.push_back(grip.name);
    std::vector<std::size_t> held(grips.size());
    std::iota(held.begin(), held.end(), 0);
    if (said.has("grips")) {
        held.clear();
        for (const PropValue& item : said["grips"].items()) held.push_back(item.one_of(names, "grip"));
    }
    std::array<int, 2> uses{};
    for (const std::size_t grip : held) {
        if (++uses[static_cast<std::size_t>(grips[grip].hand)] > 1) {
            throw InputError(fmt::format(
                "{}: the {} hand has two grips at once.\nList at most one for each hand under a pose's \"grips\".",
                said.place, to_string(grips[grip].hand)));
        }
        pose.grips.push_back(names[grip]);
    }
    return pose;
}

PropRoutine read_routine(const std::string& name, const PropValue& said, const std::vector<std::string>& poses) {
    if (std::ranges::count(poses, name) > 0) said.refuse("another name for it than a pose's");
    PropRoutine routine{name};
    for (const PropValue& key : said.items()) {
        key.allow({"time_s", "pose"});
        routine.keys.push_back({key["time_s"].number(routine.keys.empty() ? 0 : routine.keys.back().time_s, 600),
                                key["pose"].one_of(poses, "pose")});
    }
    if (routine.keys.empty()) said.refuse(R"(at least one key, {"time_s": 0, "pose": "..."})");
    return routine;
}

}  // namespace

Prop read_prop(const Path& path) {
    Prop prop{.name = printable(path.stem().string())};
    if (to_lower(path.extension().string()) != ".json") {
        prop.model = read_raw_mesh(path).character;
        prop.poses = {{"held"}};
        return prop;
    }
    const Json json = read_json(path);
    const PropValue file{json, path.string()};
    if (file.has("schema") && file["schema"].number(1, 1e9) > prop_file_schema)
        throw InputError(fmt::format("{}: it comes from a newer fitgate.\nUpgrade fitgate.", file.place));
    file.allow({"schema", "mesh", "scale", "socket", "axes", "drawn_for_shoulders_m", "axis", "axis_toward", "grips",
                "poses", "routines"});
    if (file.has("scale")) prop.scale = file["scale"].number(1e-4, 1e4);
    if (file.has("socket")) prop.socket = file["socket"].text();
    if (file.has("axes")) prop.in_character_axes = file["axes"].one_of({"socket", "character"}, "axes") == 1;
    if (file.has("drawn_for_shoulders_m")) prop.drawn_for_shoulders_m = file["drawn_for_shoulders_m"].number(0.01, 100);
    if (file.has("axis")) prop.traits.axis = file["axis"].direction();
    prop.says_upright = file.has("axis_toward");
    if (prop.says_upright)
        prop.traits.upright = static_cast<Upright>(file["axis_toward"].one_of({"up", "thumb"}, "direction"));

    const auto names_under = [&](const char* key) {
        return file.has(key) ? file[key].keys() : std::vector<std::string>();
    };
    for (const std::string& name : names_under("grips"))
        prop.traits.grips.push_back(read_grip(name, file["grips"][name]));
    const std::vector<std::string> poses = names_under("poses");
    for (const std::string& name : poses)
        prop.poses.push_back(read_prop_pose(name, file["poses"][name], prop.traits.grips));
    if (poses.empty()) prop.poses = {read_prop_pose("held", {Json::object(), file.place}, prop.traits.grips)};
    for (const std::string& name : names_under("routines"))
        prop.routines.push_back(read_routine(name, file["routines"][name], poses));

    const std::string mesh = file["mesh"].text();
    prop.model = mesh == "builtin:rifle" ? rifle_model() : read_raw_mesh(path.parent_path() / mesh).character;
    return prop;
}

}  // namespace fitgate
