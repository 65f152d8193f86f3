#pragma once

#include "qa/run/suite/suite_entry.h"

namespace fitgate {

/// Suite entries of kind "takes": each file is retargeted afresh, and goes through `motion` and, against its
/// known-good clip, `curve-diff`.
void add_take_subjects(const SuiteEntry& entry);

}  // namespace fitgate
