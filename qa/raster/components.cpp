#include "qa/raster/components.h"

#include <algorithm>

#include "qa/geometry/topology.h"

namespace fitgate {

PixelRun PixelComponent::middle() const {
    Eigen::Vector2d sum = Eigen::Vector2d::Zero();
    for (const PixelRun& run : runs) sum += run.size() * Eigen::Vector2d(0.5 * (run.first_x + run.last_x), run.y);
    const Eigen::Vector2i centre = (sum / static_cast<double>(pixel_count)).cast<int>();
    const auto nearest_of = [&](const PixelRun& run) {
        return Eigen::Vector2i(std::clamp(centre.x(), run.first_x, run.last_x), run.y);
    };
    const Eigen::Vector2i nearest =
        nearest_of(*std::min_element(runs.begin(), runs.end(), [&](const PixelRun& a, const PixelRun& b) {
            return (nearest_of(a) - centre).squaredNorm() < (nearest_of(b) - centre).squaredNorm();
        }));
    return {nearest.y(), nearest.x(), nearest.x()};
}

std::vector<PixelComponent> connected_components(std::span<const PixelRun> runs) {
    DisjointSets sets(runs.size());
    std::uint32_t above = 0;
    for (std::uint32_t i = 0; i < runs.size(); ++i) {
        const PixelRun& run = runs[i];
        while (std::pair(runs[above].y, runs[above].last_x) < std::pair(run.y - 1, run.first_x - 1)) ++above;
        for (std::uint32_t j = above; runs[j].y == run.y - 1 && runs[j].first_x <= run.last_x + 1; ++j)
            sets.unite(i, j);
    }

    std::vector<PixelComponent> components;
    std::vector<std::size_t> component_of(runs.size());
    for (std::uint32_t i = 0; i < runs.size(); ++i) {
        const std::uint32_t first = sets.find(i);
        component_of[i] = first == i ? components.size() : component_of[first];
        if (first == i) components.emplace_back();
        components[component_of[i]].runs.push_back(runs[i]);
        components[component_of[i]].pixel_count += runs[i].size();
    }
    return components;
}

}  // namespace fitgate
