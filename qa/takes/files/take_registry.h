#pragma once

#include <vector>

#include "qa/io/files.h"

namespace fitgate {

/// The ids of the takes that have shipped, from a Markdown table that people keep.
struct TakeRegistry {
    bool exists = false;
    std::vector<std::string> ids;
    std::string problem;  ///< Why the table could not be read. That never blocks a take.

    /// Case is ignored, as some disks ignore it.
    bool holds(std::string_view id) const;
};

/// Ids are in the column headed "id", or else the first.
TakeRegistry read_take_registry(const Path& path);

/// One past the highest number that the registry has for this id's stem: `nd_03` after `nd_02`.
std::string next_free_id(const TakeRegistry& registry, std::string_view like);

/// Letters, digits, `_` and `-`, which every engine and file system takes; `_pp` is kept for ping-pongs.
bool is_valid_take_id(std::string_view id);

}  // namespace fitgate
