#pragma once

#include <deque>
#include <map>

#include "qa/analysis/analysed_frame.h"
#include "qa/analysis/reuse/remembered_rays.h"
#include "qa/analysis/reuse/rest_cache.h"
#include "qa/analysis/reuse/steady_cells.h"

namespace fitgate {

/// One thread's frames for some siblings, all in one pose. What follows from the parts that are the same in all of
/// them is worked out once in a pose, and what a clip leaves steady once in the clip.
class FrameCache {
public:
    /// Each must be able to share frames with the first, and outlive this.
    explicit FrameCache(std::span<const RestCache* const> siblings);
    FrameCache(const FrameCache&) = delete;
    FrameCache& operator=(const FrameCache&) = delete;

    /// `steady` has an entry for each sibling, for the clip that the posture is from, and lasts until the next pose.
    void pose(const Posture& posture, const std::deque<SteadyCells>& steady);
    void return_to_rest();

    AnalysedFrame& operator[](std::size_t sibling) { return frames_[sibling]; }

private:
    /// A sibling's own parts, and the shared ones.
    struct SplitBlockers final : Blockers {
        SplitBlockers(FrameCache& of_cache, Frame& of_frame) : cache(of_cache), frame(of_frame) {}

        std::vector<bool> escapes(std::span<const Ray> rays) const override;
        std::vector<std::uint32_t> first_hits(std::span<const Ray> rays) const override;
        const ShapeScene& own_parts() const;

        FrameCache& cache;
        Frame& frame;
        mutable ShapeScene own;
        mutable std::uint64_t own_pose = 0;
    };

    void forget(const std::deque<SteadyCells>* steady);
    RememberedRays& shared_rays();
    std::vector<Cell> cells_of(std::size_t sibling, const PosedCover& posed);
    KeyedViews::Runs runs_of(std::size_t sibling, KeyedViews& views);

    std::vector<const RestCache*> siblings_;
    std::vector<bool> is_own_;  ///< Per part: some sibling has another.
    std::vector<bool> looks_alike_;
    std::deque<AnalysedFrame> frames_;
    std::deque<SplitBlockers> blockers_;

    // The rest last for one pose.
    const std::deque<SteadyCells>* steady_ = nullptr;
    RememberedRays rays_;
    bool are_rays_gathered_ = false;
    std::map<std::pair<PartIndex, PartIndex>, std::vector<Cell>> cells_;
    std::map<decltype(KeyedViews::settings), KeyedViews::Runs> runs_;
};

}  // namespace fitgate
