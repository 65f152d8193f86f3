#include "gates/added_gates.h"

#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "gates/registry.h"

namespace fitgate {
namespace {

void require_of_gate(bool holds, const CustomGate& gate, std::string_view duty) {
    if (!holds) throw std::invalid_argument(fmt::format("the added gate \"{}\" must {}", gate.info.name, duty));
}

Sighting sight_custom_fault(const CustomGate& gate, CustomFault fault, const Fitting& fitting,
                            const CharacterInPose& posed, Marks marks) {
    const auto code = std::find_if(gate.info.codes.begin(), gate.info.codes.end(),
                                   [&](const CodeInfo& known) { return known.code == fault.code; });
    require_of_gate(code != gate.info.codes.end(), gate, "list every code that it raises");
    require_of_gate(std::max(fault.part, fault.outer_part.value_or(0)) < posed.parts.size(), gate,
                    "name parts that exist");
    const PartInPose& part = posed.parts[fault.part];
    require_of_gate(!fault.triangles.empty() &&
                        *std::max_element(fault.triangles.begin(), fault.triangles.end()) < part.triangles.size(),
                    gate, "name triangles of the fault's part");

    const auto inner = static_cast<PartIndex>(fault.part);
    Sighting sighting{.code = code->code,
                      .severity = fault.severity,
                      .inner = inner,
                      .outer = fault.outer_part ? static_cast<PartIndex>(*fault.outer_part) : no_part,
                      .bone = fitting.main_bone(inner, fault.triangles),
                      .position_m = centre_of(corners_of(part.points_m, part.triangles[fault.triangles[0]])),
                      .measures = {{gate.figure, fault.value}},
                      .triangles = std::move(fault.triangles)};
    if (marks == Marks::without) return sighting;
    for (const std::uint32_t triangle : sighting.triangles)
        sighting.marks.push_back(corners_of(part.points_m, part.triangles[triangle]));
    return sighting;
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
        reading.sightings.push_back(sight_custom_fault(gate, std::move(fault), fitting, posed, marks));
    return reading;
}

FrameGate to_frame_gate(const CustomGate& gate) {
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

}  // namespace

AddedGates::AddedGates(std::span<const CustomGate> gates) {
    std::set<std::string_view> names;
    for (const GateInfo* known : all_gates()) names.insert(known->name);
    for (const CustomGate& gate : gates) {
        const std::string_view name = gate.info.name;
        require_of_gate(
            !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos,
            gate, "have a name of small letters, digits and dashes");
        require_of_gate(names.insert(name).second, gate, "have a name that no other gate has");
        require_of_gate(gate.measure && gate.describe && !gate.figure.empty(), gate,
                        "set figure, measure and describe");
        for (const CodeInfo& code : gate.info.codes)
            require_of_gate(code.code.starts_with(std::string(name) + "."), gate,
                            "start each code with its name and a dot");
        gates_.push_back(to_frame_gate(gate));
    }
    for (const FrameGate& gate : gates_) list_frame_gate(gate);
}

AddedGates::~AddedGates() {
    for (const FrameGate& gate : gates_) unlist_frame_gate(gate);
}

}  // namespace fitgate
