#include "qa/exam/fault_faces.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "qa/io/json.h"
#include "qa/judge/finding_groups.h"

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
    for (const Fault& fault : reading.faults) {
        if (inner == no_part || fault.code != finding.code || fault.severity != finding.severity ||
            fault.inner != inner || fault.outer != outer ||
            (fault.bone == no_bone ? "" : skeleton[fault.bone].name) != finding.bone)
            continue;
        const std::vector<std::uint32_t>& faces = fitting.surfaces[inner].faces;
        for (const std::uint32_t triangle : fault.triangles) {
            if (triangle < faces.size()) found.faces.insert(faces[triangle]);
        }
    }
    if (found.part == no_part || !found.faces.empty()) return found;
    const Posture posture = posture_at(skeleton, playback, time_s);
    return {found.part, {face_nearest_to(fitting.part(found.part).mesh, posture, finding.position_m)}};
}

Json faces_fields(const Character& character, const FaultFaces& found) {
    Json json{{"part", ""}, {"faces", Json::array()}, {"rest_centres_m", Json::array()}};
    if (found.part == no_part) return json;
    const Part& part = character.parts[found.part];
    const std::vector<Vec3> rest_m = skin_mesh(part.mesh, rest_posture(character.skeleton));
    std::map<std::uint32_t, Vec3> centres_m;
    for (const std::uint32_t face : found.faces) {
        centres_m.emplace(part.mesh.source_faces.empty() ? face : part.mesh.source_faces[face],
                          centre_of(corners_of(rest_m, part.mesh.triangles[face])));
    }
    json["part"] = part.name;
    for (const auto& [face, centre_m] : centres_m) {
        json["faces"].push_back(face);
        json["rest_centres_m"].push_back(
            {rounded_to(centre_m.x(), 5), rounded_to(centre_m.y(), 5), rounded_to(centre_m.z(), 5)});
    }
    return json;
}

}  // namespace

std::string fault_faces_json(const DressedSubject& subject, const ExamPlan& plan, std::span<const CaseResult> cases) {
    const Exam exam(dress(subject.outfit), plan);
    Json faults = Json::array();
    for (const std::vector<FindingRef>& group : group_findings(cases)) {
        const CaseResult& result = cases[group[0].case_index];
        const Finding& finding = finding_at(cases, group[0]);
        const auto playback = std::find_if(subject.playlist.begin(), subject.playlist.end(),
                                           [&](const Playback& known) { return known.clip.name == result.clip; });
        const Exam& level = exam.level_of(finding);
        faults.push_back({{"case", result.id()},
                          {"clip", result.clip},
                          {"code", finding.code},
                          {"severity", to_string(finding.severity)},
                          {"message", finding.message},
                          {"remedy", finding.remedy},
                          {"time_s", rounded_to(finding.time_s, 4)}});
        faults.back().update(
            faces_fields(level.fitting().character, faces_of_fault(level, *playback, result.gate, finding)));
    }
    return to_line({{"schema", faces_schema}, {"faults", faults}}) + "\n";
}

}  // namespace fitgate
