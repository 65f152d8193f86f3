#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/command/output_file.h"
#include "qa/exam/playlist.h"
#include "qa/io/json.h"
#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/takes/clip_files.h"
#include "qa/takes/commands/take_arguments.h"
#include "qa/takes/feature.h"
#include "qa/takes/report/take_report.h"
#include "qa/takes/target_rig.h"

namespace fitgate {
namespace {

struct VerifyTargetOptions {
    std::string exchange = "exchange";
    std::string target;
    std::string game_rig;
    bool repin = false;
};

int run_verify_target(const VerifyTargetOptions& options, const Console& console) {
    const ExchangeSettings settings = read_exchange_settings(options.exchange);
    const Path target = options.target.empty() ? settings.target : Path(options.target);
    const Path game_rig = options.game_rig.empty() ? settings.game_rig : Path(options.game_rig);
    if (game_rig.empty()) {
        throw InputError("There is no game rig to compare with.\nGive --game-rig, or \"game_rig\" in exchange.json.");
    }
    const Skeleton game = load_target_rig(game_rig);
    if (options.repin) {
        if (target.empty())
            throw InputError("--repin needs a file to write.\nGive --target, such as --target target.glb.");
        require_output_file(target.string(), ".glb", std::array{game_rig.string()});
        write_clip_pack(target, game, {}, {"verify-target", {{"", game_rig}}});
        console.out << fmt::format("{}: pinned {} bones.\n", target.string(), joint_names(game).size());
        console.print_json({{"drift", Json::array()}});
        return exit_passed;
    }
    const std::vector<std::string> drift = rig_drift(load_target_rig(target), game);
    console.out << (drift.empty() ? fmt::format("All {} bones match.", joint_names(game).size())
                                  : drift_message(drift, target, game_rig))
                << '\n';
    console.print_json({{"drift", drift}});
    return drift.empty() ? exit_passed : exit_failed;
}

Action declare_verify_target(Arguments& arguments) {
    const auto options = std::make_shared<VerifyTargetOptions>();
    arguments.option("--game-rig", options->game_rig, "A file with the rig that the game uses");
    arguments.option("--target", options->target, "The pinned rig (default: the canonical one)");
    arguments.option("--exchange", options->exchange, "The folder whose exchange.json names both");
    arguments.flag("--repin", options->repin, "Write the game's rig, without meshes, to --target");
    arguments.offer_json();
    return [options](const Console& console) { return run_verify_target(*options, console); };
}

Action declare_rename(Arguments& arguments) {
    struct Options {
        std::string source;
        std::string name;
        std::string clip;
        std::string out;
    };
    const auto options = std::make_shared<Options>();
    arguments.required("--src", options->source, "A GLB");
    arguments.required("--name", options->name, "The clip's new name");
    arguments.option("--clip", options->clip, "Its present name, if the file has several");
    arguments.option("--out", options->out, "The GLB to write (default: the same file)");
    return [options](const Console& console) {
        if (options->name.empty()) throw InputError("--name is empty.\nGive the clip's new name.");
        const Path out = options->out.empty() ? options->source : options->out;
        require_output_file(out.string(), ".glb");
        rename_clip(options->source, options->clip, printable(options->name), out);
        console.out << out.stem().string() << '/' << printable(options->name) << '\n';
        return exit_passed;
    };
}

Json profile_json(const std::string& clip, const ClipProfile& profile) {
    Json speeds = Json::object();
    for (const RegionEnergy& energy : profile.energy) speeds[energy.region] = rounded_to(energy.speed_deg_per_s, 1);
    return {{"name", clip},
            {"frames", profile.frames},
            {"length_s", rounded_to(profile.length_s, 4)},
            {"fps", rounded_to(profile.fps, 2)},
            {"cycles_per_min", rounded_to(profile.cycles_per_min, 1)},
            {"travel_m", rounded_to(profile.travel_m, 4)},
            {"path_m", rounded_to(profile.path_m, 4)},
            {"rise_m", rounded_to(profile.rise_m, 4)},
            {"speed_deg_per_s", speeds}};
}

Action declare_profile(Arguments& arguments) {
    const auto source = std::make_shared<std::string>();
    arguments.required("--src", *source, "A file of clips, or FILE#CLIP for one of them");
    arguments.offer_json();
    return [source](const Console& console) {
        const Asset asset = read_clip_file(*source).asset;
        const Skeleton& skeleton = asset.character.skeleton;
        Json described = Json::array();
        for (const Clip& clip : asset.clips) {
            const ClipProfile profile = profile_clip(skeleton, bake_clip(skeleton, clip));
            console.out << asset.character.name << '/' << clip.name << '\n' << profile_text(profile) << "\n\n";
            described.push_back(profile_json(clip.name, profile));
        }
        console.print_json({{"clips", described}});
        return exit_passed;
    };
}

constexpr const char* iclone_checklist = R"(fitgate does not drive iClone. Export by hand, with these settings:

  [ ] First, Flatten All Motion with Constraint
  [ ] Target tool preset: Blender
  [ ] Range: All (Current Frame exports no motion)
  [ ] 60 frames a second
  [ ] Preserve Bone Names: on
  [ ] T-Pose As Bind Pose: on
  [ ] Reset Bone Scale: on
  [ ] Textures: off, or at most 512 px

)";

Action declare_export_checklist(Arguments& arguments) {
    struct Options {
        std::string take;
        ExportSettings settings;
        bool a_pose = false;
        bool replace = false;
    };
    const auto options = std::make_shared<Options>();
    arguments.option("--src", options->take, "The exported take, to write its sidecar");
    arguments.option("--fps", options->settings.fps, 1, 1000, "The frame rate that was used, if not 60");
    arguments.option("--texture-px", options->settings.max_texture_px, 0, 65536,
                     "The texture size, if any were exported");
    arguments.flag("--a-pose", options->a_pose, "T-Pose As Bind Pose was off");
    arguments.flag("--replace", options->replace, "Replace a sidecar that is already there");
    return [options](const Console& console) {
        console.out << iclone_checklist;
        if (options->take.empty()) {
            console.out << "Then record them beside the take: fitgate export-checklist --src TAKE.fbx\n";
            return exit_passed;
        }
        std::error_code error;
        if (!std::filesystem::is_regular_file(options->take, error))
            throw InputError(options->take + ": no such file.\nExport the take first, or check the path.");
        const Path sidecar = sidecar_path(options->take);
        if (!options->replace && std::filesystem::exists(sidecar, error)) {
            throw InputError(sidecar.string() + ": it exists.\nPass --replace to write it anew.");
        }
        options->settings.t_pose = !options->a_pose;
        write_atomically(sidecar, encode_export_sidecar(options->settings));
        console.out << "Wrote " << sidecar.string() << ". Correct it if the export differed.\n";
        return exit_passed;
    };
}

}  // namespace

Command verify_target_command() {
    return {"verify-target", "Compare the pinned target rig with the game's",
            "fitgate verify-target --target target.glb --game-rig hero.glb", declare_verify_target};
}

Command rename_command() {
    return {"rename", "Rename a clip in a GLB", "fitgate rename --src nd_02.glb --name Walk_Loop", declare_rename};
}

Command profile_command() {
    return {"profile", "Describe clips: length, tempo, energy and travel", "fitgate profile --src walk.glb",
            declare_profile};
}

Command export_checklist_command() {
    return {"export-checklist", "Print iClone's standard export settings, and write a take's sidecar",
            "fitgate export-checklist --src exchange/incoming-fbx/wave.fbx", declare_export_checklist};
}

}  // namespace fitgate
