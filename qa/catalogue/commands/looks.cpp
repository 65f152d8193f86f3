#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "qa/catalogue/feature.h"
#include "qa/catalogue/files/catalogue_folder.h"
#include "qa/catalogue/files/game_json.h"
#include "qa/catalogue/report/lookbook.h"
#include "qa/catalogue/report/paints.h"
#include "qa/command/output_file.h"
#include "qa/command/pose_arguments.h"
#include "qa/geometry/parallel.h"
#include "qa/io/glb_writer.h"
#include "qa/io/text.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

struct LookbookArguments {
    std::string folder;
    std::vector<std::string> descriptors;
    PoseArguments pose;
    int height_px = 320;
    int jobs = 0;
    std::string out = "lookbook";
};

std::optional<ClipFile> lookbook_pose(const PoseArguments& pose, const catalogue::Store& store) {
    if (!pose.clip.empty()) return pose.clip_file();
    // The built-in clips suit only their own rig.
    const std::vector<std::string> segments = store.catalogue.files_in("bodies/" + store.catalogue.bodies[0], ".glb");
    const bool is_our_rig =
        !segments.empty() && find_bone(store.model(segments[0])->character.skeleton, "upperarm_l") != no_bone;
    return is_our_rig ? pose.clip_file() : std::nullopt;
}

int run_lookbook(const LookbookArguments& given, const Console& console) {
    const JobLimit job_limit(given.jobs);
    const catalogue::Store store(catalogue::read_catalogue(given.folder));
    std::vector<catalogue::Descriptor> descriptors;
    descriptors.reserve(given.descriptors.size());
    for (const std::string& file : given.descriptors) descriptors.push_back(read_descriptor(file, store.catalogue));
    catalogue::Lookbook book = make_lookbook(store, descriptors,
                                             {given.height_px, static_cast<float>(given.pose.azimuth_deg),
                                              lookbook_pose(given.pose, store), static_cast<float>(given.pose.time_s)});
    segments::write_new_files(given.out, book.sheets, true);
    for (const catalogue::Flaw& flaw : store.catalogue.flaws)
        book.problems.push_back(fmt::format("{}: {}. {}.", flaw.file, flaw.problem, flaw.remedy));
    for (const std::string& problem : book.problems) console.err << printable(problem) << '\n';
    console.out << fmt::format("Wrote {} figures on {} sheets in {}.\n", book.figures, book.sheets.size(), given.out);
    return book.problems.empty() ? exit_passed : exit_rejected;
}

Action declare_lookbook(Arguments& arguments) {
    const auto given = std::make_shared<LookbookArguments>();
    arguments.required("DIR", given->folder, "The catalogue's top folder");
    arguments.option("--descriptor", given->descriptors, "Draw only this visual descriptor; may be repeated");
    given->pose.declare(arguments);
    arguments.option("--height", given->height_px, 64, 1024, "Height of each picture in pixels");
    arguments.option("--jobs", given->jobs, 1, 4096, "Threads (default: every core)");
    arguments.option("-o,--out", given->out, "The folder for the sheets");
    return [given](const Console& console) { return run_lookbook(*given, console); };
}

struct AssembleArguments {
    std::string folder;
    std::string outfit;
    std::string descriptor;
    std::string body;
    std::string out;
};

catalogue::Descriptor look_to_assemble(const AssembleArguments& given, const catalogue::Catalogue& listed) {
    if (given.outfit.empty() == given.descriptor.empty())
        throw InputError("assemble: one look is needed.\nGive either --outfit or --descriptor.");
    if (!given.descriptor.empty()) return read_descriptor(given.descriptor, listed);
    for (const catalogue::Flaw& flaw : listed.flaws) {
        if (flaw.file == catalogue::outfits_file && (flaw.entry.empty() || flaw.entry == given.outfit))
            throw InputError(
                fmt::format("{}: {}.\n{}.", (listed.root / flaw.file).string(), flaw.problem, flaw.remedy));
    }
    std::vector<std::string> names;
    std::ranges::transform(listed.outfits, std::back_inserter(names), &catalogue::Descriptor::name);
    require_one_of(given.outfit, names, "outfit", "--outfit");
    return *std::ranges::find(listed.outfits, given.outfit, &catalogue::Descriptor::name);
}

int run_assemble(const AssembleArguments& given, const Console& console) {
    const catalogue::Store store(catalogue::read_catalogue(given.folder));
    require_output_file(given.out, ".glb", asset_paths(store.catalogue));
    catalogue::Descriptor look = look_to_assemble(given, store.catalogue);
    if (!given.body.empty()) look.body = given.body;
    for (const catalogue::Flaw& flaw : store.catalogue.flaws)
        console.err << printable(fmt::format("{}: {}. {}.", flaw.file, flaw.problem, flaw.remedy)) << '\n';
    const Character character = with_baked_tints(store, look);
    write_atomically(given.out, encode_glb(character));
    console.out << fmt::format("Wrote {}: {} triangles.\n", given.out, triangle_count(character));
    return exit_passed;
}

Action declare_assemble(Arguments& arguments) {
    const auto given = std::make_shared<AssembleArguments>();
    arguments.required("DIR", given->folder, "The catalogue's top folder");
    arguments.option("--outfit", given->outfit, "A look of outfits.json");
    arguments.option("--descriptor", given->descriptor, "A visual descriptor's file");
    arguments.option("--body", given->body, "The body, in place of the look's own or the reference");
    arguments.required("-o,--output,--out", given->out, "The GLB file to write");
    return [given](const Console& console) { return run_assemble(*given, console); };
}

}  // namespace

Command lookbook_command() {
    return {"lookbook", "Draw a whole catalogue on labelled sheets", "fitgate lookbook assets/characters -o lookbook",
            declare_lookbook};
}

Command assemble_command() {
    return {"assemble", "Write one character of a catalogue as the game would dress it",
            "fitgate assemble assets/characters --outfit hiker --body teen_f -o hiker.glb", declare_assemble};
}

}  // namespace fitgate
