#include <ostream>

#include <fmt/format.h>

#include "qa/command/output_file.h"
#include "qa/exam/playlist.h"
#include "qa/judge/verdict.h"
#include "qa/model/error.h"
#include "qa/takes/clip_files.h"
#include "qa/takes/clips/loops.h"
#include "qa/takes/clips/repair_cost.h"
#include "qa/takes/commands/take_arguments.h"
#include "qa/takes/feature.h"
#include "qa/takes/gates/curve_diff.h"

namespace fitgate {
namespace {

struct ClipEditOptions {
    std::string source;
    std::string out;
    std::string exchange = "exchange";
    double seconds = 0;
    LimitArguments limits;

    void declare(Arguments& arguments) {
        arguments.required("--src", source, "A file of clips, or FILE#CLIP for one of them");
        arguments.option("--out", out, "The GLB to write (default: in the exchange folder)");
        arguments.option("--exchange", exchange, "The folder that takes pass through");
        limits.declare(arguments);
        arguments.offer_json();
    }
};

struct ClipEdit {
    const char* command;
    const char* folder;
    const char* suffix;
    const char* setting;
    std::function<BakedClip(const Skeleton&, const BakedClip&, float)> apply;
};

/// Writes the edited clips where they ship from only if `loop-seam` passes them.
int edit_into_loops(const ClipEditOptions& options, const ClipEdit& edit, const Console& console) {
    Asset asset = read_clip_file(options.source).asset;
    if (!options.out.empty()) require_output_file(options.out, ".glb", {&options.source, 1});
    const Skeleton& skeleton = asset.character.skeleton;
    Provenance provenance{edit.command, {}, {{edit.setting, fmt::format("{:g}", options.seconds)}}};
    for (Clip& clip : asset.clips) {
        const BakedClip baked = bake_clip(skeleton, clip);
        if (baked.frames() < fewest_frames_per_loop) {
            throw InputError(
                fmt::format("{}: clip \"{}\" has {} frames, too few for a loop.\nPick another with FILE#CLIP.",
                            asset.file, clip.name, baked.frames()));
        }
        provenance.origins.push_back({clip.name, asset.file, clip.name, hash_of_keys(clip)});
        if (!clip.morph_tracks.empty())
            console.err << "note: The morph tracks of " << clip.name << " are not written.\n";
        clip = to_keyed_clip(skeleton, edit.apply(skeleton, baked, static_cast<float>(options.seconds)));
    }
    const std::string file_name = Path(asset.file).stem().string() + edit.suffix + ".glb";
    const Limits limits = options.limits.limits();
    const Examination loops{
        {asset.character.name}, judge_loops(asset, limits), limits_in_force({&loop_seam_gate}, limits)};
    record_verdicts(loops.cases, provenance);
    if (const Status worst = worst_status(loops.cases); worst >= Status::fail || worst == Status::skipped) {
        console.err << "The result is no smooth loop, and was not written.\n";
    } else {
        const Path out = options.out.empty() ? Path(options.exchange) / edit.folder / file_name : Path(options.out);
        require_output_file(out.string(), ".glb", {&options.source, 1});
        write_clip_pack(out, skeleton, asset.clips, provenance);
        console.out << out.string() << '\n';
    }
    return conclude_take_gate(loops, "", console);
}

Action declare_pingpong(Arguments& arguments) {
    const auto options = std::make_shared<ClipEditOptions>(ClipEditOptions{.seconds = default_ease_s});
    options->declare(arguments);
    arguments.option("--ease", options->seconds, 0, 10, "Seconds over which it slows to each turn (default: 0.25)");
    return [options](const Console& console) {
        const auto apply = [](const Skeleton&, const BakedClip& clip, float ease_s) { return ping_pong(clip, ease_s); };
        return edit_into_loops(*options, {"pingpong", "pingpong-glb", "_pp", "ease_s", apply}, console);
    };
}

Action declare_loop_fix(Arguments& arguments) {
    const auto options = std::make_shared<ClipEditOptions>(ClipEditOptions{.seconds = default_blend_s});
    options->declare(arguments);
    arguments.option("--blend", options->seconds, 0, 60,
                     "Seconds on each side of the seam that may change (default: 0.4)");
    return [options](const Console& console) {
        const auto apply = [&](const Skeleton& skeleton, const BakedClip& clip, float blend_s) {
            ClosedLoop loop = close_loop(skeleton, clip, blend_s);
            console.out << clip.name << ": " << repair_cost_text(skeleton, loop) << '\n';
            return std::move(loop.clip);
        };
        return edit_into_loops(*options, {"loop-fix", "looped-glb", "", "blend_s", apply}, console);
    };
}

struct ClipGateOptions {
    std::string known;
    std::string source;
    std::string out;
    LimitArguments limits;

    void declare(Arguments& arguments) {
        arguments.option("--out", out, "A folder for the reports");
        limits.declare(arguments);
        arguments.offer_json();
    }
};

Action declare_loop_qc(Arguments& arguments) {
    const auto options = std::make_shared<ClipGateOptions>();
    arguments.required("--src", options->source, "A file of looping clips, or FILE#CLIP for one of them");
    options->declare(arguments);
    return [options](const Console& console) {
        const Limits limits = options->limits.limits();
        const Asset asset = read_clip_file(options->source).asset;
        const Examination loops{
            {asset.character.name}, judge_loops(asset, limits), limits_in_force({&loop_seam_gate}, limits)};
        for (const CaseResult& result : loops.cases) {
            if (result.metrics.empty()) continue;
            console.out << fmt::format(
                "{}: pose gap {:.2f}°, velocity gap {:.0f}°/s, root drift {:.1f} mm; the worst bone is at {:.0f}% of "
                "its limit\n",
                result.clip, result.metrics.at("pose_gap_deg"), result.metrics.at("velocity_gap_deg_per_s"),
                result.metrics.at("root_drift_mm"), 100 * result.metrics.at("share_of_limit"));
        }
        return conclude_take_gate(loops, options->out, console);
    };
}

Action declare_curve_diff(Arguments& arguments) {
    const auto options = std::make_shared<ClipGateOptions>();
    arguments.required("KNOWN", options->known, "The known-good clips");
    arguments.required("NEW", options->source, "The clips to compare with them");
    options->declare(arguments);
    return [options](const Console& console) {
        const Limits limits = options->limits.limits();
        const Asset known = read_clip_file(options->known).asset;
        const Asset asset = read_clip_file(options->source).asset;
        return conclude_take_gate(
            {{asset.character.name}, judge_curves(known, asset, limits), limits_in_force({&curve_diff_gate}, limits)},
            options->out, console);
    };
}

}  // namespace

Command pingpong_command() {
    return {"pingpong", "Bake clips forward and then back, with eased turns",
            "fitgate pingpong --src wave.glb --out wave_pp.glb", declare_pingpong};
}

Command loop_qc_command() {
    return {"loop-qc",
            "Judge the seam of looping clips",
            "fitgate loop-qc --src walk.glb",
            declare_loop_qc,
            exit_rejected,
            exit_rejected};
}

Command loop_fix_command() {
    return {"loop-fix", "Close the seam of clips that nearly loop",
            "fitgate loop-fix --src exchange/rejected/nd_02.glb", declare_loop_fix};
}

Command curve_diff_command() {
    return {"curve-diff", "Compare clips with known-good ones, bone by bone",
            "fitgate curve-diff known/walk.glb new/walk.glb", declare_curve_diff};
}

}  // namespace fitgate
