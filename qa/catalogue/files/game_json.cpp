#include "qa/catalogue/files/game_json.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/json.h"
#include "qa/io/text.h"
#include "qa/model/names.h"

namespace fitgate::catalogue {
namespace {

bool is_blank(const JsonValue& field) {
    return !field.is_given() || field.is_null() ||
           (field.is_text() && field.json().get_ref<const std::string&>().empty());
}

std::string name_in(const JsonValue& field) {
    return is_blank(field) ? "" : printable(field.text());
}

std::optional<Rgba> optional_tint(const JsonValue& field) {
    return is_blank(field) ? std::nullopt : std::optional(field.tint());
}

/// One colour, a list of them, or an object with one for each region.
std::vector<Rgba> read_tints(const JsonValue& field, const Listing& listing) {
    if (is_blank(field)) return {};
    const Json& json = field.json();
    if (json.is_array() && !json.empty() && json[0].is_number()) return {field.tint()};
    std::vector<Rgba> tints;
    if (!field.is_object()) {
        for (const JsonValue& item : field.items()) tints.push_back(item.tint());
        return tints;
    }
    if (listing.regions.empty() && !json.empty())
        field.refuse("there are no regions to tint by name",
                     R"(Give one tint or a list, or name a garment's "regions")");
    field.require_keys(listing.regions);
    for (const std::string& region : listing.regions) {
        const bool keeps_default = !field[region].is_given() && tints.size() < listing.default_tints.size();
        tints.push_back(keeps_default ? listing.default_tints[tints.size()] : field[region].tint());
    }
    return tints;
}

/// The member, which is not given if the object is not.
JsonValue member_of(const JsonValue& object, const std::string& key) {
    return is_blank(object) ? object : object[key];
}

void read_clothing(const JsonValue& field, const Catalogue& catalogue, Descriptor& look) {
    const auto wear = [&](const std::string& name, const JsonValue& tints, const JsonValue& logo) {
        if (name.empty()) return;
        if (std::ranges::count(look.clothing, name, &Wearing::item) > 0)
            field.refuse(name + " is worn twice", "Name it once");
        const Item* item = catalogue.find_item(name);
        // A name that dangles is reported as that.
        look.clothing.push_back(
            {name, item == nullptr ? std::vector<Rgba>() : read_tints(tints, item->listing), name_in(logo)});
    };
    const auto wear_named = [&](const JsonValue& name) {
        wear(name_in(name), member_of(field["clothing_tints"], name_in(name)),
             member_of(field["clothing_logos"], name_in(name)));
    };
    for (const auto& [slot, name] : field["clothing_slots"].members()) wear_named(name);
    for (const JsonValue& item : field["items"].items()) {
        if (item.is_object()) {
            wear(printable(item["item"].text()), item["tints"], item["logo"]);
        } else {
            wear_named(item);
        }
    }
}

/// Whether at most two characters in one place tell them apart, besides their case.
bool is_a_slip_from(const std::string& key, const std::string& known) {
    const std::string lower = to_lower(key);
    const std::size_t start = std::ranges::mismatch(lower, known).in1 - lower.begin();
    const std::size_t end =
        std::mismatch(lower.rbegin(), lower.rend(), known.rbegin(), known.rend()).first - lower.rbegin();
    return start + end + (known.size() > 5 ? 2 : 1) >= std::max(lower.size(), known.size());
}

}  // namespace

Hiding read_hiding(const JsonValue& field) {
    Hiding hiding;
    for (const JsonValue& name : field["hides"].items()) hiding.hides.push_back(printable(name.text()));
    hiding.swaps_in_upper_torso =
        !is_blank(field["torso_variant"]) && field["torso_variant"].choice({"full", "upper"}) == 1;
    hiding.multi_region = field["multi_region"].is_given() && field["multi_region"].flag();
    return hiding;
}

Listing read_listing(const JsonValue& field) {
    Listing listing{name_in(field["slot"]), name_in(field["style"]),
                    field["logo_capable"].is_given() && field["logo_capable"].flag(), field["regions"].texts()};
    listing.default_tints = read_tints(field["default_tints"], listing);
    return listing;
}

Descriptor read_look(const JsonValue& field, const Catalogue& catalogue) {
    constexpr int most_in_a_list = 999;
    Descriptor look{.body = name_in(field["body_type"])};
    const JsonValue head = field["head_id"];
    look.head =
        is_blank(head) || head.is_text() ? name_in(head) : fmt::format("{:03}", head.whole_number(0, most_in_a_list));
    look.hair = {name_in(field["hair_id"]), optional_tint(field["hair_tint"])};
    look.facial_hair = {name_in(field["facial_hair_id"]), optional_tint(field["facial_hair_tint"])};
    look.eyebrows = {name_in(field["eyebrow_id"]), optional_tint(field["eyebrow_tint"])};
    if (!is_blank(field["skin_tone"])) look.skin_tone = field["skin_tone"].whole_number(0, most_in_a_list);
    read_clothing(field, catalogue, look);
    for (const auto& [slot, name] : field["accessory_slots"].members()) {
        if (is_blank(name)) continue;
        const JsonValue by_name = member_of(field["accessory_tints"], name.text());
        const std::vector<Rgba> tints =
            read_tints(by_name.is_given() ? by_name : member_of(field["accessory_tints"], slot), {});
        look.accessories[printable(slot)] = {name_in(name), tints.empty() ? std::nullopt : std::optional(tints[0])};
    }
    return look;
}

Descriptor read_descriptor(const Path& path, const Catalogue& catalogue) {
    const JsonValue top(path, manual_page);
    for (const auto& [key, known] : misspelt_keys(top, GameFile::look))
        top[key].refuse("there is no such key", fmt::format("Write \"{}\"", known));
    if (!top["body_type"].is_given())
        top.refuse("a descriptor needs a \"body_type\"", "Choose from: " + join(catalogue.bodies));
    Descriptor descriptor = read_look(top, catalogue);
    descriptor.name = printable(path.stem().string());
    descriptor.file = path.string();
    return descriptor;
}

std::vector<std::pair<std::string, std::string>> misspelt_keys(const JsonValue& field, GameFile kind) {
    static const std::array<std::vector<std::string>, 3> keys{{
        {"hides", "torso_variant", "multi_region"},
        {"slot", "style", "logo_capable", "regions", "default_tints"},
        {"body_type", "head_id", "hair_id", "hair_tint", "facial_hair_id", "facial_hair_tint", "eyebrow_id",
         "eyebrow_tint", "skin_tone", "clothing_slots", "clothing_tints", "clothing_logos", "accessory_slots",
         "accessory_tints", "items"},
    }};
    const std::vector<std::string>& known = keys.at(static_cast<std::size_t>(kind));
    std::vector<std::pair<std::string, std::string>> slips;
    for (const auto& [key, value] : field.members()) {
        const std::string nearest = nearest_name(key, known);
        if (!field[nearest].is_given() && is_a_slip_from(key, nearest)) slips.emplace_back(key, nearest);
    }
    return slips;
}

std::string tint_text(Rgba tint) {
    return fmt::format("#{:02X}{:02X}{:02X}", tint.r, tint.g, tint.b);
}

Json listing_json(const Listing& listing) {
    Json json{{"slot", listing.slot}, {"style", listing.style}, {"logo_capable", listing.logo_capable}};
    if (listing.regions.size() > 1) json["regions"] = listing.regions;
    for (const Rgba tint : listing.default_tints) json["default_tints"].push_back(tint_text(tint));
    return json;
}

}  // namespace fitgate::catalogue
