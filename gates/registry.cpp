#include "gates/registry.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "gates/armor.h"
#include "gates/catalogue.h"
#include "gates/chromakey.h"
#include "gates/cull.h"
#include "gates/curve_diff.h"
#include "gates/fit.h"
#include "gates/intake.h"
#include "gates/layer.h"
#include "gates/loop_seam.h"
#include "gates/motion.h"
#include "gates/poke.h"
#include "gates/pose.h"
#include "gates/prop.h"
#include "gates/retrofit.h"
#include "gates/seam.h"
#include "gates/skin.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {

namespace {

std::vector<const FrameGate*>& listed_frame_gates() {
    static std::vector gates{&poke_gate, &chromakey_gate, &fit_gate,   &layer_gate, &cull_gate, &pose_gate,
                             &seam_gate, &retrofit_gate,  &armor_gate, &skin_gate,  &prop_gate};
    return gates;
}

}  // namespace

std::span<const FrameGate* const> frame_gates() {
    return listed_frame_gates();
}

void list_frame_gate(const FrameGate& gate) {
    listed_frame_gates().push_back(&gate);
}

void unlist_frame_gate(const FrameGate& gate) {
    std::erase(listed_frame_gates(), &gate);
}

std::vector<const GateInfo*> all_gates() {
    std::vector<const GateInfo*> gates;
    for (const FrameGate* gate : frame_gates()) gates.push_back(&gate->info);
    gates.push_back(&catalogue_gate);
    gates.insert(gates.end(), {&intake_gate, &motion_gate, &loop_seam_gate, &curve_diff_gate});
    return gates;
}

std::vector<const FrameGate*> select_frame_gates(std::span<const std::string> names, std::string_view place) {
    std::vector<std::string> known;
    std::vector<const FrameGate*> selected;
    for (const FrameGate* gate : frame_gates()) {
        known.emplace_back(gate->info.name);
        if (names.empty() || std::find(names.begin(), names.end(), gate->info.name) != names.end())
            selected.push_back(gate);
    }
    for (const std::string& name : names) {
        if (std::find(known.begin(), known.end(), name) != known.end()) continue;
        throw InputError(fmt::format("{}: there is no gate \"{}\" for characters (nearest: \"{}\").\nChoose from: {}.",
                                     place, name, nearest_name(name, known), join(known)));
    }
    return selected;
}

Limits::Setting make_limit(std::string_view gate_dot_name, double value, std::string_view place) {
    std::vector<std::string> known;
    for (const GateInfo* gate : all_gates()) {
        for (const LimitInfo& limit : gate->limits) {
            known.push_back(fmt::format("{}.{}", gate->name, limit.name));
            if (known.back() != gate_dot_name) continue;
            if (value >= limit.lowest && value <= limit.highest)
                return {std::string(gate->name), std::string(limit.name), value};
            throw InputError(fmt::format("{}: {} cannot be {}.\nGive a value from {} to {}.", place, gate_dot_name,
                                         value, limit.lowest, limit.highest));
        }
    }
    throw InputError(fmt::format("{}: there is no limit \"{}\" (nearest: \"{}\").\nThe limits are: {}.", place,
                                 gate_dot_name, nearest_name(gate_dot_name, known), join(known)));
}

Limits::Setting parse_limit(std::string_view text, std::string_view place) {
    const std::size_t equals = text.find('=');
    const std::string number(equals == std::string_view::npos ? "" : text.substr(equals + 1));
    char* end = nullptr;
    const double value = std::strtod(number.c_str(), &end);
    if (number.empty() || *end != '\0') {
        throw InputError(
            fmt::format("{}: cannot read \"{}\".\nWrite GATE.NAME=NUMBER, such as poke.depth_mm=2.5.", place, text));
    }
    return make_limit(text.substr(0, equals), value, place);
}

}  // namespace fitgate
