#include <algorithm>
#include <map>
#include <numeric>

#include "gates/patch_faults.h"
#include "gates/skin/study.h"

namespace fitgate {
namespace {

void fault_of_stretches(Frame& frame, PartIndex part, const Strain::Faces& faces, Reading& reading) {
    std::map<BoneIndex, std::pair<std::vector<std::uint32_t>, float>> by_bone;
    for (const auto& [triangle, stretch] : faces.stretched) {
        auto& [triangles, most] = by_bone[frame.fitting().main_bone(part, {&triangle, 1})];
        triangles.push_back(triangle);
        most = std::max(most, stretch);
    }
    for (auto& [bone, found] : by_bone)
        reading.faults.push_back(fault_of_faces(frame, skin_code::stretched, part, std::move(found.first),
                                                {{"stretch_ratio", found.second}}));
}

/// Every bent knee and elbow folds some faces over, but inside the crease, where nobody sees them.
void fault_of_flips(Frame& frame, PartIndex part, const Strain::Faces& faces, double limit_mm2, Reading& reading) {
    std::vector<Ray> backs;
    std::vector<double> areas_mm2;
    for (const std::uint32_t triangle : faces.flipped) {
        const Corners corners = corners_of(frame.points(part), frame.fitting().surfaces[part].triangles[triangle]);
        backs.push_back({centre_of(corners), -area_vector(corners).normalized()});
        areas_mm2.push_back(area_of(corners) * mm2_per_m2);
    }
    if (backs.empty() || std::accumulate(areas_mm2.begin(), areas_mm2.end(), 0.0) < limit_mm2) return;
    const std::vector<bool> is_seen = can_be_seen(frame.blockers(), backs);
    std::map<BoneIndex, std::pair<std::vector<std::uint32_t>, double>> by_bone;
    for (std::size_t i = 0; i < backs.size(); ++i) {
        if (!is_seen[i]) continue;
        auto& [triangles, area_mm2] = by_bone[frame.fitting().main_bone(part, {&faces.flipped[i], 1})];
        triangles.push_back(faces.flipped[i]);
        area_mm2 += areas_mm2[i];
    }
    for (auto& [bone, found] : by_bone) {
        if (found.second >= limit_mm2)
            reading.faults.push_back(
                fault_of_faces(frame, skin_code::flipped, part, std::move(found.first), {{"area_mm2", found.second}}));
    }
}

}  // namespace

Fault fault_of_faces(Frame& frame, std::string_view code, PartIndex part, std::vector<std::uint32_t> triangles,
                     std::vector<Measure> measures) {
    Fault fault{code, Severity::fail, part, no_part, frame.fitting().main_bone(part, triangles)};
    for (const std::uint32_t triangle : triangles)
        fault.marks.push_back(corners_of(frame.points(part), frame.fitting().surfaces[part].triangles[triangle]));
    fault.position_m = middle_of_marks(fault.marks);
    fault.measures = std::move(measures);
    fault.triangles = std::move(triangles);
    return fault;
}

void check_strain(Frame& frame, const SkinStudy& study, Reading& reading) {
    BoneTurns turns(study.rest.size());
    for (std::size_t bone = 0; bone < turns.size(); ++bone)
        turns[bone] = frame.posture().world[bone].linear() * study.from_rest[bone];
    float most_stretch = 1;
    float least_girth = 1;
    for (std::size_t i = 0; i < study.strains.size(); ++i) {
        const Strain& strain = study.strains[i];
        const PartIndex part = strain.part();
        const Strain::Faces faces = strain.measure_faces(frame.points(part), turns, study.stretch_limits[i]);
        most_stretch = std::max(most_stretch, faces.most_stretch);
        fault_of_stretches(frame, part, faces, reading);
        if (frame.fitting().is_skin(part)) fault_of_flips(frame, part, faces, study.flipped_mm2, reading);
        for (const Strain::Band& band : strain.bands()) {
            const float girth = band.girth(turns);
            least_girth = std::min(least_girth, girth);
            if (girth >= study.girth_ratio) continue;
            reading.faults.push_back(fault_of_faces(frame, skin_code::collapsed_joint, part, band.triangles,
                                                    {{"girth_lost_ratio", 1 - girth}}));
            reading.faults.back().bone = band.bone;
        }
    }
    reading.metrics = {{"max_stretch_ratio", most_stretch}, {"max_girth_lost_ratio", 1 - least_girth}};
}

}  // namespace fitgate
