#pragma once

#include "qa/armor/report/knob_range.h"

namespace fitgate {

inline constexpr int slot_manifest_schema = 1;
inline constexpr int armor_figures_schema = 1;
inline constexpr int knob_range_schema = 1;

/// Each slot's socket, relative to its bone, with its size and sections.
std::string slot_manifest_json(const Character& body, std::span<const armor::Slot> slots);

/// How each piece sits, and the whole suit. `faults` is given if the gates were run.
std::string armor_figures_json(std::span<const armor::Placement> placements, std::span<const armor::FitFigures> figures,
                               std::optional<std::size_t> faults);

std::string knob_range_json(const KnobRange& range);

}  // namespace fitgate
