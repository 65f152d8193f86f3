#include "qa/shells/recipe_file.h"

#include <fmt/format.h>

#include "qa/io/json_value.h"
#include "qa/model/math.h"

namespace fitgate::shell {
namespace {

std::vector<BoneCut> read_cuts(const JsonValue& cuts) {
    constexpr std::size_t most_cuts = 100;
    if (cuts.items().size() > most_cuts)
        cuts.refuse(fmt::format("there are more than {} cuts", most_cuts), "Use fewer");
    std::vector<BoneCut> read;
    for (const JsonValue& cut : cuts.items()) {
        cut.require_keys({"bone", "at", "keep", "tilt_deg"});
        for (const char* key : {"bone", "at", "keep"}) {
            if (!cut[key].is_given())
                cut[key].refuse("this key is missing",
                                R"(A cut is like {"bone": "upperarm_?", "at": 0.6, "keep": "before"})");
        }
        read.push_back({cut["bone"].text(), static_cast<float>(cut["at"].number(-2, 3)),
                        static_cast<float>(cut["tilt_deg"].is_given() ? cut["tilt_deg"].number(-80, 80) : 0),
                        cut["keep"].choice({"before", "after"}) == 1});
    }
    return read;
}

std::vector<TintRegion> read_regions(const JsonValue& regions) {
    std::vector<TintRegion> read;
    for (const JsonValue& region : regions.items()) {
        region.require_keys({"name", "tint", "segments", "cuts"});
        const bool is_bounded = region["segments"].is_given() || region["cuts"].is_given();
        if (is_bounded == read.empty())
            region.refuse("the first region takes what the others leave",
                          R"(Give "segments" or "cuts" to all but the first)");
        read.push_back({region["name"].text(), region["tint"].is_given() ? region["tint"].tint() : Rgba{255, 255, 255},
                        region["segments"].texts(), read_cuts(region["cuts"])});
    }
    if (read.empty() || read.size() > most_regions)
        regions.refuse("a mask has four channels", "Give one to four regions");
    return read;
}

}  // namespace

Recipe read_recipe(const Path& path) {
    const JsonValue top(path, "docs/shells.md");
    top.require_version(recipe_schema);
    top.require_keys({"$schema", "schema", "name", "slot", "style", "segments", "cuts", "offset_mm", "thickness_mm",
                      "toe_box", "logo", "layer", "regions"});
    const auto text_or = [&](const char* key, const std::string& fallback) {
        return top[key].is_given() ? top[key].text() : fallback;
    };
    Recipe recipe{path.string(), text_or("name", path.stem().string())};
    if (recipe.name != safe_file_name(recipe.name) || recipe.name.starts_with('.'))
        top["name"].refuse(fmt::format("\"{}\" cannot name a folder", recipe.name),
                           "Use letters, digits and _, as in shirt_plain");
    recipe.slot = text_or("slot", recipe.name.substr(0, recipe.name.find('_')));
    recipe.style = text_or("style", "plain");
    recipe.segments = top["segments"].texts();
    if (recipe.segments.empty())
        top["segments"].refuse("no segment is named", R"(List those to cover, such as ["torso", "arm_upper_?"])");
    recipe.cuts = read_cuts(top["cuts"]);
    if (top["offset_mm"].is_given()) recipe.offset_m = top["offset_mm"].number(1, 60) / mm_per_m;
    recipe.thickness_m =
        top["thickness_mm"].is_given() ? top["thickness_mm"].number(0, 60) / mm_per_m : recipe.offset_m / 4;
    if (recipe.thickness_m >= recipe.offset_m)
        top["thickness_mm"].refuse("the lining would be in the skin", "Make it less than \"offset_mm\"");
    recipe.toe_box = top["toe_box"].is_given() && top["toe_box"].flag();
    recipe.logo = top["logo"].is_given() && top["logo"].flag();
    if (top["layer"].is_given()) recipe.layer = top["layer"].whole_number(-1000, 1000);
    if (top["regions"].is_given()) recipe.regions = read_regions(top["regions"]);
    return recipe;
}

}  // namespace fitgate::shell
