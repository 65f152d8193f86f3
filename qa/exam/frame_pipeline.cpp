#include <algorithm>

#include <fmt/format.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include "gates/character_gates.h"
#include "gates/patch_faults.h"
#include "qa/analysis/posed/between_frames.h"
#include "qa/analysis/reuse/frame_cache.h"
#include "qa/exam/exam.h"
#include "qa/exam/move_names.h"
#include "qa/exam/spring_advice.h"
#include "qa/judge/fault_tracker.h"
#include "qa/judge/verdict.h"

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

/// Takes exams through a playlist. Stretches of samples are measured on all threads, and recorded in order.
class Exam::Pipeline {
    /// What lasts for one playback.
    struct ClipState {
        const Playback& playback;
        Betweens betweens;
    };

    struct Sample {
        std::shared_ptr<const ClipState> clip_state;
        std::size_t frame = 0;
        float time_s = 0;
        bool is_sound = true;
        std::vector<std::optional<Reading>> readings;  ///< For each exam, one per gate.

        float past_frame_s() const { return time_s - clip_state->playback.times_s[frame]; }

        bool is_among(std::size_t sample_count) const {
            return sample_count == 0 ||
                   (past_frame_s() == 0 && frame * sample_count % clip_state->playback.times_s.size() < sample_count);
        }
    };

    /// Samples in a row, which one thread measures: the two ends in full, and each other between two that are done.
    using Stretch = std::vector<Sample>;

public:
    Pipeline(std::span<const Exam* const> exams, std::span<const Playback> playlist)
        : exams_(exams), plan_(exams[0]->plan_), unplayed_(playlist), cases_(exams.size()) {
        for (const Exam* exam : exams) {
            siblings_.push_back(&exam->rest_);
            fails_plainly_.emplace_back([limits = PatchLimits(poke_gate.info, exam->fitting(), exam->plan_.limits)](
                                            const Patch& patch) { return limits.fails_plainly(patch); });
        }
    }

    std::vector<CaseResult> run() {
        tbb::enumerable_thread_specific<FrameCache> frames{std::span<const RestCache* const>(siblings_)};
        const auto take = [&](tbb::flow_control& control) {
            if (!next_.clip_state && unplayed_.empty()) control.stop();
            return next_.clip_state || !unplayed_.empty() ? next_stretch() : Stretch();
        };
        const auto measure = [&](Stretch stretch) {
            // While a gate waits for tasks of its own, this thread must not pick up another stretch.
            tbb::this_task_arena::isolate([&] { measure_stretch(frames.local(), stretch); });
            return stretch;
        };
        const auto record = [&](Stretch stretch) {
            for (Sample& sample : stretch) record_sample(sample);
        };
        tbb::parallel_pipeline(4 * tbb::this_task_arena::max_concurrency(),
                               tbb::make_filter<void, Stretch>(tbb::filter_mode::serial_in_order, take) &
                                   tbb::make_filter<Stretch, Stretch>(tbb::filter_mode::parallel, measure) &
                                   tbb::make_filter<Stretch, void>(tbb::filter_mode::serial_in_order, record));
        std::vector<CaseResult> all;
        for (std::vector<CaseResult>& cases : cases_) std::move(cases.begin(), cases.end(), std::back_inserter(all));
        return all;
    }

private:
    Sample next_sample() {
        if (!next_.clip_state) {
            const Playback& playback = unplayed_.front();
            unplayed_ = unplayed_.subspan(1);
            const auto clip_state = std::make_shared<ClipState>(ClipState{playback, {}});
            if (playback.is_continuous)
                clip_state->betweens = choose_betweens(exams_[0]->fitting(), playback.clip, playback.times_s);
            next_ = {clip_state, 0, playback.times_s[0]};
        }
        Sample sample = next_;
        const std::vector<float>& frames_s = sample.clip_state->playback.times_s;
        const std::vector<float>& betweens_s = sample.clip_state->betweens.times_s;
        const auto between_s = std::upper_bound(betweens_s.begin(), betweens_s.end(), sample.time_s);
        if (sample.frame + 1 == frames_s.size()) {
            next_ = {};
        } else {
            next_.time_s = between_s != betweens_s.end() && *between_s < frames_s[sample.frame + 1]
                               ? *between_s
                               : frames_s[++next_.frame];
        }
        return sample;
    }

    Stretch next_stretch() {
        constexpr std::size_t longest = 9;
        Stretch stretch{next_sample()};
        const Playback& playback = stretch[0].clip_state->playback;
        const std::size_t left = playback.times_s.size() - stretch[0].frame;
        const std::size_t stretches_left = (left + longest - 1) / longest;
        const std::size_t size = playback.is_continuous || playback.is_in_full ? 1 : left / stretches_left;
        while (stretch.size() < size) stretch.push_back(next_sample());
        return stretch;
    }

