#include "qa/io/config_file.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/generate/generator.h"
#include "qa/generate/palette.h"
#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/io/text.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

template <class Value, std::size_t Count>
std::vector<std::string> names_of(const std::array<Value, Count>& values) {
    std::vector<std::string> names;
    names.reserve(Count);
    for (const Value value : values) names.emplace_back(to_string(value));
    return names;
}

void require_type(bool is_right, const Json& json, std::string_view wanted, std::string_view place) {
    if (!is_right) throw InputError(fmt::format("{}: found a JSON {}.\nGive {}.", place, json.type_name(), wanted));
}

std::string word_from(const Json& json, std::string_view place) {
    require_type(json.is_string(), json, "a word in quotes", place);
    return json.get<std::string>();
}

template <class Value, std::size_t Count>
void read_choice(const Json& json, const char* key, const std::array<Value, Count>& values, std::string_view file,
                 Value& chosen) {
    if (!json.contains(key)) return;
    const std::string place = fmt::format("{}: {}", file, key);
    const std::string word = word_from(json[key], place);
    const std::vector<std::string> names = names_of(values);
    require_one_of(word, names, "value", place);
    chosen = values[std::ranges::find(names, word) - names.begin()];
}

Rgba colour_from(const Json& json, std::string_view place) {
    const std::string text = json.is_string() ? json.get<std::string>() : "";
    const char* end = text.data() + text.size();
    unsigned value = 0;
    if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, value, 16).ptr != end) {
        throw InputError(
            fmt::format("{}: this is not a colour.\nWrite six hex digits in quotes, as in \"#9E3B33\".", place));
    }
    return {static_cast<std::uint8_t>(value >> 16U), static_cast<std::uint8_t>(value >> 8U),
            static_cast<std::uint8_t>(value)};
}

Worn worn_from(const Json& json, const std::string& place) {
    if (json.is_string()) return {json.get<std::string>(), {}};
    require_type(json.is_object(), json, "a garment's name, or {\"name\": ...} with its knobs", place);
    if (!json.contains("name")) {
        throw InputError(fmt::format("{}: the garment has no \"name\".\nAdd one; `fitgate knobs` lists them.", place));
    }
    Worn worn{word_from(json["name"], place + ".name"), {}};
    for (const auto& [key, value] : json.items()) {
        if (key == "name") continue;
        if (value.is_boolean()) {
            worn.knobs[key] = value.get<bool>();
        } else if (value.is_number()) {
            worn.knobs[key] = value.get<double>();
        } else {
            require_type(value.is_string(), value, "true, false, a number or a word",
                         fmt::format("{}.{}", place, printable(key)));
            worn.knobs[key] = value.get<std::string>();
        }
    }
    return worn;
}

void require_readable_version(const Json& json, std::string_view place) {
    if (!json.is_object() || !json.contains("schema") || json["schema"] == config_schema) return;
    const bool is_newer = json["schema"].is_number() && json["schema"] > config_schema;
    throw InputError(fmt::format("{}: schema: this fitgate reads configs of version {}.\n{}", place, config_schema,
                                 is_newer ? "The file is newer: update fitgate." : "Write that number."));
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

Json slot_schema(const std::string& slot) {
    Json forms = Json::array({Json{{"enum", Json::array()}}});
    for (const gen::Garment& garment : gen::wardrobe()) {
        if (garment.slot != slot) continue;
        forms[0]["enum"].push_back(garment.name);
        forms.push_back(garment_schema(garment));
    }
    return {{"oneOf", std::move(forms)}};
}

}  // namespace

Config config_from_json(const Json& json, std::string_view place) {
    static const std::vector<std::string> keys{"$schema", "schema",     "name",    "age", "figure",
                                               "build",   "expression", "palette", "wear"};
    require_readable_version(json, place);
    require_known_keys(json, keys, place);
    const auto at = [&](std::string_view key) { return fmt::format("{}: {}", place, key); };
    Config config;
    if (json.contains("name")) config.name = printable(word_from(json["name"], at("name")));
    read_choice(json, "age", all_ages, place, config.age);
    read_choice(json, "figure", all_figures, place, config.figure);
    read_choice(json, "expression", all_expressions, place, config.expression);
    if (json.contains("build")) {
        require_type(json["build"].is_number(), json["build"], "a number without quotes; 1 is average", at("build"));
        config.build = json["build"].get<double>();
    }
    if (json.contains("palette")) {
        require_known_keys(json["palette"], gen::zone_names(), at("palette"));
        for (const auto& [zone, colour] : json["palette"].items()) {
            config.palette[zone] = colour_from(colour, at("palette." + zone));
        }
    }
    if (json.contains("wear")) {
        require_known_keys(json["wear"], gen::slot_names(), at("wear"));
        for (const auto& [slot, worn] : json["wear"].items()) config.wear[slot] = worn_from(worn, at("wear." + slot));
    }
    validate(config, place);
    return config;
}

Config read_config(const Path& path) {
    const Json json = read_json(path);
    Config config = config_from_json(json, path.string());
    if (!json.contains("name")) config.name = printable(path.stem().string());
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
    for (const auto& [slot, worn] : config.wear) {
        Json& entry = json["wear"][slot];
        entry["name"] = worn.name;
        for (const auto& [knob, value] : worn.knobs) entry[knob] = knob_to_json(value);
    }
    return json;
}

std::string config_json_schema() {
    const Config defaults;
    Json zones;
    for (const std::string& zone : gen::zone_names())
        zones[zone] = {{"type", "string"}, {"pattern", "^#[0-9A-Fa-f]{6}$"}};
    Json slots;
    for (const std::string& slot : gen::slot_names()) slots[slot] = slot_schema(slot);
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
        {"wear", closed_object(std::move(slots))},
    }));
    return to_text(schema);
}

}  // namespace fitgate
