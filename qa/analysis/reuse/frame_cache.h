#pragma once

#include <deque>
#include <map>

#include "qa/analysis/analysed_frame.h"
#include "qa/analysis/reuse/kept_answers.h"
#include "qa/analysis/reuse/remembered_rays.h"
#include "qa/analysis/reuse/rest_cache.h"

namespace fitgate {

/// One frame of a clip, and what has been found in it.
struct Glance {
    float time_s = 0;
    Posture posture;
    /// One for each sibling; empty if no other frame will lean on this one.
    std::span<const FailsPlainly> fails_plainly = {};
    std::vector<JointPose> joints = {};
    std::map<const Cover*, Look> looks = {};
};

/// One thread's frames for some siblings, all in one pose. What follows from the parts that are the same in all of
/// them is worked out once in a pose.
class FrameCache {
public:
    /// Each must be able to share frames with the first, and outlive this.
    explicit FrameCache(std::span<const RestCache* const> siblings);
    FrameCache(const FrameCache&) = delete;
    FrameCache& operator=(const FrameCache&) = delete;

    void pose(const Posture& posture);
    /// Notes in `now` what is found, and keeps the answers that the other two, if given, agree on. All three must last
    /// until the next pose.
    void pose(Glance& now, const Glance* before, const Glance* after);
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

    void forget();
    RememberedRays& shared_rays();
    std::vector<Cell> cells_of(const PosedCover& posed, const Skipped& skipped);
    std::optional<Flanks> flanks_of(std::size_t sibling, const Cover& cover) const;
    CoverPatches patches_of(std::size_t sibling, const PosedCover& posed);
    KeyedViews::Runs runs_of(std::size_t sibling, KeyedViews& views);

    std::vector<const RestCache*> siblings_;
    std::vector<bool> is_own_;  ///< Per part: some sibling has another.
    std::vector<bool> looks_alike_;
    std::vector<Affine> rest_;
    std::deque<AnalysedFrame> frames_;
    std::deque<SplitBlockers> blockers_;

    // The rest last for one pose.
    Glance* now_ = nullptr;
    std::array<const Glance*, 2> flanks_{};
    std::optional<Detour> detour_;  ///< If there are flanks.
    RememberedRays rays_;
    bool are_rays_gathered_ = false;
    std::multimap<std::pair<PartIndex, PartIndex>, std::pair<Skipped, std::vector<Cell>>> cells_;
    std::map<decltype(KeyedViews::settings), KeyedViews::Runs> runs_;
};

}  // namespace fitgate
