#include "qa/report/contact_sheet.h"

#include <ostream>

#include <fmt/format.h>

#include "qa/cli/commands.h"
#include "qa/generate/builtin_clips.h"
#include "qa/generate/generator.h"
#include "qa/io/config_file.h"
#include "qa/io/image_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/run/playlist.h"

namespace fitgate {
namespace {

struct SheetOptions {
    std::vector<std::string> configs;
    std::string output;
    std::string clip = "idle";
    double time_s = 0;
    double azimuth_deg = 20;
    int views = 1;
    SheetStyle style;
};

/// The one clip that the argument names, with its skeleton.
Asset find_sheet_clip(const std::string& argument, const Character& sitter) {
    std::vector<std::string> names{std::string(rest_clip_name)};
    for (const Clip& clip : builtin_clips()) {
        if (clip.name == argument) return {.character = {.skeleton = canonical_skeleton()}, .clips = {clip}};
        names.push_back(clip.name);
    }
    if (argument.find_first_of("./") == std::string::npos) require_one_of(argument, names, "clip", "--clip");
    const ClipFile file = read_clip_file(argument);
    std::vector<std::string> notes;
    make_playlist(sitter, {&file, 1}, {}, notes);  // Refuses a clip for another rig.
    return file.asset;
}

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
    arguments.required("-o,--output", options->output, "The PNG file to write");
    arguments.option("--clip", options->clip, "The pose: rest, a built-in clip (default idle) or FILE[#NAME]");
    arguments.option("--time", options->time_s, 0, 1e6, "Seconds into the clip");
    arguments.option("--azimuth", options->azimuth_deg, -360, 360, "Degrees from the front to the first view");
    arguments.option("--views", options->views, 1, 12, "Views of each character, evenly spaced around it");
    arguments.option("--columns", options->style.columns, 1, 100, "Pictures in a row");
    arguments.option("--height", options->style.cell_height_px, 32, 2048, "Height of each picture in pixels");
    arguments.flag("--heads", options->style.heads_only, "Show heads and shoulders only");
    return [options](const Console& console) {
        if (to_lower(Path(options->output).extension().string()) != ".png") {
            throw InputError(
                fmt::format("{}: the output is a PNG file.\nGive it a name that ends in .png.", options->output));
        }
        require_modest_sheet(*options);
        std::vector<Character> characters;
        characters.reserve(options->configs.size());
        for (const std::string& file : options->configs) {
            for (Part& part : characters.emplace_back(build_character(read_config(file))).parts) part.file = file;
        }
        SheetStyle style = options->style;
        style.azimuths_deg.clear();
        for (int view = 0; view < options->views; ++view) {
            style.azimuths_deg.push_back(static_cast<float>(options->azimuth_deg + 360.0 * view / options->views));
        }
        Asset source;
        if (options->clip != rest_clip_name) {
            source = find_sheet_clip(options->clip, characters.front());
            style.clip = &source.clips.front();
            style.clip_skeleton = &source.character.skeleton;
            style.time_s = static_cast<float>(options->time_s);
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
