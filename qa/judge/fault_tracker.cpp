#include "qa/judge/fault_tracker.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "qa/judge/footprint.h"

namespace fitgate {
namespace {

constexpr std::uint32_t untracked = no_triangle;

/// A held pose repeats its figures but for float noise; the first such frame is then the worst on every machine.
bool is_clearly_worse(const Fault& a, const Fault& b) {
    constexpr double noise = 1e-3;
    return a.measures[0].value > b.measures[0].value * (1 + noise);
}

}  // namespace

void FaultTracker::TrackedFault::absorb(TrackedFault other) {
    first_frame = std::min(first_frame, other.first_frame);
    last_frame = std::max(last_frame, other.last_frame);
    is_on_a_frame |= other.is_on_a_frame;
    peak_area_mm2 = std::max(peak_area_mm2, other.peak_area_mm2);
    summed_area_mm2 += other.summed_area_mm2;
    triangles.insert(triangles.end(), other.triangles.begin(), other.triangles.end());
    if (!is_clearly_worse(other.worst, worst)) return;
    worst = std::move(other.worst);
    frame = other.frame;
    time_s = other.time_s;
    past_frame_s = other.past_frame_s;
}

void FaultTracker::add(int frame, float time_s, Reading reading, float past_frame_s) {
    const bool is_between = past_frame_s > 0;
    ++(is_between ? between_count_ : frame_count_);
    for (const Measure& metric : reading.metrics) {
        double& greatest = metrics_.try_emplace(std::string(metric.name), metric.value).first->second;
        if (metric.value > greatest || std::isnan(metric.value)) greatest = metric.value;
    }
    for (Fault& fault : reading.faults) {
        Group& group = groups_[{fault.inner, fault.outer, fault.severity, fault.code}];
        const std::vector<std::uint32_t> triangles = std::move(fault.triangles);
        fault.marks = std::vector<Corners>();
        TrackedFault fresh{std::move(fault), frame,      time_s, frame, is_between ? frame + 1 : frame,
                           past_frame_s,     !is_between};
        for (const Measure& measure : fresh.worst.measures) {
            if (measure.name == "area_mm2") fresh.peak_area_mm2 = fresh.summed_area_mm2 = measure.value;
        }
        std::uint32_t tracked = untracked;
        for (const std::uint32_t triangle : triangles) {
            if (triangle >= group.fault_of_triangle.size()) group.fault_of_triangle.resize(triangle + 1, untracked);
            if (group.fault_of_triangle[triangle] == untracked) continue;
            const std::uint32_t met = group.joined.find(group.fault_of_triangle[triangle]);
            if (tracked != untracked && met != tracked) {
                group.joined.unite(met, tracked);
                group.tracked_faults[std::min(met, tracked)].absorb(
                    std::move(group.tracked_faults[std::max(met, tracked)]));
            }
            tracked = std::min(met, tracked);
        }
        if (tracked == untracked) {
            tracked = group.joined.add();
            group.tracked_faults.push_back(std::move(fresh));
        } else {
            group.tracked_faults[tracked].absorb(std::move(fresh));
        }
        for (const std::uint32_t triangle : triangles) group.fault_of_triangle[triangle] = tracked;
    }
}

/// A patch grows from a warning into a failure and back, so a tracked that touches a graver one is part of that.
/// What is left is merged by identity.
std::vector<FaultTracker::TrackedFault> FaultTracker::distinct_faults() {
    std::map<std::tuple<std::string_view, PartIndex, PartIndex, BoneIndex>, TrackedFault> by_identity;
    for (auto entry = groups_.rbegin(); entry != groups_.rend(); ++entry) {
        const auto [inner, outer, severity, code] = entry->first;
        Group& group = entry->second;
        std::vector<bool> is_outshone(group.tracked_faults.size(), false);
        for (const auto& [other_key, other] : groups_) {
            if (std::get<0>(other_key) != inner || std::get<1>(other_key) != outer ||
                std::get<2>(other_key) <= severity)
                continue;
            for (std::size_t i = 0; i < std::min(group.fault_of_triangle.size(), other.fault_of_triangle.size()); ++i) {
                if (group.fault_of_triangle[i] == untracked || other.fault_of_triangle[i] == untracked) continue;
                is_outshone[group.joined.find(group.fault_of_triangle[i])] = true;
            }
        }
        for (std::uint32_t i = 0; i < group.fault_of_triangle.size() && severity == Severity::fail; ++i) {
            if (group.fault_of_triangle[i] != untracked)
                group.tracked_faults[group.joined.find(group.fault_of_triangle[i])].triangles.push_back(i);
        }
        for (std::uint32_t i = 0; i < group.tracked_faults.size(); ++i) {
            if (group.joined.find(i) != i || is_outshone[i]) continue;
            const TrackedFault& tracked = group.tracked_faults[i];
            const auto [known, is_new] = by_identity.try_emplace({code, inner, outer, tracked.worst.bone}, tracked);
            if (is_new || known->second.worst.severity != severity) continue;
            known->second.absorb(tracked);
            ++known->second.places;
        }
    }
    std::vector<TrackedFault> tracked_faults;
    tracked_faults.reserve(by_identity.size());
    for (auto& [identity, tracked] : by_identity) tracked_faults.push_back(std::move(tracked));
    std::stable_sort(tracked_faults.begin(), tracked_faults.end(), [](const TrackedFault& a, const TrackedFault& b) {
        return std::pair(a.worst.severity, a.worst.measures[0].value) >
               std::pair(b.worst.severity, b.worst.measures[0].value);
    });
    return tracked_faults;
}

void FaultTracker::add_footprint(const TrackedFault& tracked, Finding& finding) const {
    if (tracked.worst.inner == no_part || tracked.triangles.empty() || !(tracked.peak_area_mm2 > 0)) return;
    const Surface& surface = fitting_.surfaces[tracked.worst.inner];
    std::vector<Corners> faces;
    faces.reserve(tracked.triangles.size());
    for (const std::uint32_t triangle : tracked.triangles)
        faces.push_back(corners_of(surface.rest_m, surface.triangles.at(triangle)));
    finding.footprint = footprint_of(faces, fitting_.tolerances.size);
    finding.figures.emplace(peak_area_figure, tracked.peak_area_mm2);
    finding.figures.emplace(mean_area_figure, tracked.summed_area_mm2 / (frame_count_ + between_count_));
}

Finding FaultTracker::to_finding(const TrackedFault& tracked, bool is_rest) const {
    const auto part_name = [&](PartIndex part) { return part == no_part ? "" : fitting_.part(part).name; };
    const auto bone_name = [&](BoneIndex bone) {
        return bone == no_bone ? "" : fitting_.character.skeleton[bone].name;
    };
    const Fault& worst = tracked.worst;
    Finding finding{std::string(worst.code),
                    worst.severity,
                    {},
                    {},
                    part_name(worst.inner),
                    part_name(worst.outer),
                    bone_name(worst.bone),
                    tracked.first_frame,
                    tracked.last_frame,
                    tracked.frame,
                    tracked.time_s,
                    worst.position_m};
    for (const Measure& measure : worst.measures) finding.figures.emplace(measure.name, measure.value);
    finding.figures.emplace("places", tracked.places);
    if (tracked.past_frame_s > 0) finding.figures.emplace(past_frame_figure, 1000.0 * tracked.past_frame_s);
    add_footprint(tracked, finding);
    finding.blamed_bone = bone_name(worst.blamed_bone);

    gate_.describe(finding, finding.blamed_bone);
    if (!finding.bone.empty()) finding.message += " at " + finding.bone;
    if (tracked.places > 1) finding.message += fmt::format(" (the worst of {} places)", tracked.places);
    if (is_rest) {
        finding.message += ", at rest.";
    } else if (!tracked.is_on_a_frame) {
        finding.message +=
            fmt::format(", between frames {} and {}, but on no frame.", tracked.first_frame, tracked.last_frame);
    } else if (tracked.first_frame == tracked.last_frame) {
        finding.message += fmt::format(", frame {}.", tracked.first_frame);
    } else {
        finding.message += fmt::format(", frames {}-{}.", tracked.first_frame, tracked.last_frame);
    }
    if (worst.blamed_bone != no_bone)
        finding.message += fmt::format(" Their weights disagree most on {}.", bone_name(worst.blamed_bone));
    return finding;
}

void FaultTracker::finish(CaseResult& result) {
    result.metrics.insert(metrics_.begin(), metrics_.end());
    result.metrics["frames"] = frame_count_;
    if (between_count_ > 0) result.metrics["looks_between_frames"] = between_count_;
    for (const TrackedFault& tracked : distinct_faults())
        result.findings.push_back(to_finding(tracked, result.clip == rest_clip_name));
}

}  // namespace fitgate
