#include <ostream>

#include <fmt/format.h>

#include "qa/cli/commands.h"
#include "qa/io/file_glob.h"
#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/report/quoting.h"
#include "qa/suite/init/starter_suite.h"

namespace fitgate {
namespace {

struct InitArguments {
    std::string folder;
    std::string out;
};

int run_init(const InitArguments& given, const Registry& registry, const Console& console) {
    if (!std::filesystem::is_directory(given.folder))
        throw InputError(given.folder + ": no such folder.\nName the folder of the bodies, garments and clips.");
    const Path suite = given.out.empty() ? Path(given.folder) / "fitgate.json" : Path(given.out);
    if (std::filesystem::exists(suite))
        throw InputError(suite.string() + ": the file exists.\nDelete it, or choose another with -o.");

    const Path suite_folder = std::filesystem::absolute(suite).parent_path();
    std::vector<Path> files = expand_glob(given.folder, "**");
    std::vector<StarterEntry> others;
    for (const SubjectKind& kind : registry.kinds) {
        if (kind.claim_files != nullptr)
            std::ranges::move(kind.claim_files(files, suite_folder), std::back_inserter(others));
    }
    const Survey survey = survey_files(files);
    for (const auto& [file, reason] : survey.left_out)
        console.err << printable(fmt::format("Left out {}: {}", file.string(), reason)) << '\n';
    if (survey.figures.empty() && others.empty()) {
        throw InputError(given.folder +
                         ": found no body with garments, no dressed character and no config.\nName a folder that holds "
                         "the body as well, or write the suite by hand from docs/suites.md.");
    }
    write_atomically(suite, starter_suite(survey, others, suite_folder));
    for (const SurveyedFigure& figure : survey.figures) {
        const std::string worn =
            figure.garment_count() == 0 ? "dressed" : fmt::format("{} garments", figure.garment_count());
        console.out << fmt::format("{}: {}, {} files of clips\n", printable(figure.file.string()), worn,
                                   figure.clips.size());
        for (const SurveyedRegion& region : figure.regions)
            console.out << fmt::format("  {} of them replace {}\n", region.garments.size(),
                                       printable(join(region.parts)));
    }
    for (const Path& file : survey.clips_with_a_mesh)
        console.out << printable(file.string()) << ": a clip; its mesh is not examined\n";
    for (const StarterEntry& other : others) console.out << printable(other.summary) << '\n';
    console.out << "Check these guesses, then: "
                << shell_command(std::vector<std::string>{"fitgate", "run", suite.string()}) << '\n';
    return exit_passed;
}

Action declare_init(Arguments& arguments) {
    const auto given = std::make_shared<InitArguments>();
    arguments.required("DIR", given->folder, "A folder of bodies, garments, clips or configs");
    arguments.option("-o,--out", given->out, "The suite to write (default: DIR/fitgate.json)");
    return [given, &registry = arguments.registry()](const Console& console) {
        return run_init(*given, registry, console);
    };
}

}  // namespace

Command init_command() {
    return {"init", "Write a suite from what a folder holds", "fitgate init assets/characters", declare_init};
}

}  // namespace fitgate
