#include <ostream>

#include <fmt/format.h>

#include "qa/command/output_file.h"
#include "qa/io/asset_file.h"
#include "qa/io/rig_family_file.h"
#include "qa/io/text.h"
#include "qa/judge/verdict.h"
#include "qa/model/error.h"
#include "qa/motion/humanoid/suggest_map.h"
#include "qa/takes/clip_files.h"
#include "qa/takes/commands/take_arguments.h"
#include "qa/takes/feature.h"
#include "qa/takes/gates/motion.h"

namespace fitgate {
namespace {

struct OneTakeOptions {
    std::string file;
    std::string take_name;
    std::string name;
    std::string out;
    TakeArguments take;

    void declare(Arguments& arguments) {
        arguments.required("--src", file, "The take: FBX, glTF, GLB or BVH");
        arguments.option("--take", take_name, "Which of the file's takes");
        take.declare(arguments);
        arguments.offer_json();
    }

    TakeSource source() const { return {file, take_name, take.allow_no_mesh}; }
};

Action declare_validate(Arguments& arguments) {
    const auto options = std::make_shared<OneTakeOptions>();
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
    const RetargetedTake moved = retarget_admitted(take, rigs.target, name, CalibrationFrame::keep);
    cases.push_back(measure_motion(moved.source, rigs.target, moved.result, {}));
    cases.back().subject = pack;
    judge(cases.back());
    print_findings(cases, Severity::warn, console.err);

    Provenance provenance{
        "retarget", {origin_of_take(take, options.file, name)}, {{"target_hash", hash_of_rig(rigs.target)}}};
    record_verdicts(cases, provenance);
    write_clip_pack(options.out, rigs.target, std::array{to_keyed_clip(rigs.target, moved.result)}, provenance);
    console.out << fmt::format("{}: {}/{}, {} frames, from a {} rig\n", options.out, pack, name, moved.result.frames(),
                               take.family.name);
    print_results(report_alone({{{pack}, cases}}, "", whole_command(console)), console);
    return exit_passed;
}

Action declare_retarget(Arguments& arguments) {
    const auto options = std::make_shared<OneTakeOptions>();
    options->declare(arguments);
    arguments.required("--out", options->out, "The GLB to write");
    arguments.option("--name", options->name, "The clip's name (default: the take's or its file's)");
    return [options](const Console& console) { return run_retarget(*options, console); };
}

Action declare_suggest_map(Arguments& arguments) {
    const auto options = std::make_shared<OneTakeOptions>();
    arguments.required("--src", options->file, "A file with the unknown rig");
    arguments.option("--family", options->name, "The new family's name (default: that of --out or of the file)");
    arguments.option("-o,--out", options->out, "The .json file to write (default: print it)");
    return [options](const Console& console) {
        const Path named_after = options->out.empty() ? options->file : options->out;
        const RigFamily family =
            suggest_map(read_asset(options->file).character,
                        printable(options->name.empty() ? named_after.stem().string() : options->name));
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
            "Move a take onto the canonical rig",
            "fitgate retarget --src walk.fbx --out walk.glb --name Walk",
            declare_retarget,
            exit_rejected,
            exit_rejected};
}

Command suggest_map_command() {
    return {"suggest-map", "Draft the bone map of an unknown rig",
            "fitgate suggest-map --src walk.bvh --out exchange/rigs/cmu.json", declare_suggest_map};
}

}  // namespace fitgate
