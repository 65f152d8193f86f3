#include "qa/analysis/patches/wall_cuts.h"

#include <algorithm>

namespace fitgate {

FITGATE_HOT_LOOP void WallCuts::try_blades(const PosedCover& posed, std::span<const Candidate> blades) {
    for (const auto [sentinel, blade] : blades) {
        const std::optional<Cut> cut =
            cut_through(posed.inner.corners(posed.cover.sentinels[sentinel].triangle), posed.wall.corners(blade));
        if (!cut) continue;
        links_.push_back({*cut, blade, no_link});
        std::uint32_t* place = &first_links_[sentinel];
        while (*place != no_link && links_[*place].blade < blade) place = &links_[*place].next;
        links_.back().next = *place;
        *place = static_cast<std::uint32_t>(links_.size() - 1);
    }
}

FITGATE_HOT_LOOP void WallCuts::ask_the_tree(const PosedCover& posed, std::span<const std::uint32_t> sentinels) {
    TreeWave wave;
    std::array<LaneCorners, TreeWave::best_size> targets;
    std::array<Box, TreeWave::best_size> boxes;
    std::vector<Candidate> blades;
    while (!sentinels.empty()) {
        const std::size_t count = std::min(sentinels.size(), TreeWave::best_size);
        for (std::uint32_t i = 0; i < count; ++i) {
            const auto& [a, b, c] = targets[i] = posed.inner.lane_corners(posed.cover.sentinels[sentinels[i]].triangle);
            store_lanes(a.min(b).min(c), boxes[i].min());
            store_lanes(a.max(b).max(c), boxes[i].max());
        }
        const std::span<const Candidate> near = wave.in_boxes(*posed.wall.tree, std::span(boxes).first(count));
        blades.resize(std::max(blades.size(), near.size()));
        std::size_t blade_count = 0;
        for (const auto [i, blade] : near) {
            blades[blade_count] = {sentinels[i], blade};
            blade_count += may_cut(targets[i], posed.wall.lane_corners(blade)) ? 1 : 0;
        }
        try_blades(posed, std::span(blades).first(blade_count));
        sentinels = sentinels.subspan(count);
    }
}

void WallCuts::try_every_pair(const PosedCover& posed) {
    std::vector<Candidate> blades;
    for (std::uint32_t sentinel = 0; sentinel < first_links_.size(); ++sentinel) {
        const LaneCorners target = posed.inner.lane_corners(posed.cover.sentinels[sentinel].triangle);
        for (std::uint32_t blade = 0; blade < posed.wall.triangles.size(); ++blade) {
            if (may_cut(target, posed.wall.lane_corners(blade))) blades.push_back({sentinel, blade});
        }
        try_blades(posed, blades);
        blades.clear();
    }
}

WallCuts::WallCuts(const PosedCover& posed, const Neighbourhoods::View* view, std::span<const std::uint8_t> is_done)
    : first_links_(is_done.size(), no_link) {
    if (view == nullptr) {
        try_every_pair(posed);
        return;
    }
    try_blades(posed, view->blades());
    std::vector<std::uint32_t> unknown(is_done.size());
    std::size_t count = 0;
    for (std::uint32_t sentinel = 0; sentinel < is_done.size(); ++sentinel) {
        unknown[count] = sentinel;
        count += (is_done[sentinel] | static_cast<unsigned>(view->outlook(sentinel))) == 0 ? 1 : 0;
    }
    ask_the_tree(posed, std::span(unknown).first(count));
}

}  // namespace fitgate
