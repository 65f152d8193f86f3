#pragma once

#include "qa/report/run_record.h"

namespace fitgate {

/// The text of `junit.xml`: one suite per gate and one test per case. A run of more than `most_listed_cases` has one
/// test per family and gate, with its causes in the body; or if those are too many as well, one per gate.
std::string junit_xml(const RunRecord& record);

}  // namespace fitgate
