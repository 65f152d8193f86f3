#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/catalogue/feature.h"
#include "qa/catalogue/files/catalogue_folder.h"
#include "qa/catalogue/report/tables.h"
#include "qa/command/gate_arguments.h"
#include "qa/command/suite_arguments.h"
#include "qa/io/json.h"
#include "qa/model/names.h"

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
    SuiteArguments run;
};

/// The path as a suite in `folder` would name it.
std::string as_seen_from(const Path& folder, const std::string& path) {
    if (path.starts_with("builtin:")) return path;
    return std::filesystem::proximate(std::filesystem::absolute(path), std::filesystem::absolute(folder))
        .generic_string();
}

/// The keys of a suite's entry that the flags stand for.
Json keys_of_flags(const CatalogueArguments& given) {
    Json keys = Json::object();
    const auto add_list = [&](const char* key, const std::vector<std::string>& texts, bool are_paths = false) {
        for (const std::string& text : texts) keys[key].push_back(are_paths ? as_seen_from(given.run.out, text) : text);
    };
    add_list("bodies", given.bodies);
    add_list("garments", given.garments);
    if (!given.garments.empty()) keys["outfits"] = Json::array();
    add_list("descriptors", given.descriptors, true);
    add_list("clips", given.clips, true);
    add_list("allow_through", given.allow_through);
    add_list("gates", split_lists(given.gates.lists));
    const Limits asked = given.gates.limits.limits();
    for (const Limits::Setting& limit : asked.settings) keys["limits"][limit.gate + "." + limit.name] = limit.value;
    if (!given.pairs.empty()) keys["pairs"] = given.pairs;
    if (!given.published.empty()) keys["published"] = as_seen_from(given.run.out, given.published);
    const bool fps_is_a_number = given.fps.find_first_not_of("0123456789.") == std::string::npos;
    if (!given.fps.empty())
        keys["fps"] = fps_is_a_number ? Json(std::strtod(given.fps.c_str(), nullptr)) : Json(given.fps);
    if (given.raster_frames >= 0) keys["raster_frames"] = given.raster_frames;
    return keys;
}

int run_catalogue(const CatalogueArguments& given, const Console& console) {
    const catalogue::Catalogue listed = catalogue::read_catalogue(given.folder);
    SuiteArguments run = given.run;
    const Path out = run.out;
    Path suite = given.folder;
    // The commands in the reports need a suite that says what the flags said.
    if (const Json keys = keys_of_flags(given); !keys.empty()) {
        suite = out / "catalogue-suite.json";
        Json entry{{"kind", "catalogue"}, {"folder", as_seen_from(out, given.folder)}};
        entry.update(keys);
        write_atomically(suite, to_text({{"schema", suite_schema},
                                         {"baseline", as_seen_from(out, given.folder + "/baselines/catalogue")},
                                         {"subjects", Json::array({entry})}}));
        // Such a run is not the whole, and accepting it must not retire the cases that it left out.
        if (run.filters.empty()) run.filters = {"*"};
    }
    return run.run(suite, console, [&](const RunRecord& record) {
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
    given->run.declare(arguments);
    return [given](const Console& console) { return run_catalogue(*given, console); };
}

}  // namespace

Command catalogue_command() {
    return {"catalogue", "Check a catalogue's conventions, and every garment on every body",
            "fitgate catalogue assets/characters --garment 'shirt_*' --clips builtin:walk", declare_catalogue};
}

}  // namespace fitgate
