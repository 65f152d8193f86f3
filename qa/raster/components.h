#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fitgate {

/// Neighbouring pixels of one row.
struct PixelRun {
    int y;
    int first_x;
    int last_x;

    int size() const { return last_x - first_x + 1; }
};

/// Adds pixels that come after all the others, row by row.
inline void add_pixels(std::vector<PixelRun>& runs, int y, int first_x, int last_x) {
    if (runs.empty() || runs.back().y != y || runs.back().last_x + 1 != first_x) runs.push_back({y, first_x, last_x});
    runs.back().last_x = last_x;
}

struct PixelComponent {
    std::vector<PixelRun> runs;
    std::size_t pixel_count = 0;

    /// Its own pixel that is nearest to its centre of area, as a run of one.
    PixelRun middle() const;
};

/// Groups runs, given row by row, that touch by a side or a corner.
std::vector<PixelComponent> connected_components(std::span<const PixelRun> runs);

}  // namespace fitgate
