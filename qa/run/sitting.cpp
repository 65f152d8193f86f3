#include <algorithm>
#include <deque>

#include <fmt/format.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include "qa/analysis/between_frames.h"
#include "qa/analysis/sibling_frames.h"
#include "qa/judge/advisory.h"
#include "qa/judge/fault_tracker.h"
#include "qa/judge/verdict.h"
#include "qa/run/examine.h"

namespace fitgate {
namespace {

bool is_sound(const Posture& posture) {
    static constexpr float largest_number = 1e6F;
    return std::all_of(posture.world.begin(), posture.world.end(),
                       [](const Affine& bone) { return (bone.matrix().array().abs() < largest_number).all(); });
}

/// Adds to a case what it has at a coarser level of detail. A fault of parts that both levels draw is given once.
void add_level(CaseResult coarser, int level, CaseResult& result) {
    const auto identity = [](const Finding& finding) {
        return std::tie(finding.code, finding.severity, finding.inner, finding.outer, finding.bone);
    };
    for (Finding& finding : coarser.findings) {
        if (std::ranges::find(result.findings, identity(finding), identity) != result.findings.end()) continue;
        finding.figures.emplace(level_figure, level);
        result.findings.push_back(std::move(finding));
    }
    for (const auto& [name, value] : coarser.metrics) {
        if (name.starts_with("max_") || !result.metrics.contains(name))
            result.metrics[name] = std::max(result.metrics[name], value);
    }
    if (coarser.status <= result.status) return;
    result.status = coarser.status;
    result.reason = std::move(coarser.reason);
}

}  // namespace

/// Takes exams through a playlist. Looks are measured on all threads, and recorded in order.
class Exam::Sitting {
    /// What lasts for one playback.
    struct Reel {
        const Playback& playback;
        std::deque<SteadyCells> steady;  ///< One per exam.
        Betweens betweens;
    };

    struct Look {
        std::shared_ptr<const Reel> reel;
        std::size_t frame = 0;
        float time_s = 0;
        bool is_sound = true;
        std::vector<std::optional<Reading>> readings;  ///< For each exam, one per gate.

        float past_frame_s() const { return time_s - reel->playback.times_s[frame]; }

        bool is_among(std::size_t sample_count) const {
            return sample_count == 0 ||
                   (past_frame_s() == 0 && frame * sample_count % reel->playback.times_s.size() < sample_count);
        }
    };

public:
    Sitting(std::span<const Exam* const> exams, std::span<const Playback> playlist)
        : exams_(exams), plan_(exams[0]->plan_), unplayed_(playlist), cases_(exams.size()) {
        for (const Exam* exam : exams) fittings_.push_back(&exam->fitting_);
    }

    std::vector<CaseResult> run() {
        tbb::enumerable_thread_specific<SiblingFrames> frames{std::span<const Fitting* const>(fittings_)};
        const auto take = [&](tbb::flow_control& control) {
            if (!next_.reel && unplayed_.empty()) control.stop();
            return next_.reel || !unplayed_.empty() ? take_look() : Look();
        };
        const auto measure = [&](Look look) {
            // While a gate waits for tasks of its own, this thread must not pick up another look.
            tbb::this_task_arena::isolate([&] { measure_look(frames.local(), look); });
            return look;
        };
        tbb::parallel_pipeline(
            4 * tbb::this_task_arena::max_concurrency(),
            tbb::make_filter<void, Look>(tbb::filter_mode::serial_in_order, take) &
                tbb::make_filter<Look, Look>(tbb::filter_mode::parallel, measure) &
                tbb::make_filter<Look, void>(tbb::filter_mode::serial_in_order, [&](Look look) { record_look(look); }));
        std::vector<CaseResult> all;
        for (std::vector<CaseResult>& cases : cases_) std::move(cases.begin(), cases.end(), std::back_inserter(all));
        return all;
    }

private:
    Look take_look() {
        if (!next_.reel) {
            const Playback& playback = unplayed_.front();
            unplayed_ = unplayed_.subspan(1);
            const auto reel = std::make_shared<Reel>(Reel{playback, {}, {}});
            for (const Fitting* fitting : fittings_) reel->steady.emplace_back(*fitting, playback.clip);
            if (playback.is_continuous)
                reel->betweens = choose_betweens(*fittings_[0], playback.clip, playback.times_s);
            next_ = {reel, 0, playback.times_s[0]};
        }
        Look look = next_;
        const std::vector<float>& frames_s = look.reel->playback.times_s;
        const std::vector<float>& betweens_s = look.reel->betweens.times_s;
        const auto between_s = std::upper_bound(betweens_s.begin(), betweens_s.end(), look.time_s);
        if (look.frame + 1 == frames_s.size()) {
            next_ = {};
        } else {
            next_.time_s = between_s != betweens_s.end() && *between_s < frames_s[look.frame + 1]
                               ? *between_s
                               : frames_s[++next_.frame];
        }
        return look;
    }

