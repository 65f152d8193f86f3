#include <ostream>

#include "qa/generate/config_file.h"
#include "qa/generate/feature.h"
#include "qa/generate/wardrobe/wardrobe.h"

namespace fitgate {
namespace {

void add_garments_of(const Path& place, gen::Wardrobe& wardrobe) {
    if (std::filesystem::is_directory(place)) return wardrobe.push_back(std::make_shared<gen::GarmentFolder>(place));
    const JsonValue file(place, "docs/garments.md");
    gen::add_garment_folders(file["garments"], place.parent_path(), wardrobe);
    for (const JsonValue& entry : file["subjects"].items()) {
        if (entry["kind"].text() == "generated")
            gen::add_garment_folders(entry["garments"], place.parent_path(), wardrobe);
    }
}

Action declare_knobs(Arguments& arguments) {
    const auto places = std::make_shared<std::vector<std::string>>();
    arguments.option("PLACE", *places, "Folders of your own garments, or configs or suites that name them");
    return [places](const Console& console) {
        gen::Wardrobe wardrobe;
        for (const std::string& place : *places) add_garments_of(place, wardrobe);
        console.out << config_json_schema(wardrobe);
        return exit_passed;
    };
}

}  // namespace

Command knobs_command() {
    return {"knobs", "Print all that a character's config may hold, as JSON Schema",
            "fitgate knobs garments/ > config.schema.json", declare_knobs};
}

}  // namespace fitgate
