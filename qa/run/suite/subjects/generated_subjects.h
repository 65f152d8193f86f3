#pragma once

#include "qa/run/suite/suite_entry.h"

namespace fitgate {

/// Reads an entry of kind "generated": configs, on each body that its axes span. The expressions of one body are
/// one `Subject`.
void add_generated_subjects(const SuiteEntry& entry);

}  // namespace fitgate
