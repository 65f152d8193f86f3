#pragma once

#include "qa/io/files.h"
#include "qa/report/sweep/sweep_record.h"

namespace fitgate {

/// A run of up to this many cases gets one JUnit test for each.
inline constexpr std::size_t most_junit_tests = 5000;

/// `junit.xml` for a larger run: one test per family and gate, with its causes in the body. If those are too many as
/// well, one per gate.
std::string grouped_junit_xml(const SweepRecord& record, const Path& folder);

}  // namespace fitgate
