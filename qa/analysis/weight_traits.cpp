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

std::vector<WeightSum> declared_weight_sums(const Declaration& declared) {
    const auto trait = declared.traits.find(weight_sums_trait);
    if (trait == declared.traits.end()) return {};
    std::istringstream text(trait->second);
    text.imbue(std::locale::classic());
    std::vector<WeightSum> sums;
    for (WeightSum next; text >> next.source_vertex >> next.sum;) sums.push_back(next);
    return sums;
}

}  // namespace fitgate
