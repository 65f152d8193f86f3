#include "qa/generate/config_file.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/generate/generator.h"
#include "qa/generate/palette.h"
#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

template <class Value, std::size_t Count>
std::vector<std::string> names_of(const std::array<Value, Count>& values) {
    std::vector<std::string> names;
    names.reserve(Count);
    for (const Value value : values) names.emplace_back(to_string(value));
    return names;
}

template <class Value, std::size_t Count>
void read_choice(const JsonValue& said, const std::array<Value, Count>& values, Value& chosen) {
    if (said.is_given()) chosen = values[said.choice(names_of(values))];
}

Rgba read_colour(const JsonValue& said) {
    const std::string text = said.is_text() ? said.text() : "";
    const char* end = text.data() + text.size();
    unsigned value = 0;
    said.require(text.size() == 7 && text[0] == '#' && std::from_chars(text.data() + 1, end, value, 16).ptr == end,
                 R"(a colour as six hex digits in quotes, such as "#9E3B33")");
    return {static_cast<std::uint8_t>(value >> 16U), static_cast<std::uint8_t>(value >> 8U),
            static_cast<std::uint8_t>(value)};
}

Worn read_worn(const JsonValue& said) {
    if (said.is_text()) return {said.text(), {}};
    said.require(said.is_object(), R"(a garment's name, or {"name": ...} with its knobs)");
    Worn worn{said["name"].text(), {}};
    for (const auto& [key, value] : said.members()) {
        if (key == "name") continue;
        if (value.json().is_boolean()) {
            worn.knobs[key] = value.flag();
        } else if (value.json().is_number()) {
            worn.knobs[key] = value.number();
        } else {
            value.require(value.is_text(), "true, false, a number or a word");
            worn.knobs[key] = value.text();
        }
    }
    return worn;
}

Json knob_to_json(const KnobValue& value) {
    return std::visit([](const auto& held) { return Json(held); }, value);
}

Json closed_object(Json properties) {
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", std::move(properties)}};
}

Json garment_schema(const gen::Garment& garment) {
    Json properties{{"name", {{"const", garment.name}}}};
    for (const gen::Knob& knob : garment.knobs) {
        Json& entry = properties[knob.name];
        if (std::holds_alternative<bool>(knob.fallback)) {
            entry = {{"type", "boolean"}};
        } else if (std::holds_alternative<double>(knob.fallback)) {
            entry = {{"type", "number"}, {"minimum", knob.lowest}, {"maximum", knob.highest}};
        } else {
            entry = {{"enum", knob.choices}};
        }
        entry["default"] = knob_to_json(knob.fallback);
    }
    Json schema = closed_object(std::move(properties));
    schema["required"] = Json::array({"name"});
    return schema;
}

Json slot_schema(const gen::Wardrobe& wardrobe, const std::string& slot) {
    Json forms = Json::array({Json{{"enum", Json::array()}}});
    for (const std::string& name : gen::garment_names(wardrobe)) {
        const gen::Garment& garment = *gen::find_garment(wardrobe, name);
        if (garment.slot != slot) continue;
        forms[0]["enum"].push_back(garment.name);
        forms.push_back(garment_schema(garment));
    }
    return {{"oneOf", std::move(forms)}};
}

}  // namespace

Config config_from_json(const JsonValue& said, const Path& folder, gen::Wardrobe wardrobe) {
    said.require_version(config_schema);
    said.require_keys(
        {"$schema", "schema", "name", "age", "figure", "build", "expression", "palette", "garments", "wear"});
    Config config{.wardrobe = std::move(wardrobe)};
    gen::add_garment_folders(said["garments"], folder, config.wardrobe);
    if (const JsonValue name = said["name"]; name.is_given()) {
        name.require(name.is_text(), "a word in quotes");
        config.name = printable(name.json().get<std::string>());
    }
    read_choice(said["age"], all_ages, config.age);
    read_choice(said["figure"], all_figures, config.figure);
    read_choice(said["expression"], all_expressions, config.expression);
    if (said["build"].is_given()) config.build = said["build"].number();
    const auto members_of = [&](const char* key, std::span<const std::string> known) {
        if (said[key].is_given()) said[key].require_keys({known.begin(), known.end()});
        return said[key].members();
    };
    for (const auto& [zone, colour] : members_of("palette", gen::zone_names()))
        config.palette[zone] = read_colour(colour);
    for (const auto& [slot, worn] : members_of("wear", gen::slot_names())) config.wear[slot] = read_worn(worn);
    validate(config, said.place());
    return config;
}

Config read_config(const Path& path, gen::Wardrobe wardrobe) {
    const JsonValue file(path, "docs/generator.md");
    Config config = config_from_json(file, path.parent_path(), std::move(wardrobe));
    if (!file["name"].is_given()) config.name = printable(path.stem().string());
    return config;
}

Json config_to_json(const Config& config) {
    Json json{{"schema", config_schema},      {"name", config.name},
              {"age", to_string(config.age)}, {"figure", to_string(config.figure)},
              {"build", config.build},        {"expression", to_string(config.expression)},
              {"palette", Json::object()},    {"wear", Json::object()}};
    for (const auto& [zone, colour] : config.palette) {
        json["palette"][zone] = fmt::format("#{:02X}{:02X}{:02X}", colour.r, colour.g, colour.b);
    }
    for (const auto& folder : config.wardrobe)
        json["garments"].push_back(std::filesystem::absolute(folder->path()).generic_string());
    for (const auto& [slot, worn] : config.wear) {
        Json& entry = json["wear"][slot];
        entry["name"] = worn.name;
        for (const auto& [knob, value] : worn.knobs) entry[knob] = knob_to_json(value);
    }
    return json;
}

std::string config_json_schema(const gen::Wardrobe& wardrobe) {
    const Config defaults;
    Json zones;
    for (const std::string& zone : gen::zone_names())
        zones[zone] = {{"type", "string"}, {"pattern", "^#[0-9A-Fa-f]{6}$"}};
    Json slots;
    for (const std::string& slot : gen::slot_names()) slots[slot] = slot_schema(wardrobe, slot);
    Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", "fitgate character config"}};
    schema.update(closed_object({
        {"$schema", {{"type", "string"}}},
        {"schema", {{"const", config_schema}}},
        {"name", {{"type", "string"}}},
        {"age", {{"enum", names_of(all_ages)}, {"default", to_string(defaults.age)}}},
        {"figure", {{"enum", names_of(all_figures)}, {"default", to_string(defaults.figure)}}},
        {"build",
         {{"type", "number"},
          {"minimum", sweep_builds.front()},
          {"maximum", sweep_builds.back()},
          {"default", defaults.build}}},
        {"expression", {{"enum", names_of(all_expressions)}, {"default", to_string(defaults.expression)}}},
        {"palette", closed_object(std::move(zones))},
        {"garments", {{"type", Json::array({"string", "array"})}, {"items", {{"type", "string"}}}}},
        {"wear", closed_object(std::move(slots))},
    }));
    return to_text(schema);
}

}  // namespace fitgate
