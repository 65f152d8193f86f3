#include "qa/report/pictures/contact_sheet.h"

#include <ostream>

#include <fmt/format.h>

#include "qa/command/output_file.h"
#include "qa/command/pose_arguments.h"
#include "qa/generate/config_file.h"
#include "qa/generate/feature.h"
#include "qa/generate/generator.h"
#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/io/image_file.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

struct SheetOptions {
    std::vector<std::string> configs;
    std::vector<std::string> garments;
    std::string output;
    PoseArguments pose;
    int views = 1;
    SheetStyle style;
};

void require_modest_sheet(const SheetOptions& options) {
    constexpr double most_pixels = 1e8;
    const double cell_px = options.style.cell_height_px;
    if (static_cast<double>(options.configs.size()) * options.views * cell_px * cell_px <= most_pixels) return;
    throw InputError(fmt::format(
        "{}: the sheet would be too large.\nUse fewer configs or --views, or a smaller --height.", options.output));
}

Action declare_contact_sheet(Arguments& arguments) {
    const auto options = std::make_shared<SheetOptions>();
    arguments.required("CONFIG", options->configs, "Characters' JSON configs");
    arguments.required("-o,--output,--out", options->output, "The PNG file to write");
    arguments.option("--garments", options->garments, "A folder of your own garments; may be repeated");
    options->pose.declare(arguments);
    arguments.option("--views", options->views, 1, 12, "Views of each character, evenly spaced around it");
    arguments.option("--columns", options->style.columns, 1, 100, "Pictures in a row");
    arguments.option("--height", options->style.cell_height_px, 32, 2048, "Height of each picture in pixels");
    arguments.flag("--heads", options->style.heads_only, "Show heads and shoulders only");
    return [options](const Console& console) {
        require_output_file(options->output, ".png");
        require_modest_sheet(*options);
        const gen::Wardrobe wardrobe = gen::wardrobe_of(options->garments);
        std::vector<Character> characters;
        characters.reserve(options->configs.size());
        for (const std::string& file : options->configs) {
            for (Part& part : characters.emplace_back(build_character(read_config(file, wardrobe))).parts)
                part.file = file;
        }
        SheetStyle style = options->style;
        style.azimuths_deg.clear();
        for (int view = 0; view < options->views; ++view) {
            style.azimuths_deg.push_back(static_cast<float>(options->pose.azimuth_deg + 360.0 * view / options->views));
        }
        const std::optional<ClipFile> source = options->pose.clip_file();
        Clip clip;
        if (source) {
            std::vector<std::string> notes;
            clip = make_playlist(characters.front(), {&*source, 1}, {.proportions = Proportions::from_body}, notes)[1]
                       .clip;
            style.clip = &clip;
            style.clip_skeleton = &characters.front().skeleton;
            style.time_s = static_cast<float>(options->pose.time_s);
        }
        write_png(options->output, contact_sheet(characters, style));
        console.out << fmt::format("Wrote {}.\n", options->output);
        return exit_passed;
    };
}

}  // namespace

Command contact_sheet_command() {
    return {"contact-sheet", "Draw generated characters side by side",
            "fitgate contact-sheet fixtures/cast/*.json -o cast.png", declare_contact_sheet};
}

}  // namespace fitgate
