#pragma once

#include "qa/suite/subjects/asset_cache.h"
#include "qa/suite/suite_entry.h"

namespace fitgate {

struct WearSlot {
    std::vector<Path> choices;  ///< An empty path is the choice to wear nothing.
    /// Globs of the parts of other files that are left out while the slot is filled.
    std::vector<std::string> replaces;
};

/// The bodies of an entry of kind "files", then each slot of its "wear". It opens files only to refuse a glob of
/// "replaces" that matches nothing.
std::vector<WearSlot> read_wear_slots(const SuiteEntry& entry, AssetCache& cache);

}  // namespace fitgate
