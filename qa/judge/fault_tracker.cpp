#include "qa/judge/fault_tracker.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace fitgate {
namespace {

constexpr std::uint32_t no_trail = no_triangle;

/// A held pose repeats its figures but for float noise; the first such frame is then the worst on every machine.
bool is_clearly_worse(const Sighting& a, const Sighting& b) {
    constexpr double noise = 1e-3;
    return a.measures[0].value > b.measures[0].value * (1 + noise);
}

}  // namespace

void FaultTracker::Trail::absorb(Trail other) {
    first_frame = std::min(first_frame, other.first_frame);
    last_frame = std::max(last_frame, other.last_frame);
    is_on_a_frame |= other.is_on_a_frame;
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
    for (Sighting& sighting : reading.sightings) {
        Group& group = groups_[{sighting.inner, sighting.outer, sighting.severity, sighting.code}];
        const std::vector<std::uint32_t> triangles = std::move(sighting.triangles);
        sighting.marks = std::vector<Corners>();
        Trail fresh{std::move(sighting), frame,      time_s, frame, is_between ? frame + 1 : frame,
                    past_frame_s,        !is_between};
        std::uint32_t trail = no_trail;
        for (const std::uint32_t triangle : triangles) {
            if (triangle >= group.trail_of_triangle.size()) group.trail_of_triangle.resize(triangle + 1, no_trail);
            if (group.trail_of_triangle[triangle] == no_trail) continue;
            const std::uint32_t met = group.joined.find(group.trail_of_triangle[triangle]);
            if (trail != no_trail && met != trail) {
                group.joined.unite(met, trail);
                group.trails[std::min(met, trail)].absorb(std::move(group.trails[std::max(met, trail)]));
            }
            trail = std::min(met, trail);
        }
        if (trail == no_trail) {
            trail = group.joined.add();
            group.trails.push_back(std::move(fresh));
        } else {
            group.trails[trail].absorb(std::move(fresh));
        }
        for (const std::uint32_t triangle : triangles) group.trail_of_triangle[triangle] = trail;
    }
}

/// A patch grows from a warning into a failure and back, so a trail that touches a graver one is part of that.
/// What is left is merged by identity.
std::vector<FaultTracker::Trail> FaultTracker::distinct_trails() {
    std::map<std::tuple<std::string_view, PartIndex, PartIndex, BoneIndex>, Trail> by_identity;
    for (auto entry = groups_.rbegin(); entry != groups_.rend(); ++entry) {
        const auto [inner, outer, severity, code] = entry->first;
        Group& group = entry->second;
        std::vector<bool> is_outshone(group.trails.size(), false);
        for (const auto& [other_key, other] : groups_) {
            if (std::get<0>(other_key) != inner || std::get<1>(other_key) != outer ||
                std::get<2>(other_key) <= severity)
                continue;
            for (std::size_t i = 0; i < std::min(group.trail_of_triangle.size(), other.trail_of_triangle.size()); ++i) {
                if (group.trail_of_triangle[i] == no_trail || other.trail_of_triangle[i] == no_trail) continue;
                is_outshone[group.joined.find(group.trail_of_triangle[i])] = true;
            }
        }
        for (std::uint32_t i = 0; i < group.trails.size(); ++i) {
            if (group.joined.find(i) != i || is_outshone[i]) continue;
            const Trail& trail = group.trails[i];
            const auto [known, is_new] = by_identity.try_emplace({code, inner, outer, trail.worst.bone}, trail);
            if (is_new || known->second.worst.severity != severity) continue;
            known->second.absorb(trail);
            ++known->second.places;
        }
    }
    std::vector<Trail> trails;
    trails.reserve(by_identity.size());
    for (auto& [identity, trail] : by_identity) trails.push_back(std::move(trail));
    std::stable_sort(trails.begin(), trails.end(), [](const Trail& a, const Trail& b) {
        return std::pair(a.worst.severity, a.worst.measures[0].value) >
               std::pair(b.worst.severity, b.worst.measures[0].value);
    });
    return trails;
}

Finding FaultTracker::to_finding(const Trail& trail, bool is_rest) const {
    const auto part_name = [&](PartIndex part) { return part == no_part ? "" : fitting_.part(part).name; };
    const auto bone_name = [&](BoneIndex bone) {
        return bone == no_bone ? "" : fitting_.character.skeleton[bone].name;
    };
    const Sighting& worst = trail.worst;
    Finding finding{std::string(worst.code),
                    worst.severity,
                    {},
                    {},
                    part_name(worst.inner),
                    part_name(worst.outer),
                    bone_name(worst.bone),
                    trail.first_frame,
                    trail.last_frame,
                    trail.frame,
                    trail.time_s,
                    worst.position_m};
    for (const Measure& measure : worst.measures) finding.figures.emplace(measure.name, measure.value);
    finding.figures.emplace("places", trail.places);
    if (trail.past_frame_s > 0) finding.figures.emplace(past_frame_figure, 1000.0 * trail.past_frame_s);

    gate_.describe(finding, bone_name(worst.blamed_bone));
    if (!finding.bone.empty()) finding.message += " at " + finding.bone;
    if (trail.places > 1) finding.message += fmt::format(" (the worst of {} places)", trail.places);
    if (is_rest) {
        finding.message += ", at rest.";
    } else if (!trail.is_on_a_frame) {
        finding.message +=
            fmt::format(", between frames {} and {}, but on no frame.", trail.first_frame, trail.last_frame);
    } else if (trail.first_frame == trail.last_frame) {
        finding.message += fmt::format(", frame {}.", trail.first_frame);
    } else {
        finding.message += fmt::format(", frames {}-{}.", trail.first_frame, trail.last_frame);
    }
    if (worst.blamed_bone != no_bone)
        finding.message += fmt::format(" Their weights disagree most on {}.", bone_name(worst.blamed_bone));
    return finding;
}

void FaultTracker::finish(CaseResult& result) {
    result.metrics.insert(metrics_.begin(), metrics_.end());
    result.metrics["frames"] = frame_count_;
    if (between_count_ > 0) result.metrics["looks_between_frames"] = between_count_;
    for (const Trail& trail : distinct_trails())
        result.findings.push_back(to_finding(trail, result.clip == rest_clip_name));
}

}  // namespace fitgate
