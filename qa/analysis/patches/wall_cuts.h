#pragma once

#include "qa/analysis/patches/posed_cover.h"

namespace fitgate {

/// Where the wall passes through the inner triangles of a cover in one frame.
class WallCuts {
public:
    /// Without a view, every pair of triangles is tested. Sentinels that `is_done` marks may be left out.
    WallCuts(const PosedCover& posed, const Neighbourhoods::View* view, std::span<const std::uint8_t> is_done);

    /// In the order of the wall's triangles, however they were found, so that the pieces come out the same.
    void list(std::uint32_t sentinel, std::vector<Cut>& cuts) const {
        cuts.clear();
        for (std::uint32_t link = first_links_[sentinel]; link != no_link; link = links_[link].next)
            cuts.push_back(links_[link].cut);
    }

private:
    static constexpr std::uint32_t no_link = no_triangle;

    struct Link {
        Cut cut;
        std::uint32_t blade;
        std::uint32_t next;
    };

    void try_blades(const PosedCover& posed, std::span<const Candidate> blades);
    void ask_the_tree(const PosedCover& posed, std::span<const std::uint32_t> sentinels);
    void try_every_pair(const PosedCover& posed);

    std::vector<std::uint32_t> first_links_;  ///< Per sentinel.
    std::vector<Link> links_;
};

}  // namespace fitgate
