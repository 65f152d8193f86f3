#pragma once

#include "qa/model/asset.h"

namespace fitgate {

struct Outfit {
    Character character;
    std::vector<std::string> notes;  ///< What was guessed, and what looks odd. They name no folder.
};

/// A short name for each file that no other in the list has: its stem, else with its extension or folders.
std::vector<std::string> distinct_labels(std::span<const std::string> files);

/// Where two parts have one name, puts their files' labels before it, or numbers them.
void name_parts_uniquely(std::vector<Part>& parts, std::span<const std::string> files,
                         std::span<const std::string> labels);

}  // namespace fitgate
