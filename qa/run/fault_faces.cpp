#include "qa/run/fault_faces.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "qa/judge/causes.h"
#include "qa/model/names.h"
#include "qa/report/case_line.h"

namespace fitgate {
namespace {

struct FaultFaces {
    PartIndex part = no_part;
    std::set<std::uint32_t> faces;  ///< Of the part's mesh.
};

std::uint32_t face_nearest_to(const Mesh& mesh, const Posture& posture, const Vec3& point_m) {
    const std::vector<Vec3> points = skin_mesh(mesh, posture);
    const auto distance = [&](const Triangle& face) {
        return (centre_of(corners_of(points, face)) - point_m).squaredNorm();
    };
    const auto is_nearer = [&](const Triangle& a, const Triangle& b) { return distance(a) < distance(b); };
    return static_cast<std::uint32_t>(std::min_element(mesh.triangles.begin(), mesh.triangles.end(), is_nearer) -
                                      mesh.triangles.begin());
}

/// The faces of the inner part; a fault that has none gets the one face that is nearest to it.
FaultFaces faces_of_fault(const Exam& exam, const Playback& playback, std::string_view gate, const Finding& finding) {
    const Fitting& fitting = exam.fitting();
    const auto part_named = [&](const std::string& name) {
        for (PartIndex part = 0; part < fitting.part_count(); ++part) {
            if (fitting.part(part).name == name) return part;
        }
        return no_part;
    };
    const PartIndex inner = part_named(finding.inner);
    const PartIndex outer = part_named(finding.outer);
    const Skeleton& skeleton = fitting.character.skeleton;
    FaultFaces found{inner == no_part ? outer : inner};
    const float time_s = worst_time_s(playback, finding);
    const Reading reading = exam.read_at(playback, gate, time_s, Marks::without);
    for (const Sighting& sighting : reading.sightings) {
        if (inner == no_part || sighting.code != finding.code || sighting.severity != finding.severity ||
            sighting.inner != inner || sighting.outer != outer ||
            (sighting.bone == no_bone ? "" : skeleton[sighting.bone].name) != finding.bone)
            continue;
        const std::vector<std::uint32_t>& faces = fitting.surfaces[inner].faces;
        for (const std::uint32_t triangle : sighting.triangles) {
            if (triangle < faces.size()) found.faces.insert(faces[triangle]);
        }
    }
    if (found.part == no_part || !found.faces.empty()) return found;
    const Posture posture = sample_posture(skeleton, playback.clip, time_s);
    return {found.part, {face_nearest_to(fitting.part(found.part).mesh, posture, finding.position_m)}};
}

std::string faces_fields(const Character& character, const FaultFaces& found) {
    if (found.part == no_part) return R"("part": "", "faces": [], "rest_centres_m": [])";
    const Part& part = character.parts[found.part];
    const std::vector<Vec3> rest_m = skin_mesh(part.mesh, rest_posture(character.skeleton));
    std::map<std::uint32_t, Vec3> centres_m;
    for (const std::uint32_t face : found.faces) {
        centres_m.emplace(part.mesh.source_faces.empty() ? face : part.mesh.source_faces[face],
                          centre_of(corners_of(rest_m, part.mesh.triangles[face])));
    }
    std::vector<std::string> numbers;
    std::vector<std::string> points;
    for (const auto& [face, centre_m] : centres_m) {
        numbers.push_back(std::to_string(face));
        points.push_back(fmt::format("[{:.5f},{:.5f},{:.5f}]", centre_m.x(), centre_m.y(), centre_m.z()));
    }
    return fmt::format(R"("part": {}, "faces": [{}], "rest_centres_m": [{}])", json_string(part.name),
                       join(numbers, ","), join(points, ","));
}

}  // namespace

std::string fault_faces_json(const DressedSubject& subject, const ExamPlan& plan, std::span<const CaseResult> cases) {
    const Exam exam(dress(subject.outfit), plan);
    std::vector<std::string> faults;
    for (const Cause& cause : group_by_cause(cases)) {
        const CaseResult& result = cases[cause.findings[0].case_index];
        const Finding& finding = finding_at(cases, cause.findings[0]);
        const auto playback = std::find_if(subject.playlist.begin(), subject.playlist.end(),
                                           [&](const Playback& known) { return known.clip.name == result.clip; });
        const Exam& level = exam.level_of(finding);
        faults.push_back(fmt::format(
            R"({{"case": {}, "clip": {}, "code": {}, "severity": "{}", "message": {}, "remedy": {}, "time_s": {:.4f}, {}}})",
            json_string(result.id()), json_string(result.clip), json_string(finding.code), to_string(finding.severity),
            json_string(finding.message), json_string(finding.remedy), finding.time_s,
            faces_fields(level.fitting().character, faces_of_fault(level, *playback, result.gate, finding))));
    }
    return fmt::format("{{\"schema\": {}, \"faults\": [\n{}\n]}}\n", faces_schema, join(faults, ",\n"));
}

}  // namespace fitgate
