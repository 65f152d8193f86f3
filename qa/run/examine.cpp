#include "qa/run/examine.h"

#include <algorithm>

#include <fmt/format.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include "qa/judge/fault_tracker.h"
#include "qa/judge/verdict.h"
#include "qa/model/error.h"
#include "qa/report/fault_picture.h"

namespace fitgate {
namespace {

void require_something_worn(const Fitting& fitting) {
    Box skin;
    std::vector<PartIndex> garments;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (fitting.is_skin(part)) skin.extend(fitting.surfaces[part].rest_tree.bounds());
        if (!fitting.is_skin(part)) garments.push_back(part);
    }
    if (garments.empty() || fitting.anything_is_worn()) return;
    const auto describe = [](const Box& box) {
        if (box.isEmpty()) return std::string("has no area");
        return fmt::format("is {:.3g} m across, around ({:.2f}, {:.2f}, {:.2f})", box.sizes().maxCoeff(),
                           box.center().x(), box.center().y(), box.center().z());
    };
    std::string message;
    for (const PartIndex part : garments) {
        message += fmt::format("{}: \"{}\" covers nothing; it {}.\n", fitting.part(part).file, fitting.part(part).name,
                               describe(fitting.surfaces[part].rest_tree.bounds()));
    }
    throw InputError(message +
                     fmt::format("The skin {}. Check the garments' place, units and skeleton.", describe(skin)));
}

/// Returns false if the pose cannot be measured.
bool pose_frame(Frame& frame, const Playback& playback, std::size_t index, const SteadyCells& steady) {
    if (playback.is_rest()) {
        frame.return_to_rest();
        return true;
    }
    static constexpr float largest_number = 1e6F;
    Posture posture = sample_posture(frame.fitting().character.skeleton, playback.clip, playback.times_s[index]);
    const bool is_sound = std::all_of(posture.world.begin(), posture.world.end(), [](const Affine& bone) {
        return (bone.matrix().array().abs() < largest_number).all();
    });
    frame.pose(std::move(posture), &steady);
    return is_sound;
}

bool is_sampled(std::size_t frame, std::size_t frame_count, std::size_t sample_count) {
    return sample_count == 0 || frame * sample_count % frame_count < sample_count;
}

std::size_t number_of_gate(const ExamPlan& plan, std::string_view name) {
    const auto is_named = [&](const FrameGate* gate) { return gate->info.name == name; };
    return std::find_if(plan.gates.begin(), plan.gates.end(), is_named) - plan.gates.begin();
}

struct FrameWork {
    std::size_t playback = 0;
    std::size_t frame = 0;
    std::shared_ptr<const SteadyCells> steady;
    bool is_sound = true;
    std::vector<std::optional<Reading>> readings;  ///< One per gate.
};

}  // namespace

bool applies_to(const FrameGate& gate, bool is_rest) {
    return gate.poses != (is_rest ? Poses::clips_only : Poses::rest_only);
}

Figures limits_in_force(const ExamPlan& plan) {
    Figures limits;
    for (const FrameGate* gate : plan.gates) {
        for (const LimitInfo& limit : gate->info.limits)
            limits[fmt::format("{}.{}", gate->info.name, limit.name)] = plan.limits.get(gate->info, limit.name);
    }
    return limits;
}

Exam::Exam(const Character& character, ExamPlan plan) : fitting_(character), plan_(std::move(plan)) {
    require_something_worn(fitting_);
    for (const FrameGate* gate : plan_.gates)
        prepared_.push_back(gate->prepare({fitting_, plan_.limits, plan_.published.get()}));
}

