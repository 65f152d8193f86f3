#pragma once

#include "qa/raster/id_buffer.h"

namespace fitgate {

struct Pixel {
    int x;
    int y;
};

/// Where `front` holds something nearer than `back` does, row by row. The buffers have one size.
std::vector<Pixel> pixels_in_front(const IdBuffer& front, const IdBuffer& back);

/// Groups pixels, given row by row, that touch by a side or a corner. Returns indices into `pixels`.
std::vector<std::vector<std::uint32_t>> connected_components(std::span<const Pixel> pixels);

}  // namespace fitgate
