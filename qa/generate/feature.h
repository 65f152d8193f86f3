#pragma once

#include "qa/command/feature.h"

namespace fitgate {

Command build_command();
Command knobs_command();
Command contact_sheet_command();

/// Configs, on each body that the entry's axes span. The expressions of one body are one `Subject`.
void add_generated_subjects(const SuiteEntry& entry);
std::vector<StarterEntry> claim_configs(std::vector<Path>& files, const Path& suite_folder);

inline Feature generate_feature() {
    return {"Generate characters",
            {build_command(), knobs_command(), contact_sheet_command()},
            {},
            {{"generated", add_generated_subjects, nullptr, claim_configs}}};
}

}  // namespace fitgate