std::vector<CaseResult> Exam::run(std::span<const Playback> playlist) const {
    FrameWork next;
    const auto take_frame = [&](tbb::flow_control& control) {
        if (next.frame == 0 && next.playback < playlist.size())
            next.steady = std::make_shared<SteadyCells>(fitting_, playlist[next.playback].clip);
        FrameWork work = next;
        if (next.playback == playlist.size()) {
            control.stop();
        } else if (++next.frame == playlist[next.playback].times_s.size()) {
            next = {next.playback + 1};
        }
        return work;
    };

    tbb::enumerable_thread_specific<Frame> frames(std::cref(fitting_));
    const auto measure_frame = [&](FrameWork work) {
        const Playback& playback = playlist[work.playback];
        work.readings.resize(prepared_.size());
        // While Embree waits for its own tasks, this thread must not pick up another frame.
        tbb::this_task_arena::isolate([&] {
            Frame& frame = frames.local();
            work.is_sound = pose_frame(frame, playback, work.frame, *work.steady);
            for (std::size_t i = 0; i < prepared_.size() && work.is_sound; ++i) {
                const FrameGate& gate = *plan_.gates[i];
                const bool is_due =
                    !gate.is_raster || is_sampled(work.frame, playback.times_s.size(), plan_.raster_frames);
                if (is_due && prepared_[i].reason_to_skip(playback.is_rest()).empty() &&
                    applies_to(gate, playback.is_rest()))
                    work.readings[i] = prepared_[i].measure(frame, Marks::without);
            }
        });
        return work;
    };

    std::vector<CaseResult> cases;
    std::vector<FaultTracker> trackers;
    std::string error;
    const auto record_frame = [&](FrameWork work) {
        const Playback& playback = playlist[work.playback];
        for (std::size_t i = trackers.size(); i < prepared_.size(); ++i)
            trackers.emplace_back(fitting_, *plan_.gates[i]);
        if (!work.is_sound && error.empty())
            error = fmt::format("in frame {} a bone's transform is NaN or enormous; check the clip's keys", work.frame);
        for (std::size_t i = 0; i < prepared_.size(); ++i) {
            if (work.readings[i])
                trackers[i].add(static_cast<int>(work.frame), playback.times_s[work.frame] - playback.times_s[0],
                                std::move(*work.readings[i]));
        }
        if (plan_.on_frame_done) plan_.on_frame_done();
        if (work.frame + 1 < playback.times_s.size()) return;
        for (std::size_t i = 0; i < prepared_.size(); ++i) {
            if (!applies_to(*plan_.gates[i], playback.is_rest())) continue;
            const std::string& skip_reason = prepared_[i].reason_to_skip(playback.is_rest());
            const Status status = !skip_reason.empty() ? Status::skipped : error.empty() ? Status::pass : Status::error;
            CaseResult& result = cases.emplace_back(
                CaseResult{fitting_.character.name, playback.clip.name, std::string(plan_.gates[i]->info.name), status,
                           skip_reason.empty() ? error : skip_reason, prepared_[i].examined});
            trackers[i].finish(result);
            judge(result);
        }
        trackers.clear();
        error.clear();
    };

    tbb::parallel_pipeline(4 * tbb::this_task_arena::max_concurrency(),
                           tbb::make_filter<void, FrameWork>(tbb::filter_mode::serial_in_order, take_frame) &
                               tbb::make_filter<FrameWork, FrameWork>(tbb::filter_mode::parallel, measure_frame) &
                               tbb::make_filter<FrameWork, void>(tbb::filter_mode::serial_in_order, record_frame));
    return cases;
}

Reading Exam::read(const Playback& playback, std::string_view gate, std::size_t frame_number, Marks marks) const {
    Frame frame(fitting_);
    const SteadyCells steady(fitting_, playback.clip);
    pose_frame(frame, playback, frame_number, steady);
    return prepared_.at(number_of_gate(plan_, gate)).measure(frame, marks);
}

Image Exam::draw(const Playback& playback, std::string_view gate, const Finding& finding) const {
    Frame frame(fitting_);
    const SteadyCells steady(fitting_, playback.clip);
    pose_frame(frame, playback, finding.frame, steady);
    return draw_fault(frame, prepared_.at(number_of_gate(plan_, gate)).measure(frame, Marks::with), finding,
                      playback.clip.name);
}

}  // namespace fitgate
