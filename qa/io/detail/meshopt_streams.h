#pragma once

#include <span>
#include <vector>

namespace fitgate {

// What `KHR_meshopt_compression` adds to `EXT_meshopt_compression`, and meshoptimizer before 1.0 does not all have.

inline constexpr unsigned char meshopt_version_1_header = 0xA1;

/// `stride` is a multiple of 4, up to 256. Throws `DamagedFile`.
std::vector<unsigned char> decode_meshopt_version_1(std::span<const unsigned char> stream, std::size_t count,
                                                    std::size_t stride);

/// `stride` is 4 or 8.
void decode_meshopt_colours(std::span<unsigned char> elements, std::size_t stride);

}  // namespace fitgate
