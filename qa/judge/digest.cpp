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

void Scope::add(const Scope& other) {
    std::vector<std::size_t> all;
    std::ranges::set_union(case_numbers, other.case_numbers, std::back_inserter(all));
    case_numbers = std::move(all);
    codes.insert(other.codes.begin(), other.codes.end());
    for (const std::string& bone : other.bones) {
        if (std::ranges::count(bones, bone) == 0) bones.push_back(bone);
    }
    families.insert(other.families.begin(), other.families.end());
    for (const auto& [clip, frames] : other.frames_by_clip) {
        auto& known = frames_by_clip.try_emplace(clip, frames).first->second;
        known = {std::min(known.first, frames.first), std::max(known.second, frames.second)};
    }
    axes.add(other.axes);
}

const Trend* Digest::trend_of(const std::string& garment) const {
    const auto found = std::ranges::find(trends, garment, &Trend::garment);
    return found == trends.end() ? nullptr : &*found;
}

}  // namespace fitgate
