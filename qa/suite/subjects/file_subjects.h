#pragma once

#include "qa/suite/suite_entry.h"

namespace fitgate {

/// Reads an entry of kind "files": each body, with one file from each slot of "wear", at each setting of "morphs".
void add_file_subjects(const SuiteEntry& entry);

}  // namespace fitgate
