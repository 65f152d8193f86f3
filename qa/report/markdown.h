#pragma once

#include <functional>

#include "qa/report/run_record.h"

namespace fitgate {

/// The words of a command that runs one case again.
using Reproduction = std::function<std::vector<std::string>(const CaseResult&)>;

/// One line, such as "FAIL: 2 faults, 1 warning. Cases: 3 fail, 1 warn, 4 pass."
std::string verdict_line(const RunRecord& record);

/// The text of `report.md`: the verdict, each cause with its picture and remedy, then what was examined.
std::string markdown_report(const RunRecord& record, const Reproduction& reproduce);

}  // namespace fitgate
