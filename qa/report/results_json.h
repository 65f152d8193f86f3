#pragma once

#include "qa/io/json.h"
#include "qa/report/run_record.h"

namespace fitgate {

/// See `schemas/results.schema.json`.
inline constexpr int results_schema = 1;

/// `comparisons` is empty, or has one for each finding.
Json case_to_json(const CaseResult& result, std::span<const Comparison> comparisons = {}, std::string_view family = {});

/// `results.json` up to the bracket that opens its cases, which follow one to a line. It holds no times, dates or
/// absolute paths, so the same inputs give the same bytes.
std::string results_opening(const RunRecord& record);
inline constexpr std::string_view results_closing = "\n]}\n";

/// What the results and the board both say of the run: its heading, errors, trends and drifts.
Json run_to_json(const RunRecord& record);

Json example_to_json(const Example& example);

}  // namespace fitgate
