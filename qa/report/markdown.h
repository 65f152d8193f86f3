#pragma once

#include "qa/report/run_record.h"

namespace fitgate {

/// The text of `report.md`: the verdict, each cause with its picture and remedy, then what was examined.
std::string report_markdown(const RunRecord& record);

}  // namespace fitgate
