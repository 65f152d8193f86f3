#include "qa/judge/digest.h"

#include <algorithm>
#include <numeric>

namespace fitgate {

std::size_t StatusCounts::total() const {
    return std::accumulate(counts.begin(), counts.end(), std::size_t{0});
}

Status StatusCounts::worst() const {
    std::size_t status = counts.size() - 1;
    while (status > 0 && counts[status] == 0) --status;
    return static_cast<Status>(status);
}

void AxisSets::add(const std::string& axis, const std::string& value) {
    auto set = std::find_if(sets.begin(), sets.end(), [&](const auto& known) { return known.first == axis; });
    if (set == sets.end()) set = sets.insert(set, {axis, {}});
    if (std::find(set->second.begin(), set->second.end(), value) == set->second.end()) set->second.push_back(value);
}

void AxisSets::add(const AxisSets& others) {
    for (const auto& [axis, values] : others.sets) {
        for (const std::string& value : values) add(axis, value);
    }
}

std::vector<std::string> AxisSets::values_of(const std::string& axis) const {
    for (const auto& [name, values] : sets) {
        if (name == axis) return values;
    }
    return {};
}

}  // namespace fitgate
