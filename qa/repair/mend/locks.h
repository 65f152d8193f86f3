#pragma once

#include <cstdint>
#include <vector>

namespace fitgate::repair {

/// The vertices that are neither moved nor weighted anew, and whose faces are not hidden.
struct Locks {
    std::vector<std::vector<bool>> by_part;  ///< It and any part's may be empty.

    bool holds(std::size_t part, std::uint32_t vertex) const {
        return part < by_part.size() && !by_part[part].empty() && by_part[part][vertex];
    }
};

}  // namespace fitgate::repair
