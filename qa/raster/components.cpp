#include "qa/raster/components.h"

#include "qa/geometry/topology.h"

namespace fitgate {

std::vector<Pixel> pixels_in_front(const IdBuffer& front, const IdBuffer& back) {
    using Block = Eigen::Map<const Eigen::Array<float, IdBuffer::row_padding, 1>>;
    std::vector<Pixel> pixels;
    for (int y = 0; y < front.height; ++y) {
        const float* front_row = &front.nearness_m[front.index(0, y)];
        const float* back_row = &back.nearness_m[back.index(0, y)];
        for (int first = 0; first < front.width; first += IdBuffer::row_padding) {
            if ((Block(front_row + first) - Block(back_row + first)).maxCoeff() <= 0) continue;
            for (int x = first; x < std::min(first + IdBuffer::row_padding, front.width); ++x) {
                if (front_row[x] > back_row[x]) pixels.push_back({x, y});
            }
        }
    }
    return pixels;
}

std::vector<std::vector<std::uint32_t>> connected_components(std::span<const Pixel> pixels) {
    struct Run {
        int y;
        int first_x;
        int last_x;
        std::uint32_t first_pixel;
    };
    std::vector<Run> runs;
    for (std::uint32_t i = 0; i < pixels.size(); ++i) {
        const auto [x, y] = pixels[i];
        if (runs.empty() || runs.back().y != y || runs.back().last_x + 1 != x) runs.push_back({y, x, x, i});
        runs.back().last_x = x;
    }

    DisjointSets sets(runs.size());
    std::uint32_t above = 0;
    for (std::uint32_t i = 0; i < runs.size(); ++i) {
        const Run& run = runs[i];
        while (std::pair(runs[above].y, runs[above].last_x) < std::pair(run.y - 1, run.first_x - 1)) ++above;
        for (std::uint32_t j = above; runs[j].y == run.y - 1 && runs[j].first_x <= run.last_x + 1; ++j)
            sets.unite(i, j);
    }

    std::vector<std::vector<std::uint32_t>> components;
    std::vector<std::size_t> component_of(runs.size());
    for (std::uint32_t i = 0; i < runs.size(); ++i) {
        const std::uint32_t first = sets.find(i);
        component_of[i] = first == i ? components.size() : component_of[first];
        if (first == i) components.emplace_back();
        for (int x = 0; x <= runs[i].last_x - runs[i].first_x; ++x)
            components[component_of[i]].push_back(runs[i].first_pixel + x);
    }
    return components;
}

}  // namespace fitgate
