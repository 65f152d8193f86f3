#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "qa/cli/commands.h"
#include "qa/cli/gate_arguments.h"
#include "qa/cli/sweep_arguments.h"
#include "qa/model/names.h"
#include "qa/report/case_line.h"
#include "qa/run/catalogue/catalogue_folder.h"
#include "qa/run/catalogue/tables.h"

namespace fitgate {
namespace {

struct CatalogueArguments {
    std::string folder;
    std::vector<std::string> bodies;
    std::vector<std::string> garments;
    std::vector<std::string> descriptors;
    std::string pairs;
    std::vector<std::string> clips;
    GateArguments gates;
    std::vector<std::string> allow_through;
    std::string published;
    std::string fps;
    int raster_frames = -1;
    SweepArguments sweep;
};

/// The path as a suite in `folder` would name it.
std::string as_seen_from(const Path& folder, const std::string& path) {
    if (path.starts_with("builtin:")) return path;
    return std::filesystem::proximate(std::filesystem::absolute(path), std::filesystem::absolute(folder))
        .generic_string();
}

/// The keys of a suite's entry that the flags stand for, one to a line.
std::string keys_of_flags(const CatalogueArguments& given) {
    std::string keys;
    const auto add = [&](std::string_view key, const std::string& json) {
        keys += fmt::format(",\n    \"{}\": {}", key, json);
    };
    const auto add_list = [&](std::string_view key, std::vector<std::string> texts, bool are_paths = false) {
        for (std::string& text : texts) text = json_string(are_paths ? as_seen_from(given.sweep.out, text) : text);
        if (!texts.empty()) add(key, "[" + join(texts) + "]");
    };
    add_list("bodies", given.bodies);
    add_list("garments", given.garments);
    if (!given.garments.empty()) add("outfits", "[]");
    add_list("descriptors", given.descriptors, true);
    add_list("clips", given.clips, true);
    add_list("allow_through", given.allow_through);
    add_list("gates", split_lists(given.gates.lists));
    std::map<std::string, double> limits;
    const Limits asked = given.gates.limits.limits();
    for (const Limits::Setting& limit : asked.settings) limits[limit.gate + "." + limit.name] = limit.value;
    std::vector<std::string> settings;
    settings.reserve(limits.size());
    for (const auto& [name, value] : limits) settings.push_back(fmt::format("\"{}\": {}", name, value));
    if (!settings.empty()) add("limits", "{" + join(settings) + "}");
    if (!given.pairs.empty()) add("pairs", json_string(given.pairs));
    if (!given.published.empty()) add("published", json_string(as_seen_from(given.sweep.out, given.published)));
    const bool fps_is_a_number = given.fps.find_first_not_of("0123456789.") == std::string::npos;
    if (!given.fps.empty())
        add("fps",
            fps_is_a_number ? fmt::format("{}", std::strtod(given.fps.c_str(), nullptr)) : json_string(given.fps));
    if (given.raster_frames >= 0) add("raster_frames", std::to_string(given.raster_frames));
    return keys;
}

int run_catalogue(const CatalogueArguments& given, const Console& console) {
    const catalogue::Catalogue listed = catalogue::read_catalogue(given.folder);
    SweepArguments sweep = given.sweep;
    const Path out = sweep.out;
    Path suite = given.folder;
    // The commands in the reports need a suite that says what the flags said.
    if (const std::string keys = keys_of_flags(given); !keys.empty()) {
        suite = out / "catalogue-suite.json";
        write_atomically(
            suite, fmt::format("{{\n  \"schema\": {},\n  \"baseline\": {},\n  \"subjects\": [{{\n    \"kind\": "
                               "\"catalogue\",\n    \"folder\": {}{}\n  }}]\n}}\n",
                               suite_schema, json_string(as_seen_from(out, given.folder + "/baselines/catalogue")),
                               json_string(as_seen_from(out, given.folder)), keys));
        // Such a run is not the whole, and accepting it must not retire the cases that it left out.
        if (sweep.filters.empty()) sweep.filters = {"*"};
    }
    return sweep.run(suite, console, [&](const SweepRecord& record) {
        const catalogue::Tables tables = make_tables(listed, record.digest);
        write_atomically(out / "tables.md", tables_markdown(tables));
        write_atomically(out / "tables.json", tables_json(tables));
        console.out << tables_text(tables) << "Tables: " << (out / "tables.md").string() << '\n';
    });
}

Action declare_catalogue(Arguments& arguments) {
    const auto given = std::make_shared<CatalogueArguments>();
    arguments.required("DIR", given->folder, "The catalogue's top folder");
    arguments.option("--body", given->bodies, "Only the bodies that match this glob; may be repeated");
    arguments.option("--garment", given->garments,
                     "Only the garments that match this glob, and no outfits; may be repeated");
    arguments.option("--descriptor", given->descriptors, "Also examine this visual descriptor; may be repeated");
    arguments.choice("--pairs", given->pairs, {"overlap", "whole", "none"},
                     "Examine two garments where they overlap (default), whole under every gate, or not at all");
    arguments.option("--clips", given->clips, "FILE[#NAME] or builtin:GLOB (default: DIR/animations, else builtin:*)");
    given->gates.declare(arguments);
    arguments.option("--allow-through", given->allow_through,
                     "Parts that match this glob may show through what is over them");
    arguments.option("--published", given->published, "An earlier version of the catalogue, for retrofit");
    arguments.option("--fps", given->fps, "Frames a second, or keys (default: 30)");
    arguments.option("--raster-frames", given->raster_frames, 0, 1000000,
                     "Frames of each clip that raster gates look at (default: 4; 0 for all)");
    given->sweep.declare(arguments);
    return [given](const Console& console) { return run_catalogue(*given, console); };
}

}  // namespace

Command catalogue_command() {
    return {"catalogue", "Check a catalogue's conventions, and every garment on every body",
            "fitgate catalogue assets/characters --garment 'shirt_*' --clips builtin:walk", declare_catalogue};
}

}  // namespace fitgate
