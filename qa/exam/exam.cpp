#include "qa/exam/exam.h"

#include <algorithm>

#include <fmt/format.h>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include "qa/analysis/rest/stack.h"
#include "qa/analysis/reuse/frame_cache.h"
#include "qa/geometry/parallel.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

void require_something_worn(const Fitting& fitting) {
    Box skin;
    std::vector<PartIndex> garments;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (fitting.is_skin(part)) skin.extend(fitting.surfaces[part].rest_tree.bounds());
        if (fitting.policies[part].stands_in) return;
        if (!fitting.is_skin(part) && !fitting.policies[part].is_placed) garments.push_back(part);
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

std::size_t number_of_gate(const ExamPlan& plan, std::string_view name) {
    const auto is_named = [&](const FrameGate* gate) { return gate->info.name == name; };
    return std::find_if(plan.gates.begin(), plan.gates.end(), is_named) - plan.gates.begin();
}

}  // namespace

bool applies_to(const FrameGate& gate, bool is_rest) {
    return gate.poses != (is_rest ? Poses::clips_only : Poses::rest_only);
}

Figures limits_in_force(const ExamPlan& plan) {
    std::vector<const GateInfo*> gates(plan.gates.size());
    std::ranges::transform(plan.gates, gates.begin(), [](const FrameGate* gate) { return &gate->info; });
    return limits_in_force(gates, plan.limits);
}

Exam::Exam(Dressed dressed, ExamPlan plan, Exam* sibling)
    : Exam(std::make_shared<const Dressed>(std::move(dressed)), 0, plan, sibling) {
    plan.published = nullptr;
    plan.on_frame_done = nullptr;
    for (std::size_t level = 1; level < dressed_->levels().size(); ++level)
        coarser_.push_back(std::unique_ptr<const Exam>(new Exam(dressed_, level, plan, nullptr)));
}

Exam::Exam(std::shared_ptr<const Dressed> dressed, std::size_t level, ExamPlan plan, Exam* sibling)
    : dressed_(std::move(dressed)),
      level_(dressed_->levels()[level].number),
      rest_(dressed_->levels()[level].character, sibling == nullptr ? nullptr : &sibling->rest_),
      plan_(std::move(plan)) {
    plan_.limits.figure_size = fitting().tolerances.size;
    require_something_worn(fitting());
    const GateInput input{fitting(), plan_.limits, plan_.published.get(),
                          [this]() -> const SkinClaim& { return rest_.skin_claim(); }};
    for (const FrameGate* gate : plan_.gates) prepared_.push_back(gate->prepare(input));
}

const Exam& Exam::level_of(const Finding& finding) const {
    const auto level = finding.figures.find(level_figure);
    for (const std::unique_ptr<const Exam>& exam : coarser_) {
        if (level != finding.figures.end() && level->second == exam->level_) return *exam;
    }
    return *this;
}

std::vector<std::string> Exam::gates_with_work() const {
    std::vector<std::string> names;
    for (std::size_t gate = 0; gate < prepared_.size(); ++gate) {
        const auto has_work = [&](bool is_rest) {
            return applies_to(*plan_.gates[gate], is_rest) && prepared_[gate].reason_to_skip(is_rest).empty();
        };
        if (has_work(true) || has_work(false)) names.emplace_back(plan_.gates[gate]->info.name);
    }
    return names;
}

void Exam::add_notes(std::vector<std::string>& notes) const {
    if (!fitting().has_deep_stack) return;
    notes.push_back(fmt::format(
        "Where more than {} garments lie over each other, each is checked only against the next, and the skin against "
        "the innermost and the outermost.",
        most_paired_layers));
}

void Exam::visit_frames(const Playback& playback, std::span<const float> times_s,
                        const std::function<void(std::size_t, AnalysedFrame&)>& visit) const {
    const std::array siblings{&rest_};
    tbb::enumerable_thread_specific<FrameCache> caches{std::span<const RestCache* const>(siblings)};
    for_each_index(times_s.size(), [&](std::size_t i) {
        FrameCache& frames = caches.local();
        if (!playback.is_rest()) frames.pose(sample_posture(fitting().character.skeleton, playback.clip, times_s[i]));
        visit(i, frames[0]);
    });
}

Reading Exam::measure(AnalysedFrame& frame, std::string_view gate, Marks marks) const {
    const std::size_t number = number_of_gate(plan_, gate);
    if (number == prepared_.size() || !prepared_[number].reason_to_skip(frame.is_at_rest()).empty()) return {};
    return prepared_[number].measure(frame, marks);
}

Reading Exam::read_at(const Playback& playback, std::string_view gate, float time_s, Marks marks) const {
    Reading reading;
    visit_frames(playback, {&time_s, 1},
                 [&](std::size_t, AnalysedFrame& frame) { reading = measure(frame, gate, marks); });
    return reading;
}

}  // namespace fitgate
