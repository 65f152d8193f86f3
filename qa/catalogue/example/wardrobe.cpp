#include "qa/catalogue/example/pieces.h"
#include "qa/generate/generator.h"
#include "qa/geometry/parallel.h"
#include "qa/io/glb_writer.h"
#include "qa/model/names.h"
#include "qa/shells/cell_atlas.h"

namespace fitgate::catalogue::example {
namespace {

struct Design {
    std::string name;
    std::string slot;  ///< The generator's.
    Worn worn;
    std::vector<std::string> hides;                   ///< Globs.
    std::vector<std::pair<std::string, Rgba>> tints;  ///< By zone.
    bool takes_logo = false;
};

std::vector<Design> designs() {
    const Rgba cream{236, 230, 214};
    const Rgba navy{44, 62, 102};
    const Rgba rust{168, 74, 46};
    const Rgba moss{86, 112, 72};
    const Rgba slate{74, 82, 102};
    const Rgba sand{196, 172, 128};
    const Rgba brown{104, 70, 48};
    const Rgba black{40, 38, 42};
    return {
        {"shirt_tee", "top", {"t-shirt"}, {"torso"}, {{"top", cream}, {"top_trim", navy}}, true},
        {"shirt_striped",
         "top",
         {"t-shirt", {{"pattern", "stripes"}, {"sleeves", "long"}}},
         {"torso", "arm_*"},
         {{"top", cream}, {"top_trim", rust}}},
        {"shirt_office",
         "top",
         {"shirt", {{"tie", true}}},
         {"arm_*"},
         {{"top", {196, 214, 236}}, {"top_trim", cream}, {"neck", navy}}},
        {"shirt_sweater",
         "top",
         {"sweater", {{"band", true}}},
         {"torso", "arm_*"},
         {{"top", moss}, {"top_trim", cream}}},
        {"shirt_turtleneck",
         "top",
         {"sweater", {{"turtleneck", true}}},
         {"torso", "arm_*"},
         {{"top", rust}, {"top_trim", brown}},
         true},
        {"pants_work",
         "legs",
         {"trousers", {{"knee_patches", true}}},
         {"leg_upper_?"},
         {{"legs", slate}, {"legs_trim", black}}},
        {"pants_cropped",
         "legs",
         {"trousers", {{"length", "calf"}, {"turn_ups", true}}},
         {"leg_upper_?"},
         {{"legs", sand}, {"legs_trim", cream}}},
        {"pants_shorts", "legs", {"shorts"}, {}, {{"legs", navy}, {"legs_trim", cream}}},
        {"pants_chinos",
         "legs",
         {"trousers", {{"turn_ups", true}}},
         {"leg_upper_?"},
         {{"legs", moss}, {"legs_trim", sand}}},
        {"jacket_zipped",
         "coat",
         {"jacket", {{"open", false}}},
         {"arm_upper_?"},
         {{"coat", navy}, {"coat_trim", rust}},
         true},
        {"shirt_raglan",
         "top",
         {"t-shirt", {{"pattern", "raglan"}, {"sleeves", "rolled"}}},
         {"torso", "arm_upper_?"},
         {{"top", cream}, {"top_trim", moss}},
         true},
        {"boots_calf",
         "feet",
         {"tall-boots", {{"shaft", 0.3}, {"cuff", false}}},
         {"foot_?"},
         {{"feet", sand}, {"soles", brown}}},
        {"vest_plate", "vest", {"cuirass"}, {}, {{"steel", {178, 188, 198}}, {"vest_trim", black}}},
        {"boots_shoes", "feet", {"shoes", {{"toe_cap", true}}}, {}, {{"feet", rust}, {"soles", cream}}},
        {"boots_work", "feet", {"boots"}, {"foot_?"}, {{"feet", brown}, {"soles", black}, {"leather", sand}}},
        {"boots_riding", "feet", {"tall-boots"}, {"foot_?"}, {{"feet", black}}},
        {"gloves_leather", "hands", {"gloves"}, {"hand_?"}, {{"hands", brown}}},
        {"coveralls_bib", "legs", {"dungarees", {{"short", true}}}, {}, {{"legs", {62, 88, 140}}, {"legs_trim", sand}}},
        {"dress_summer", "top", {"dress"}, {}, {{"top", {222, 170, 76}}, {"top_trim", cream}}},
    };
}

Item item_of(const Design& design) {
    const std::string category = design.name.substr(0, design.name.find('_'));
    Item item{design.name,
              category,
              {.multi_region = design.tints.size() > 1},
              {category, design.worn.name, design.takes_logo}};
    const Conventions conventions;
    for (const std::string& glob : design.hides) {
        std::ranges::copy_if(conventions.segments, std::back_inserter(item.hiding.hides),
                             [&](const std::string& segment) { return glob_matches(glob, segment); });
    }
    for (const auto& [zone, tint] : design.tints) {
        item.listing.regions.push_back(zone);
        item.listing.default_tints.push_back(tint);
    }
    return item;
}

MadeGarment make_design(const Design& design, std::span<const std::string> bodies) {
    MadeGarment made{item_of(design)};
    const std::vector<std::string>& zones = made.item.listing.regions;
    made.mask_png = zone_mask_png(zones, true);
    const std::shared_ptr<const Texture> albedo = zone_albedo({}, zones, true);
    for (const std::string& body : bodies) {
        Config config = body_config(body);
        config.wear[design.slot] = design.worn;
        // Cut over a vest, a jacket leaves room for any.
        if (design.slot == "coat") config.wear["vest"] = {"waistcoat"};
        const Character wearer = build_character(config);
        Part part = part_named(wearer, design.worn.name);
        part.name = part.mesh_name = design.name;
        part.declared.covers.clear();
        part = in_zone_cells(std::move(part), albedo,
                             design.takes_logo ? std::optional(shell::logo_place(wearer.skeleton)) : std::nullopt);
        made.glb_by_body.emplace_back(body, encode_glb({design.name, wearer.skeleton, {part}}));
    }
    return made;
}

}  // namespace

std::vector<MadeGarment> make_wardrobe(std::span<const std::string> bodies) {
    const std::vector<Design> all = designs();
    std::vector<MadeGarment> made(all.size());
    for_each_index(all.size(), [&](std::size_t i) { made[i] = make_design(all[i], bodies); });
    return made;
}

}  // namespace fitgate::catalogue::example
