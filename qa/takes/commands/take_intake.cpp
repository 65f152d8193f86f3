#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/command/output_file.h"
#include "qa/io/asset_file.h"
#include "qa/io/rig_family_file.h"
#include "qa/io/text.h"
#include "qa/judge/verdict.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/motion/humanoid/recognition.h"
#include "qa/motion/humanoid/suggest_map.h"
#include "qa/takes/clip_files.h"
#include "qa/takes/commands/take_arguments.h"
#include "qa/takes/feature.h"
#include "qa/takes/gates/motion.h"
#include "qa/takes/take_subjects.h"

namespace fitgate {
namespace {

struct OneTakeOptions {
    std::string file;
    std::string take_name;
    std::string name;
    std::string out;
    TakeArguments take;

    std::string suite;
    EditArguments edit;

    void declare(Arguments& arguments) {
        arguments.option("--take", take_name, "Which of the file's takes");
        take.declare(arguments);
        arguments.offer_json();
    }

    TakeSource source() const { return {file, take_name, take.allow_no_mesh}; }
};

Action declare_validate(Arguments& arguments) {
    const auto options = std::make_shared<OneTakeOptions>();
    arguments.required("--src", options->file, "The take: FBX, glTF, GLB or BVH");
    options->declare(arguments);
    arguments.option("--id", options->name, "The name that it is to have, for IC-9");
    arguments.option("--out", options->out, "A folder for the reports");
    return [options](const Console& console) {
        constexpr int exit_warned = 2;
        std::vector<IntakeRow> rows = admit_take(options->source(), options->take.rigs()).rows;
        rows.push_back(check_output_name(options->name, read_take_registry(options->take.settings().registry)));
        print_intake(rows, console.out);
        const std::string subject = printable(Path(options->file).stem().string());
        const RunRecord record =
            report_alone({{{subject}, {intake_case(rows, subject, default_clip_name(options->source()))}}},
                         options->out, whole_command(console));
        print_results(record, console);
        const Status status = record.cases[0].status;
        return status == Status::fail ? exit_failed : status == Status::warn ? exit_warned : exit_passed;
    };
}

int run_retarget(const OneTakeOptions& options, const Console& console) {
    if (options.file.empty() || options.out.empty())
        throw InputError("--src and --out are required.\nGive both, or --suite alone.");
    require_output_file(options.out, ".glb", {&options.file, 1});
    const TakeRigs rigs = options.take.rigs();
    const AdmittedTake take = admit_take(options.source(), rigs);
    const std::string pack = printable(Path(options.out).stem().string());
    const std::string name = options.name.empty() ? default_clip_name(options.source()) : printable(options.name);
    std::vector<CaseResult> cases{intake_case(take.rows, pack, name)};
    if (take.is_rejected()) {
        print_findings(cases, Severity::warn, console.err);
        print_results(report_alone({{{pack}, cases}}, "", whole_command(console)), console);
        return exit_failed;
    }
    const MovedTake moved = move_take(take, rigs.target.rig(), name, options.edit.edits());
    cases.push_back(judge_motion(moved, rigs.target.rig(), pack, {}));
    print_findings(cases, Severity::warn, console.err);

    Provenance provenance{
        "retarget", {origin_of_take(take, options.file, name)}, settings_of(options.edit.edits(), rigs.target)};
    record_verdicts(cases, provenance);
    write_clip_pack(options.out, rigs.target.own(), std::array{keyed_for(rigs.target, moved.result)}, provenance);
    if (!rigs.target_map.empty()) console.err << "note: The target is " << rigs.target_map << ".\n";
    console.out << fmt::format("{}: {}/{}, {} frames, from a {} rig\n", options.out, pack, name, moved.result.frames(),
                               take.family.name);
    print_results(report_alone({{{pack}, cases}}, "", whole_command(console)), console);
    return exit_passed;
}

Action declare_retarget(Arguments& arguments) {
    const auto options = std::make_shared<OneTakeOptions>();
    arguments.option("--src", options->file, "The take: FBX, glTF, GLB or BVH");
    options->declare(arguments);
    options->edit.declare(arguments);
    arguments.option("--out", options->out, "The GLB to write");
    arguments.option("--suite", options->suite, "Instead, make or renew every known-good clip of this suite's takes");
    arguments.option("--name", options->name, "The clip's name (default: the take's or its file's)");
    return [options, &registry = arguments.registry()](const Console& console) {
        if (options->suite.empty()) return run_retarget(*options, console);
        const auto is_a_setting = [](const std::string& word) {
            return word.starts_with("--") && !word.starts_with("--suite") && word != "--json";
        };
        if (std::ranges::any_of(console.words, is_a_setting))
            throw InputError("--suite takes all its settings from the suite.\nLeave out the other options.");
        const Suite suite = read_suite(options->suite, registry);
        for (const std::string& note : suite.heading.notes) console.err << "note: " << note << '\n';
        const std::vector<std::string> written = renew_known_good_clips(suite);
        for (const std::string& file : written) console.out << file << '\n';
        console.print_json({{"written", written}});
        return exit_passed;
    };
}

Action declare_suggest_map(Arguments& arguments) {
    const auto options = std::make_shared<OneTakeOptions>();
    arguments.required("--src", options->file, "A file with the rig");
    arguments.option("--family", options->name, "The new family's name (default: that of --out or of the file)");
    arguments.option("-o,--out", options->out, "The .json file to write (default: print it)");
    arguments.option("--rigs", options->take.rig_folders, "A rig's map, or a folder of them, to try first");
    return [options](const Console& console) {
        const Path named_after = options->out.empty() ? options->file : options->out;
        const std::string name = printable(options->name.empty() ? named_after.stem().string() : options->name);
        const Character character = read_asset(options->file).character;
        const std::vector<Path> folders(options->take.rig_folders.begin(), options->take.rig_folders.end());
        const RecognisedRig known = recognise_rig(character, load_rig_families(folders, canonical_skeleton()));
        const RigFamily family = known.is_guessed || !known.problem.empty()
                                     ? suggest_map(character, name)
                                     : pinned_copy(known.family, character.skeleton, name);
        if (options->out.empty()) {
            console.out << encode_rig_family(family);
            return exit_passed;
        }
        std::error_code error;
        if (std::filesystem::exists(options->out, error)) {
            throw InputError(options->out +
                             ": it exists, and may hold someone's corrections.\nRemove it, or write elsewhere.");
        }
        write_atomically(options->out, encode_rig_family(family));
        console.out << fmt::format("{}: family {}, {} bones mapped.\n{}\n", options->out, family.name,
                                   family.bone_map.size(), family.notes);
        return exit_passed;
    };
}

}  // namespace

Command validate_command() {
    return {"validate", "Check a take against the intake rules", "fitgate validate --src walk.fbx --id nd_02",
            declare_validate, exit_broken};
}

Command retarget_command() {
    return {"retarget",
            "Move a take onto the canonical rig, or any humanoid",
            "fitgate retarget --src walk.fbx --out walk.glb --name Walk",
            declare_retarget,
            exit_rejected,
            exit_rejected};
}

Command suggest_map_command() {
    return {"suggest-map", "Print the bone map that a rig gets, to correct and pin it",
            "fitgate suggest-map --src walk.bvh --out exchange/rigs/cmu.json", declare_suggest_map};
}

}  // namespace fitgate
