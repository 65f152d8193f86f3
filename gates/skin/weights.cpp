#include <algorithm>
#include <map>

#include "gates/character_gates.h"
#include "gates/skin/study.h"
#include "qa/analysis/deformation/stray_weights.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

template <class IsMarked>
std::vector<std::uint32_t> triangles_at(const Surface& surface, IsMarked is_marked_point) {
    std::vector<std::uint32_t> triangles;
    for (std::uint32_t triangle = 0; triangle < surface.triangles.size(); ++triangle) {
        if (std::ranges::any_of(surface.triangles[triangle], is_marked_point)) triangles.push_back(triangle);
    }
    return triangles;
}

void check_weight_sums(Frame& frame, PartIndex index, double sum_error, Reading& reading) {
    const Part& part = frame.fitting().part(index);
    if (part.file_weight_sums.empty()) return;
    const Surface& surface = frame.fitting().surfaces[index];
    const std::vector<float> sums = weight_sums_of(part);
    for (const std::string_view code : {skin_code::unweighted, skin_code::unnormalised}) {
        const auto is_wrong = [&](std::uint32_t vertex) {
            return code == skin_code::unweighted ? sums[vertex] == 0
                                                 : sums[vertex] > 0 && std::abs(sums[vertex] - 1) > sum_error;
        };
        double count = 0;
        double worst = 1;
        for (std::uint32_t vertex = 0; vertex < sums.size(); ++vertex) {
            if (!is_wrong(vertex)) continue;
            ++count;
            if (std::abs(sums[vertex] - 1) > std::abs(worst - 1)) worst = sums[vertex];
        }
        std::vector<std::uint32_t> triangles;
        for (std::uint32_t triangle = 0; triangle < surface.faces.size(); ++triangle) {
            if (std::ranges::any_of(part.mesh.triangles[surface.faces[triangle]], is_wrong))
                triangles.push_back(triangle);
        }
        if (triangles.empty()) continue;
        Fault fault =
            fault_of_faces(frame, code, index, std::move(triangles), {{"vertices", count}, {"weight_sum", worst}});
        if (code == skin_code::unnormalised && to_lower(part.file).ends_with(".fbx")) fault.severity = Severity::info;
        reading.faults.push_back(std::move(fault));
    }
}

}  // namespace

void check_weights(Frame& frame, const SkinStudy& study, Reading& reading) {
    const Fitting& fitting = frame.fitting();
    const std::vector<BoneSegment> bones = bone_segments(fitting.character.skeleton, study.rest);
    for (const PartIndex part : study.parts) {
        const auto limit = [&](std::string_view name) {
            return static_cast<float>(study.limits.get(skin_gate.info, name, fitting.part(part).name));
        };
        check_weight_sums(frame, part, limit("sum_error"), reading);
        std::map<BoneIndex, std::vector<StrayWeight>> by_bone;
        for (const StrayWeight& stray :
             find_stray_weights(fitting, part, bones, limit("far_weight"), study.size * limit("far_mm") / mm_per_m))
            by_bone[stray.bone].push_back(stray);
        for (const auto& [bone, strays] : by_bone) {
            const StrayWeight& worst = *std::ranges::max_element(strays, {}, &StrayWeight::distance_m);
            const auto is_stray = [&, &sorted = strays](std::uint32_t point) {
                return std::ranges::binary_search(sorted, point, {}, &StrayWeight::point);
            };
            std::vector<std::uint32_t> triangles = triangles_at(fitting.surfaces[part], is_stray);
            if (triangles.empty()) continue;
            Fault fault = fault_of_faces(frame, skin_code::far_weight, part, std::move(triangles),
                                         {{"distance_mm", worst.distance_m * mm_per_m},
                                          {"weight", worst.weight},
                                          {"vertices", static_cast<double>(strays.size())}});
            fault.bone = bone;
            fault.position_m = fitting.surfaces[part].rest_m[worst.point];
            fault.triangles.clear();  // Two far bones on one patch are two faults.
            reading.faults.push_back(std::move(fault));
        }
        if (fitting.policies[part].traits.has_automatic_weights) {
            reading.faults.push_back({skin_code::automatic_weights,
                                      Severity::info,
                                      part,
                                      no_part,
                                      no_bone,
                                      fitting.surfaces[part].rest_tree.bounds().center(),
                                      {{"vertices", static_cast<double>(fitting.surfaces[part].vertices.size())}}});
        }
    }
}

}  // namespace fitgate
