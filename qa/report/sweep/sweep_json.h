#pragma once

#include "qa/report/sweep/sweep_record.h"

namespace fitgate {

/// A suite's `results.json` up to the bracket that opens its cases, which follow one to a line.
std::string sweep_json_opening(const SweepRecord& record);

inline constexpr std::string_view sweep_json_closing = "\n]}\n";

/// What the review board shows: the same causes, and the cells of every family. It is safe inside a `<script>`.
std::string board_json(const SweepRecord& record);

}  // namespace fitgate
