#include "qa/report/pictures/fault_view.h"

#include <algorithm>
#include <numeric>

#include "qa/geometry/triangle.h"
#include "qa/judge/footprint.h"
#include "qa/raster/camera.h"

namespace fitgate {
namespace {

struct Target {
    Vec3 centre_m;
    Vec3 area_m2;
    float weight;
};

/// Those nearest to the finding's place count most: it is on the bone that the sentence names.
std::vector<Target> targets_among(std::span<const Corners> marks, const Vec3& position_m, float focus_m) {
    constexpr std::size_t most_targets = 200;
    std::vector<Target> targets;
    for (std::size_t i = 0; i < marks.size(); i += marks.size() / most_targets + 1) {
        const Vec3 centre_m = centre_of(marks[i]);
        targets.push_back(
            {centre_m, area_vector(marks[i]), 1 / (1 + (centre_m - position_m).squaredNorm() / (focus_m * focus_m))});
    }
    return targets;
}

/// How much of each target would be seen from one side, if nothing were in the way.
std::vector<float> turned_to(std::span<const Target> targets, const Vec3& toward) {
    std::vector<float> seen(targets.size());
    for (std::size_t i = 0; i < seen.size(); ++i)
        seen[i] = std::max(targets[i].area_m2.dot(toward), 0.0F) * targets[i].weight;
    return seen;
}

void hide_the_blocked(Frame& frame, std::span<const Target> targets, const Vec3& toward, std::span<float> seen) {
    constexpr float lift_m = 5e-4F;
    std::vector<Ray> rays;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        if (seen[i] > 0) rays.push_back({targets[i].centre_m + lift_m * targets[i].area_m2.normalized(), toward});
    }
    const std::vector<bool> clear = frame.blockers().escapes(rays);
    std::size_t ray = 0;
    for (float& share : seen) {
        if (share > 0 && !clear[ray++]) share = 0;
    }
}

std::vector<Corners> faces_around(Frame& frame, const Vec3& position_m) {
    constexpr std::size_t most_faces = 150;
    const Fitting& fitting = frame.fitting();
    std::vector<Corners> faces;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (!fitting.is_drawn(part)) continue;
        for (const Triangle& triangle : fitting.surfaces[part].wall())
            faces.push_back(corners_of(frame.points(part), triangle));
    }
    const auto end = faces.begin() + static_cast<std::ptrdiff_t>(std::min(most_faces, faces.size()));
    std::ranges::partial_sort(faces, end, {},
                              [&](const Corners& face) { return (centre_of(face) - position_m).squaredNorm(); });
    return {faces.begin(), end};
}

}  // namespace

bool is_of_its_kind(const Fitting& fitting, const Fault& fault, const Finding& finding) {
    const auto is_named = [&](PartIndex part, const std::string& name) {
        return part == no_part ? name.empty() : fitting.part(part).name == name;
    };
    return fault.code == finding.code && is_named(fault.inner, finding.inner) && is_named(fault.outer, finding.outer);
}

std::vector<const Fault*> faults_of(const Fitting& fitting, const Reading& reading, const Finding& finding) {
    const Skeleton& skeleton = fitting.character.skeleton;
    const BoneIndex bone = find_bone(skeleton, finding.bone);
    const auto is_there = [&](const Fault& fault) {
        if (!finding.footprint.empty() && fault.inner != no_part && !fault.triangles.empty()) {
            const Surface& surface = fitting.surfaces[fault.inner];
            return std::ranges::all_of(fault.triangles, [&](std::uint32_t triangle) {
                return is_near(finding.footprint,
                               centre_of(corners_of(surface.rest_m, surface.triangles.at(triangle))));
            });
        }
        return fault.bone == bone || bone == no_bone || fault.bone == no_bone || skeleton[bone].parent == fault.bone ||
               skeleton[fault.bone].parent == bone;
    };
    std::vector<const Fault*> own;
    for (const Fault& fault : reading.faults) {
        if (fault.severity >= finding.severity && is_of_its_kind(fitting, fault, finding) && is_there(fault))
            own.push_back(&fault);
    }
    std::ranges::stable_sort(own, std::greater<>(), [&](const Fault* fault) {
        return std::pair(fault->bone == bone, fault->measures[0].value);
    });
    return own;
}

FaultView choose_view(Frame& frame, const Fault* fault, const Vec3& position_m) {
    const bool has_marks = fault != nullptr && !fault->marks.empty();
    const std::vector<Target> targets = targets_among(has_marks ? fault->marks : faces_around(frame, position_m),
                                                      position_m, 0.08F * frame.fitting().tolerances.size);
    FaultView view{view_direction(20, 10), position_m};
    for (const Target& target : targets) view.radius_m = std::max(view.radius_m, (target.centre_m - position_m).norm());
    float best_score = 0;
    std::vector<float> best_seen;
    for (const float elevation_deg : {0.0F, 25.0F, -25.0F, 55.0F, -55.0F, 80.0F, -80.0F}) {
        for (int turn = 0; turn < 24; ++turn) {
            const Vec3 toward = view_direction(15.0F * turn, elevation_deg);
            std::vector<float> seen = turned_to(targets, toward);
            // Level views keep a person recognisable.
            const auto score = [&] {
                return std::accumulate(seen.begin(), seen.end(), 0.0F) * (1 - std::abs(elevation_deg) / 100);
            };
            if (score() <= best_score) continue;
            hide_the_blocked(frame, targets, toward, seen);
            if (score() <= best_score) continue;
            best_score = score();
            best_seen = std::move(seen);
            view.toward = toward;
        }
    }
    view.is_in_sight = best_score > 0 || !has_marks;
    if (!view.is_in_sight) {
        Vec3 facing = Vec3::Zero();
        for (const Target& target : targets) facing += target.weight * target.area_m2;
        if (facing.cross(Vec3::UnitY()).norm() > 0.2F * facing.norm()) view.toward = facing.normalized();
    }
    float least_m = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < best_seen.size() && has_marks; ++i) {
        const float distance_m = (targets[i].centre_m - position_m).norm();
        if (best_seen[i] == 0 || distance_m >= least_m) continue;
        least_m = distance_m;
        view.spot_m = targets[i].centre_m;
    }
    return view;
}

}  // namespace fitgate
