#include "qa/props/prop_file.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/json_value.h"
#include "qa/io/raw_mesh.h"
#include "qa/io/text.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

Vec3 read_direction(const JsonValue& said) {
    said.require(!said.vector().isZero(), "a direction, such as [0, 1, 0]");
    return said.vector().normalized();
}

/// Their names become those of bones and clips.
std::vector<std::pair<std::string, JsonValue>> named_members(const JsonValue& said) {
    for (const auto& [name, value] : said.members())
        said.require(!name.empty() && printable(name) == name, "names that are not empty and fit on a line");
    return said.members();
}

Grip read_grip(const std::string& name, const JsonValue& said) {
    said.require_keys({"hand", "at", "along"});
    return {name, static_cast<HandSide>(said["hand"].choice({"left", "right"})), said["at"].vector(),
            said["along"].is_given() ? read_direction(said["along"]) : Vec3::UnitY()};
}

/// With every grip held, unless it lists some.
PropPose read_prop_pose(const std::string& name, const JsonValue& said, std::span<const Grip> grips) {
    said.require_keys({"at_m", "turn_deg", "grips"});
    PropPose pose{name};
    if (said["at_m"].is_given()) pose.at_m = said["at_m"].vector();
    if (said["turn_deg"].is_given()) pose.turn_deg = said["turn_deg"].vector();
    std::vector<std::string> names;
    for (const Grip& grip : grips) names.push_back(grip.name);
    if (!said["grips"].is_given()) pose.grips = names;
    for (const JsonValue& item : said["grips"].list()) pose.grips.push_back(names[item.choice(names)]);
    std::array<int, 2> uses{};
    for (const std::string& held : pose.grips) {
        const HandSide hand = std::ranges::find(grips, held, &Grip::name)->hand;
        if (++uses[static_cast<std::size_t>(hand)] > 1)
            said.refuse(fmt::format("the {} hand has two grips at once", to_string(hand)),
                        R"(List at most one for each hand under a pose's "grips")");
    }
    return pose;
}

PropRoutine read_routine(const std::string& name, const JsonValue& said, const std::vector<std::string>& poses) {
    said.require(std::ranges::count(poses, name) == 0, "it another name than a pose's");
    PropRoutine routine{name};
    for (const JsonValue& key : said.list()) {
        key.require_keys({"time_s", "pose"});
        const double time_s = key["time_s"].number(0, 600);
        key["time_s"].require(routine.keys.empty() || static_cast<float>(time_s) >= routine.keys.back().time_s,
                              "a time that is not before the last key's");
        routine.keys.push_back({static_cast<float>(time_s), key["pose"].choice(poses)});
    }
    said.require(!routine.keys.empty(), R"(at least one key, {"time_s": 0, "pose": "..."})");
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

    constexpr const char* manual = "docs/rigging.md";
    const JsonValue file(path, manual);
    file.require_version(prop_file_schema);
    file.require_keys({"schema", "mesh", "scale", "socket", "axes", "drawn_for_shoulders_m", "axis", "axis_toward",
                       "grips", "poses", "routines"});
    if (file["scale"].is_given()) prop.scale = static_cast<float>(file["scale"].number(1e-4, 1e4));
    if (file["socket"].is_given()) prop.socket = file["socket"].text();
    if (file["axes"].is_given()) prop.in_character_axes = file["axes"].choice({"socket", "character"}) == 1;
    if (const JsonValue width = file["drawn_for_shoulders_m"]; width.is_given())
        prop.drawn_for_shoulders_m = static_cast<float>(width.number(0.01, 100));
    if (file["axis"].is_given()) prop.traits.axis = read_direction(file["axis"]);
    prop.says_upright = file["axis_toward"].is_given();
    if (prop.says_upright) prop.traits.upright = static_cast<Upright>(file["axis_toward"].choice({"up", "thumb"}));

    for (const auto& [name, grip] : named_members(file["grips"])) prop.traits.grips.push_back(read_grip(name, grip));
    std::vector<std::string> poses;
    for (const auto& [name, pose] : named_members(file["poses"]))
        prop.poses.push_back(read_prop_pose(poses.emplace_back(name), pose, prop.traits.grips));
    if (poses.empty()) prop.poses = {read_prop_pose("held", {Json::object(), file.place(), manual}, prop.traits.grips)};
    for (const auto& [name, routine] : named_members(file["routines"]))
        prop.routines.push_back(read_routine(name, routine, poses));

    const std::string mesh = file["mesh"].text();
    prop.model = mesh == "builtin:rifle" ? rifle_model() : read_raw_mesh(path.parent_path() / mesh).character;
    return prop;
}

}  // namespace fitgate
