#pragma once

#include "qa/model/asset.h"

namespace fitgate {

/// A part that has `LOD2` in its name, its mesh's or an ancestor's is drawn from that level of detail until the next
/// that its file, or a part of its name, has.
void read_levels_from_names(std::vector<Part>& parts, std::span<const Asset> assets);

/// The levels at which what is drawn changes, from 0 up.
std::vector<int> levels_of(std::span<const Part> parts);

inline bool is_drawn_at(const Part& part, int level) {
    return part.first_level <= level && level <= part.last_level;
}

}  // namespace fitgate
