#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fitgate {

/// The values at the listed indices. An empty list of values, which stands for a missing attribute, stays empty.
template <class Value>
std::vector<Value> gather(const std::vector<Value>& values, std::span<const std::uint32_t> indices) {
    std::vector<Value> picked;
    if (values.empty()) return picked;
    picked.reserve(indices.size());
    for (const std::uint32_t index : indices) picked.push_back(values[index]);
    return picked;
}

}  // namespace fitgate
