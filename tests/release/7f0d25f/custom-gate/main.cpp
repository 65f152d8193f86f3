// All of fitgate's commands, with a gate that fails cloth for stretching.

#include <algorithm>
#include <cmath>

#include <qa/cli/program.h>

using namespace fitgate;

constexpr std::array<CodeInfo, 1> codes{
    {{"stretch.too-far", "An edge of a garment grows too much longer than at rest."}}};
constexpr std::array<LimitInfo, 1> limits{{{"growth_mm", 150, 0, 1e4, "An edge that grows by more than this fails."}}};

float growth_mm(const PartInPose& part, const Triangle& triangle) {
    float most_m = 0;
    for (int corner = 0; corner < 3; ++corner) {
        const auto length_m = [&](std::span<const Vec3> points) {
            return (points[triangle[corner]] - points[triangle[(corner + 1) % 3]]).norm();
        };
        most_m = std::max(most_m, length_m(part.points_m) - length_m(part.rest_points_m));
    }
    return most_m * mm_per_m;
}

std::vector<CustomFault> find_stretch(const CharacterInPose& posed) {
    std::vector<CustomFault> faults;
    for (std::size_t index = 0; index < posed.parts.size(); ++index) {
        const PartInPose& part = posed.parts[index];
        if (part.part.role != Role::garment) continue;
        const double limit_mm = posed.limit("growth_mm", part.part);
        CustomFault fault{codes[0].code, Severity::fail, index};
        for (std::uint32_t triangle = 0; triangle < part.triangles.size(); ++triangle) {
            const double grown_mm = growth_mm(part, part.triangles[triangle]);
            if (grown_mm > limit_mm) fault.triangles.push_back(triangle);
            fault.value = std::max(fault.value, grown_mm);
        }
        if (!fault.triangles.empty()) faults.push_back(fault);
    }
    return faults;
}

void describe_stretch(Finding& finding) {
    finding.message =
        finding.inner + " stretches by " + std::to_string(std::lround(finding.figures.at("growth_mm"))) + " mm";
    finding.remedy = "Spread its weights over more rings.";
}

int main(int argc, char** argv) {
    const std::array gates{CustomGate{.info = {"stretch", 1, "Finds cloth that stretches too far.", codes, limits},
                                      .figure = "growth_mm",
                                      .measure = find_stretch,
                                      .describe = describe_stretch}};
    return run_program(argc, argv, gates);
}