    void measure_stretch(FrameCache& frames, Stretch& stretch) const {
        const Playback& playback = stretch[0].clip_state->playback;
        for (Sample& sample : stretch) sample.readings.resize(exams_.size() * plan_.gates.size());
        if (playback.is_rest()) {
            frames.return_to_rest();
            return read_gates(frames, stretch[0]);
        }
        std::vector<Glance> glances(stretch.size());
        const auto sight = [&](std::size_t i, const Glance* before, const Glance* after, bool is_leant_on) {
            const float time_s = stretch[i].time_s;
            glances[i] = {time_s, sample_posture(exams_[0]->fitting().character.skeleton, playback.clip, time_s)};
            if (is_leant_on) glances[i].fails_plainly = fails_plainly_;
            stretch[i].is_sound = is_sound(glances[i].posture);
            if (!stretch[i].is_sound) return;
            frames.pose(glances[i], before, after);
            read_gates(frames, stretch[i]);
        };
        const std::size_t last = stretch.size() - 1;
        sight(0, nullptr, nullptr, last > 1);
        if (last > 0) sight(last, nullptr, nullptr, last > 1);
        for (std::vector<std::pair<std::size_t, std::size_t>> gaps{{0, last}}; !gaps.empty();) {
            const auto [from, to] = gaps.back();
            if (to - from < 2) {
                glances[from] = {};
                gaps.pop_back();
                continue;
            }
            const std::size_t middle = (from + to) / 2;
            sight(middle, &glances[from], &glances[to], to - from > 2);
            gaps.back().first = middle;
            gaps.emplace_back(from, middle);
        }
    }

    void read_gates(FrameCache& frames, Sample& sample) const {
        const Playback& playback = sample.clip_state->playback;
        for (std::size_t i = 0; i < sample.readings.size(); ++i) {
            const auto [exam, gate, prepared] = gate_run(i);
            if ((!gate.is_raster || sample.is_among(plan_.raster_frames)) &&
                prepared.reason_to_skip(playback.is_rest()).empty() && applies_to(gate, playback.is_rest()))
                sample.readings[i] = prepared.measure(frames[exam], Marks::without);
        }
    }

    void record_sample(Sample& sample) {
        const Playback& playback = sample.clip_state->playback;
        if (!sample.is_sound && error_.empty())
            error_ =
                fmt::format("in frame {} a bone's transform is NaN or enormous; check the clip's keys", sample.frame);
        for (std::size_t i = 0; i < sample.readings.size(); ++i) {
            if (i == trackers_.size()) trackers_.emplace_back(exams_[gate_run(i).exam]->fitting(), gate_run(i).gate);
            if (sample.readings[i])
                trackers_[i].add(static_cast<int>(sample.frame), sample.time_s - playback.times_s[0],
                                 std::move(*sample.readings[i]), sample.past_frame_s());
        }
        if (plan_.on_frame_done && sample.past_frame_s() == 0) plan_.on_frame_done();
        if (sample.frame + 1 == playback.times_s.size()) finish_clip(*sample.clip_state);
    }

    void finish_clip(const ClipState& clip_state) {
        const Playback& playback = clip_state.playback;
        for (std::size_t i = 0; i < trackers_.size(); ++i) {
            const auto [exam, gate, prepared] = gate_run(i);
            if (!applies_to(gate, playback.is_rest())) continue;
            const std::string& skip_reason = prepared.reason_to_skip(playback.is_rest());
            const Status status = !skip_reason.empty() ? Status::skipped
                                  : error_.empty()     ? Status::pass
                                                       : Status::error;
            CaseResult& result = cases_[exam].emplace_back(
                CaseResult{exams_[exam]->fitting().character.name, playback.clip.name, std::string(gate.info.name),
                           status, skip_reason.empty() ? error_ : skip_reason, prepared.examined});
            trackers_[i].finish(result);
            if (result.metrics.contains("looks_between_frames"))
                result.metrics["unseen_motion_mm"] = clip_state.betweens.unseen_motion_m * mm_per_m;
            excuse_advisory_faults(exams_[exam]->fitting(), result);
            advise_on_springs(exams_[exam]->fitting().character, playback, result);
            name_moves(playback, result);
            judge(result);
        }
        trackers_.clear();
        error_.clear();
    }

    /// One gate of one exam.
    struct GateRun {
        std::size_t exam;
        const FrameGate& gate;
        const PreparedGate& prepared;
    };
    GateRun gate_run(std::size_t number) const {
        const std::size_t exam = number / plan_.gates.size();
        const std::size_t gate = number % plan_.gates.size();
        return {exam, *plan_.gates[gate], exams_[exam]->prepared_[gate]};
    }

    std::span<const Exam* const> exams_;
    const ExamPlan& plan_;
    std::vector<const RestCache*> siblings_;
    std::vector<FailsPlainly> fails_plainly_;  ///< Per exam.
    std::span<const Playback> unplayed_;
    Sample next_;
    std::vector<FaultTracker> trackers_;
    std::string error_;
    std::vector<std::vector<CaseResult>> cases_;  ///< Per exam.
};

std::vector<CaseResult> Exam::run(std::span<const Playback> playlist) const {
    std::vector<CaseResult> cases = Pipeline(std::array{this}, playlist).run();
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
            return exam->coarser_.empty() && exam->rest_.can_share_frames();
        });
    if (can_share) return Pipeline(exams, playlist).run();
    std::vector<CaseResult> cases;
    for (const Exam* exam : exams) std::ranges::move(exam->run(playlist), std::back_inserter(cases));
    return cases;
}

}  // namespace fitgate
