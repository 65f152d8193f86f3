// The end of a repair, which the gates themselves lead.

#include <algorithm>

#include "qa/judge/fault_views.h"
#include "qa/repair/mend/mend.h"
#include "qa/repair/mend/weights.h"

namespace fitgate::repair {
namespace {

std::vector<Failure> failures_in(Trimmed& outfit, const PoseSet& poses, const ExamPlan& plan,
                                 const IsChased& is_chased) {
    const Fitting& fitting = outfit.fitting();
    Limits limits = plan.limits;
    limits.figure_size = fitting.tolerances.size;
    const GateInput input{fitting, limits, nullptr, [&]() -> const SkinClaim& { return outfit.rest().skin_claim(); }};
    std::vector<PreparedGate> gates;
    gates.reserve(plan.gates.size());
    for (const FrameGate* gate : plan.gates) gates.push_back(gate->prepare(input));
    const auto name_of = [&](PartIndex part) { return part == no_part ? "" : fitting.part(part).name; };
    std::vector<std::vector<Failure>> batches(poses.batch_count());
    poses.play(fitting, [&](std::size_t batch, std::size_t pose, AnalysedFrame& frame, const Posture&) {
        for (std::size_t i = 0; i < gates.size(); ++i) {
            if (!applies_to(*plan.gates[i], pose == 0) || !gates[i].reason_to_skip(pose == 0).empty()) continue;
            for (Fault& fault : gates[i].measure(frame, Marks::without).faults) {
                if (fault.severity == Severity::fail &&
                    is_chased(fault.code, name_of(fault.inner), name_of(fault.outer)))
                    batches[batch].push_back({pose, std::move(fault)});
            }
        }
    });
    std::vector<Failure> failures;
    for (std::vector<Failure>& batch : batches) std::ranges::move(batch, std::back_inserter(failures));
    return failures;
}

PoseSet some_of(const PoseSet& poses, std::vector<std::size_t> frames) {
    const std::size_t count = frames.size();
    return {count, [&poses, picked = std::move(frames)](std::size_t number) { return poses.posture(picked[number]); }};
}

/// Puts first the worst frame of each kind of failure, then its second worst, and so on. Frames that failed earlier
/// stay in view while there is room, so that they stay mended.
void add_suspects(std::vector<Failure> failures, std::vector<std::size_t>& frames) {
    constexpr std::size_t most_frames = 30;
    constexpr int most_of_a_kind = 4;
    std::ranges::stable_sort(failures, std::greater<>(),
                             [](const Failure& one) { return one.fault.measures[0].value; });
    std::map<std::tuple<std::string_view, PartIndex, PartIndex, BoneIndex>, std::vector<std::size_t>> by_kind;
    for (const auto& [pose, fault] : failures) {
        if (pose > 0) by_kind[{fault.code, fault.inner, fault.outer, fault.bone}].push_back(pose - 1);
    }
    std::vector<std::size_t> all;
    for (int rank = 0; rank < most_of_a_kind; ++rank) {
        for (const auto& [kind, own] : by_kind) all.push_back(own[rank * own.size() / most_of_a_kind]);
    }
    all.insert(all.end(), frames.begin(), frames.end());
    frames.clear();
    for (const std::size_t frame : all) {
        if (frames.size() < most_frames && std::ranges::count(frames, frame) == 0) frames.push_back(frame);
    }
}

void add_faces_beside(const Mesh& mesh, const Face& face, std::vector<Face>& faces) {
    const Corners own = corners_of(mesh.positions, mesh.triangles[face.second]);
    const auto is_shared = [&](std::uint32_t vertex) { return std::ranges::count(own, mesh.positions[vertex]) > 0; };
    for (std::uint32_t other = 0; other < mesh.triangles.size(); ++other) {
        if (std::ranges::count_if(mesh.triangles[other], is_shared) >= 2) faces.emplace_back(face.first, other);
    }
}

}  // namespace

bool Mender::change_masks(const Trimmed& outfit, std::span<const Failure> failures) {
    if (!masks_) return false;
    bool has_changed = false;
    std::vector<Face> shown;
    for (const auto& [pose, fault] : failures) {
        const bool is_patch = is_view_code(fault.code) && fault.outer != no_part;
        const bool is_gap = fault.code.starts_with("cull.") || fault.code == "seam.open-rim";
        if (fault.inner == no_part || (!is_patch && !is_gap)) continue;
        for (const std::uint32_t triangle : fault.triangles) {
            const Face face = outfit.whole_face(fault.inner, triangle);
            if (is_gap) shown.push_back(face);
            if (fault.code == "seam.open-rim") add_faces_beside(character_.parts[face.first].mesh, face, shown);
            if (is_patch) has_changed |= masks_->hide(outfit.whole_part(fault.outer), face);
        }
    }
    masks_->keep(shown);
    return has_changed || !shown.empty();
}

void Mender::change_weights(const Trimmed& outfit, std::span<const Failure> failures) {
    std::map<std::pair<PartIndex, PartIndex>, std::vector<std::uint32_t>> grinding;
    for (const auto& [pose, fault] : failures) {
        if (fault.blamed_bone == no_bone || fault.inner == no_part || fault.outer == no_part) continue;
        const PartIndex outer = outfit.whole_part(fault.outer);
        if (!cloth_.holds(outer) || original_.parts[outer].role != Role::garment) continue;
        for (const std::uint32_t triangle : fault.triangles)
            grinding[{outfit.whole_part(fault.inner), outer}].push_back(
                outfit.whole_face(fault.inner, triangle).second);
    }
    for (const auto& [parts, faces] : grinding)
        match_weights(character_, cloth_, skin_, parts.second, parts.first, faces);
    pusher_.place_cloth();
}

void Mender::answer(const PoseSet& poses, const ExamPlan& plan, const IsChased& is_chased, int attempt) {
    constexpr int most_rounds = 4;
    if (remedies_.push) pusher_.settle();
    for (int round = 0; round < most_rounds; ++round) {
        Trimmed outfit = pusher_.trimmed();
        const std::vector<Failure> failures = failures_in(outfit, poses, plan, is_chased);
        if (failures.empty()) return;
        // At first many faces come and go, so the gates look again before any cloth moves.
        if (change_masks(outfit, failures) && attempt == 0 && round == 0) continue;
        if (remedies_.weights && round == 1 && (!remedies_.push || attempt % 3 == 2)) {
            change_weights(outfit, failures);
            continue;
        }
        std::set<std::tuple<PartIndex, PartIndex, std::uint32_t>> failing;
        for (const auto& [pose, fault] : failures) {
            for (const std::uint32_t triangle : fault.triangles) failing.emplace(fault.inner, fault.outer, triangle);
        }
        const auto is_failing = [&](const Patch& patch) {
            constexpr float nearly_failing_m2 = 4e-5F;
            return (patch.is_fault() && patch.area_m2 > nearly_failing_m2) ||
                   std::ranges::any_of(patch.cells, [&](const Cell& cell) {
                       return failing.contains({patch.cover->inner, patch.cover->outer, cell.triangle});
                   });
        };
        if (remedies_.push) pusher_.nudge(outfit, poses, is_failing, 4 << round);
    }
}

void Mender::touch_up(const PoseSet& poses, std::vector<std::size_t> suspect, const ExamPlan& plan,
                      const IsChased& is_chased) {
    constexpr int most_attempts = 10;
    constexpr int most_in_vain = 4;
    constexpr std::size_t sampled_frames = 60;
    ExamPlan quick = plan;
    std::erase_if(quick.gates, [](const FrameGate* gate) { return gate->is_raster; });
    ExamPlan raster = plan;
    std::erase_if(raster.gates, [](const FrameGate* gate) { return !gate->is_raster; });
    struct State {
        std::size_t failures;
        Character character;
        std::optional<Masks> masks;
        PointValues moves_mm;
    };
    if (!suspect.empty()) answer(some_of(poses, suspect), plan, is_chased, 1);
    std::optional<State> best;
    int attempts_in_vain = 0;
    for (int attempt = 0;; ++attempt) {
        Trimmed outfit = pusher_.trimmed();
        std::vector<Failure> failures = failures_in(outfit, poses, quick, is_chased);
        std::set<std::size_t> drawn(suspect.begin(), suspect.end());
        const std::size_t step = poses.frame_count / sampled_frames + 1;
        for (std::size_t frame = 5 * static_cast<std::size_t>(attempt) % step; frame < poses.frame_count; frame += step)
            drawn.insert(frame);
        const std::vector frames(drawn.begin(), drawn.end());
        for (Failure& seen : failures_in(outfit, some_of(poses, frames), raster, is_chased))
            failures.push_back({seen.pose == 0 ? 0 : frames[seen.pose - 1] + 1, std::move(seen.fault)});
        if (failures.empty()) return;
        const bool is_best = !best || failures.size() < best->failures;
        if (is_best) best = {failures.size(), character_, masks_, pusher_.moves_mm()};
        attempts_in_vain = is_best ? 0 : attempts_in_vain + 1;
        if (attempt == most_attempts || attempts_in_vain == most_in_vain) break;
        add_suspects(std::move(failures), suspect);
        answer(some_of(poses, suspect), plan, is_chased, attempt);
    }
    character_ = std::move(best->character);
    masks_ = std::move(best->masks);
    pusher_.go_back_to(std::move(best->moves_mm));
}

}  // namespace fitgate::repair