    void measure_look(SiblingFrames& frames, Look& look) const {
        const Playback& playback = look.reel->playback;
        look.readings.resize(exams_.size() * plan_.gates.size());
        if (playback.is_rest()) {
            frames.return_to_rest();
        } else {
            const Posture posture = sample_posture(fittings_[0]->character.skeleton, playback.clip, look.time_s);
            look.is_sound = is_sound(posture);
            if (!look.is_sound) return;
            frames.pose(posture, look.reel->steady);
        }
        for (std::size_t i = 0; i < look.readings.size(); ++i) {
            const auto [exam, gate, prepared] = seat(i);
            if ((!gate.is_raster || look.is_among(plan_.raster_frames)) &&
                prepared.reason_to_skip(playback.is_rest()).empty() && applies_to(gate, playback.is_rest()))
                look.readings[i] = prepared.measure(frames[exam], Marks::without);
        }
    }

    void record_look(Look& look) {
        const Playback& playback = look.reel->playback;
        if (!look.is_sound && error_.empty())
            error_ =
                fmt::format("in frame {} a bone's transform is NaN or enormous; check the clip's keys", look.frame);
        for (std::size_t i = 0; i < look.readings.size(); ++i) {
            if (i == trackers_.size()) trackers_.emplace_back(*fittings_[seat(i).exam], seat(i).gate);
            if (look.readings[i])
                trackers_[i].add(static_cast<int>(look.frame), look.time_s - playback.times_s[0],
                                 std::move(*look.readings[i]), look.past_frame_s());
        }
        if (plan_.on_frame_done && look.past_frame_s() == 0) plan_.on_frame_done();
        if (look.frame + 1 == playback.times_s.size()) close_reel(*look.reel);
    }

    void close_reel(const Reel& reel) {
        const Playback& playback = reel.playback;
        for (std::size_t i = 0; i < trackers_.size(); ++i) {
            const auto [exam, gate, prepared] = seat(i);
            if (!applies_to(gate, playback.is_rest())) continue;
            const std::string& skip_reason = prepared.reason_to_skip(playback.is_rest());
            const Status status = !skip_reason.empty() ? Status::skipped
                                  : error_.empty()     ? Status::pass
                                                       : Status::error;
            CaseResult& result = cases_[exam].emplace_back(
                CaseResult{fittings_[exam]->character.name, playback.clip.name, std::string(gate.info.name), status,
                           skip_reason.empty() ? error_ : skip_reason, prepared.examined});
            trackers_[i].finish(result);
            if (result.metrics.contains("looks_between_frames"))
                result.metrics["unseen_motion_mm"] = reel.betweens.unseen_motion_m * mm_per_m;
            excuse_advisory_faults(fittings_[exam]->character, result);
            judge(result);
        }
        trackers_.clear();
        error_.clear();
    }

    /// One gate of one exam.
    struct Seat {
        std::size_t exam;
        const FrameGate& gate;
        const PreparedGate& prepared;
    };
    Seat seat(std::size_t number) const {
        const std::size_t exam = number / plan_.gates.size();
        const std::size_t gate = number % plan_.gates.size();
        return {exam, *plan_.gates[gate], exams_[exam]->prepared_[gate]};
    }

    std::span<const Exam* const> exams_;
    const ExamPlan& plan_;
    std::vector<const Fitting*> fittings_;
    std::span<const Playback> unplayed_;
    Look next_;
    std::vector<FaultTracker> trackers_;
    std::string error_;
    std::vector<std::vector<CaseResult>> cases_;  ///< Per exam.
};

std::vector<CaseResult> Exam::run(std::span<const Playback> playlist) const {
    std::vector<CaseResult> cases = Sitting(std::array{this}, playlist).run();
    for (const std::unique_ptr<const Exam>& level : coarser_) {
        std::vector<CaseResult> coarser = level->run(playlist);
        for (std::size_t i = 0; i < cases.size(); ++i) add_level(std::move(coarser[i]), level->level_, cases[i]);
    }
    return cases;
}

std::vector<CaseResult> Exam::run_together(std::span<const Exam* const> exams, std::span<const Playback> playlist) {
    // Where to look between frames depends on every part.
    const bool can_share =
        std::ranges::none_of(playlist, &Playback::is_continuous) && std::ranges::all_of(exams, [&](const Exam* exam) {
            return exam->coarser_.empty() && can_share_frames(exams[0]->fitting_, exam->fitting_);
        });
    if (can_share) return Sitting(exams, playlist).run();
    std::vector<CaseResult> cases;
    for (const Exam* exam : exams) std::ranges::move(exam->run(playlist), std::back_inserter(cases));
    return cases;
}

}  // namespace fitgate
