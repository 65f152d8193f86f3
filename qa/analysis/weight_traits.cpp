#include "qa/analysis/weight_traits.h"

#include <sstream>

#include <fmt/format.h>

namespace fitgate {

void declare_weight_sums(Declaration& declared, std::span<const float> sums) {
    constexpr float rounding = 1e-3F;
    std::string text;
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        if (std::abs(sums[vertex] - 1) > rounding)
            text += fmt::format("{} {:.4g} ", vertex, std::min(sums[vertex], 1e6F));
    }
    declared.traits.erase(weight_sums_trait);
    if (!text.empty()) declared.traits[weight_sums_trait] = std::move(text);
}

std::vector<float> weight_sums_of(const Part& part) {
    std::vector<float> sums(part.mesh.positions.size(), 1);
    const auto trait = part.declared.traits.find(weight_sums_trait);
    if (trait == part.declared.traits.end()) return sums;
    std::istringstream text(trait->second);
    text.imbue(std::locale::classic());
    std::map<std::uint32_t, float> by_source;
    for (std::pair<std::uint32_t, float> next; text >> next.first >> next.second;)
        by_source.insert(by_source.end(), next);
    for (std::size_t vertex = 0; vertex < part.mesh.source_vertices.size(); ++vertex) {
        const auto found = by_source.find(part.mesh.source_vertices[vertex]);
        if (found != by_source.end()) sums[vertex] = found->second;
    }
    return sums;
}

}  // namespace fitgate
