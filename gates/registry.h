#pragma once

#include "gates/gate.h"

namespace fitgate {

struct FrameGate;

/// The gates that examine a character frame by frame, in the order in which they report.
std::span<const FrameGate* const> frame_gates();

/// For `AddedGates`. No run may be under way.
void list_frame_gate(const FrameGate& gate);
void unlist_frame_gate(const FrameGate& gate);

/// The description of every gate, whatever its subject.
std::vector<const GateInfo*> all_gates();

/// The named frame gates in their usual order, or all of them if no name is given.
/// Throws `InputError` for an unknown name; `place` says where the user wrote it.
std::vector<const FrameGate*> select_frame_gates(std::span<const std::string> names, std::string_view place);

/// Checks `GATE.NAME` and the value's range, or throws `InputError`.
Limits::Setting make_limit(std::string_view gate_dot_name, double value, std::string_view place);

/// The same from `GATE.NAME=VALUE`.
Limits::Setting parse_limit(std::string_view text, std::string_view place);

}  // namespace fitgate
