#include "qa/repair/iteration.h"

#include <fmt/format.h>

#include "qa/judge/phrases.h"
#include "qa/model/error.h"
#include "qa/motion/range_of_motion.h"
#include "qa/repair/outputs.h"

namespace fitgate {
namespace {

/// The worst frame of each failure, counted through the clips.
std::vector<std::size_t> failing_frames(const Trial& trial) {
    constexpr std::size_t most_frames = 30;
    std::set<std::size_t> frames;
    for (const auto& [clip, gate, finding] : trial.failures) {
        std::size_t first = 0;
        for (const Playback& playback : std::span(trial.subject.playlist).subspan(1)) {
            if (playback.clip.name == clip && is_clothing_gate(gate) && frames.size() < most_frames)
                frames.insert(first + finding.frame);
            first += playback.times_s.size();
        }
    }
    return {frames.begin(), frames.end()};
}

/// Without clips, a repair is still made to hold in motion.
std::vector<Playback> clips_to_repair_for(const Character& character, const Trial& input,
                                          std::vector<std::string>& notes) {
    if (input.subject.playlist.size() > 1) return input.subject.playlist;
    try {
        const ClipFile range = builtin_clip_file("rom");
        std::vector<std::string> unneeded;
        std::vector<Playback> playlist = make_playlist(character, {&range, 1}, {range_of_motion_least_fps}, unneeded);
        notes.emplace_back("No clips were given, so the repair was made for builtin:rom, and judged at rest.");
        return playlist;
    } catch (const InputError&) {
        notes.emplace_back(
            "No clips were given, and builtin:rom does not play on this rig, so the repair is for the rest pose only.");
        return input.subject.playlist;
    }
}

class Iteration {
public:
    Iteration(const FixRequest& request, const repair::Workpiece& workpiece, const Trial& input,
              std::span<const Path> outputs, std::vector<std::string>& notes,
              const std::function<void(std::string_view)>& tell_stage)
        : request_(request),
          workpiece_(workpiece),
          character_(workpiece.outfit().character),
          input_(input),
          outputs_(outputs),
          tell_stage_(tell_stage),
          locks_(find_locks(request.settings.locks, workpiece)),
          playlist_(clips_to_repair_for(character_, input, notes)),
          plan_(request.recipe.plan) {
        std::erase_if(plan_.gates, [](const FrameGate* gate) { return !is_clothing_gate(gate->info.name); });
    }

    void run(const repair::Remedies& remedies) {
        constexpr int most_passes = 4;
        const repair::IsChased is_chased = [&](std::string_view, const std::string& inner, const std::string& outer) {
            return !input_.accepted_pairs.contains({inner, outer});
        };
        const repair::PoseSet poses = poses_of(character_.skeleton, playlist_);
        tell_stage_("Repairing");
        repair::Mender mender(character_, remedies, locks_, pairs_left_alone());
        mender.rough_out(poses, 0);
        mender.touch_up(poses, {}, plan_, is_chased);
        std::optional<std::pair<double, std::size_t>> last;
        for (int pass = 1;; ++pass) {
            tell_stage_("Checking the repair");
            repair::Mended mended = mender.result();
            EncodedRepair files(workpiece_, mended, request_.settings.as_morph, outputs_);
            Trial trial(request_, files.read(workpiece_.assets()));
            const bool is_over = !trial.has_clothing_failure() || pass == most_passes || trial.badness() == last;
            const std::size_t left = trial.failures.size();
            last = trial.badness();
            const std::vector<std::size_t> suspect = failing_frames(trial);
            consider({std::move(mended), std::move(files), std::move(trial)});
            if (is_over) return;
            tell_stage_(fmt::format("Repairing what is left: {}", count_with_noun(left, "finding")));
            mender.touch_up(poses, suspect, plan_, is_chased);
        }
    }

    std::optional<Repair> best;
    std::string objection = "no remedy makes it better";

private:
    repair::PartPairs pairs_left_alone() const {
        const auto number_of = [&](const std::string& name) {
            return static_cast<PartIndex>(std::ranges::find(character_.parts, name, &Part::name) -
                                          character_.parts.begin());
        };
        repair::PartPairs pairs;
        for (const auto& [inner, outer] : input_.accepted_pairs) pairs.emplace(number_of(inner), number_of(outer));
        return pairs;
    }

    void consider(Repair made) {
        const Trial& rival = best ? best->trial : input_;
        const bool is_wanted_anyway =
            !best && request_.settings.only_hides() && made.trial.badness() == rival.badness();
        if (!made.trial.adds_nothing_to(input_)) {
            objection = "each repair that was tried has a failure that the input lacks";
        } else if (made.trial.badness() < rival.badness() || is_wanted_anyway) {
            best = std::move(made);
        }
    }

    const FixRequest& request_;
    const repair::Workpiece& workpiece_;
    const Character& character_;
    const Trial& input_;
    std::span<const Path> outputs_;
    const std::function<void(std::string_view)>& tell_stage_;
    repair::Locks locks_;
    std::vector<Playback> playlist_;
    ExamPlan plan_;
};

}  // namespace

std::optional<Repair> iterate_to_green(const FixRequest& request, const repair::Workpiece& workpiece,
                                       const Trial& input, std::span<const Path> outputs,
                                       std::vector<std::string>& notes,
                                       const std::function<void(std::string_view)>& tell_stage) {
    Iteration iteration(request, workpiece, input, outputs, notes, tell_stage);
    repair::Remedies remedies = request.settings.remedies;
    remedies.hide &= request.recipe.wears_masks;
    iteration.run(remedies);
    // New weights change every pose, so they are the likeliest to have brought a failure of their own.
    if (!iteration.best && remedies.weights && (remedies.push || remedies.hide)) {
        remedies.weights = false;
        iteration.run(remedies);
    }
    if (!iteration.best) notes.push_back(fmt::format("The files are unchanged: {}.", iteration.objection));
    return std::move(iteration.best);
}

}  // namespace fitgate
