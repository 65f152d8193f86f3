#include "gates/added_gate.h"

#include <stdexcept>

#include <fmt/format.h>

namespace fitgate {
namespace {

void require_of_gate(bool holds, const CustomGate& gate, std::string_view duty) {
    if (!holds) throw std::invalid_argument(fmt::format("the added gate \"{}\" must {}", gate.info.name, duty));
}

Fault fault_of_custom(const CustomGate& gate, CustomFault custom, const Fitting& fitting, const CharacterInPose& posed,
                      Marks marks) {
    const auto code = std::find_if(gate.info.codes.begin(), gate.info.codes.end(),
                                   [&](const CodeInfo& known) { return known.code == custom.code; });
    require_of_gate(code != gate.info.codes.end(), gate, "list every code that it raises");
    require_of_gate(std::max(custom.part, custom.outer_part.value_or(0)) < posed.parts.size(), gate,
                    "name parts that exist");
    const PartInPose& part = posed.parts[custom.part];
    require_of_gate(!custom.triangles.empty() &&
                        *std::max_element(custom.triangles.begin(), custom.triangles.end()) < part.triangles.size(),
                    gate, "name triangles of the fault's part");

    const auto inner = static_cast<PartIndex>(custom.part);
    Fault fault{.code = code->code,
                .severity = custom.severity,
                .inner = inner,
                .outer = custom.outer_part ? static_cast<PartIndex>(*custom.outer_part) : no_part,
                .bone = fitting.main_bone(inner, custom.triangles),
                .position_m = centre_of(corners_of(part.points_m, part.triangles[custom.triangles[0]])),
                .measures = {{gate.figure, custom.value}},
                .triangles = std::move(custom.triangles)};
    if (marks == Marks::without) return fault;
    for (const std::uint32_t triangle : fault.triangles)
        fault.marks.push_back(corners_of(part.points_m, part.triangles[triangle]));
    return fault;
}

Reading measure_custom(const CustomGate& gate, const Limits& limits, Frame& frame, Marks marks) {
    const Fitting& fitting = frame.fitting();
    CharacterInPose posed{fitting.character, {}, frame.is_at_rest(), [&](std::string_view name, const Part& part) {
                              return limits.get(gate.info, name, part.name);
                          }};
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const Surface& surface = fitting.surfaces[part];
        posed.parts.push_back({fitting.part(part), surface.triangles, frame.points(part), surface.rest_m});
    }
    Reading reading;
    for (CustomFault& fault : gate.measure(posed))
        reading.faults.push_back(fault_of_custom(gate, std::move(fault), fitting, posed, marks));
    return reading;
}

}  // namespace

FrameGate to_frame_gate(const CustomGate& gate, const GateList& known) {
    const std::string_view name = gate.info.name;
    require_of_gate(
        !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos,
        gate, "have a name of small letters, digits and dashes");
    require_of_gate(std::ranges::count(known.all(), name, &GateInfo::name) == 0, gate,
                    "have a name that no other gate has");
    require_of_gate(gate.measure && gate.describe && !gate.figure.empty(), gate, "set figure, measure and describe");
    for (const CodeInfo& code : gate.info.codes)
        require_of_gate(code.code.starts_with(std::string(name) + "."), gate,
                        "start each code with its name and a dot");

    const auto prepare = [&gate](const GateInput& input) -> PreparedGate {
        const Character& character = input.fitting.character;
        return {gate.reason_to_skip ? gate.reason_to_skip(character) : "",
                {{"triangles", static_cast<double>(triangle_count(character))}},
                [&gate, limits = input.limits](Frame& frame, Marks marks) {
                    return measure_custom(gate, limits, frame, marks);
                }};
    };
    return {gate.info, Poses::all, false, prepare,
            [&gate](Finding& finding, const std::string&) { gate.describe(finding); }};
}

}  // namespace fitgate
