#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

/// The gates that a program has, in the order in which they report. In each method, `place` says where the user wrote
/// the text, for the `InputError` that refuses it.
struct GateList {
    std::vector<const FrameGate*> frame_gates;
    std::vector<const GateInfo*> other_gates;  ///< Their subject is no character in a pose.

    std::vector<const GateInfo*> all() const;
    /// The named frame gates, or all of them if no name is given.
    std::vector<const FrameGate*> select(std::span<const std::string> names, std::string_view place) const;
    /// Checks `GATE.NAME` and the value's range.
    Limits::Setting make_limit(std::string_view gate_dot_name, double value, std::string_view place) const;
    /// The same from `GATE.NAME=VALUE`.
    Limits::Setting parse_limit(std::string_view text, std::string_view place) const;
};

/// Every limit of these gates, as `gate.name`.
Figures limits_in_force(const std::vector<const GateInfo*>& gates, const Limits& limits);

}  // namespace fitgate
