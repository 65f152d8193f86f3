#pragma once

#include <span>

#include "qa/judge/standing.h"

namespace fitgate {

/// Appends a case of `results.json` as JSON on one line. A sweep has hundreds of thousands, so no tree is built.
/// `comparisons` is empty, or has one for each finding. `family` may be empty.
void append_case_line(std::string& text, const CaseResult& result, std::span<const Comparison> comparisons = {},
                      std::string_view family = {});

/// The text in quotes, as JSON.
std::string json_string(std::string_view value);

}  // namespace fitgate
