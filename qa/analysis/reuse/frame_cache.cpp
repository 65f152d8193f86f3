#include "qa/analysis/reuse/frame_cache.h"

#include <algorithm>
#include <utility>

namespace fitgate {

FrameCache::FrameCache(std::span<const RestCache* const> siblings) : siblings_(siblings.begin(), siblings.end()) {
    for (PartIndex part = 0; part < siblings[0]->fitting().part_count(); ++part) {
        is_own_.push_back(siblings.size() == 1 ||
                          !std::ranges::all_of(siblings, [&](const RestCache* rest) { return rest->is_shared(part); }));
        looks_alike_.push_back(std::ranges::all_of(
            siblings, [&](const RestCache* rest) { return siblings.size() > 1 && rest->looks_alike(part); }));
    }
    for (std::size_t i = 0; i < siblings.size(); ++i) {
        Searches searches{[this, i](const PosedCover& posed) { return cells_of(i, posed); }};
        if (siblings.size() > 1) searches.find_runs = [this, i](KeyedViews& views) { return runs_of(i, views); };
        Frame& frame = frames_.emplace_back(siblings[i]->fitting(), std::move(searches));
        if (siblings.size() > 1) frame.borrow(blockers_.emplace_back(*this, frame));
        for (PartIndex part = 0; part < frame.fitting().part_count(); ++part) {
            if (!is_own_[part]) frame.borrow(part, frames_.front());
        }
    }
}

void FrameCache::pose(const Posture& posture, const std::deque<SteadyCells>& steady) {
    forget(&steady);
    for (Frame& frame : frames_) frame.pose(posture);
}

void FrameCache::return_to_rest() {
    forget(nullptr);
    for (Frame& frame : frames_) frame.return_to_rest();
}

void FrameCache::forget(const std::deque<SteadyCells>* steady) {
    steady_ = steady;
    rays_.clear();
    are_rays_gathered_ = false;
    cells_.clear();
    runs_.clear();
}

std::vector<Cell> FrameCache::cells_of(std::size_t sibling, const PosedCover& posed) {
    const Cover& cover = posed.cover;
    const auto search = [&] {
        return steady_ == nullptr ? find_cells_quickly(posed)
                                  : posed.outside_cells(Search::quick, (*steady_)[sibling].of(cover));
    };
    if (is_own_[cover.inner] || is_own_[cover.outer]) return search();
    const auto [known, is_new] = cells_.try_emplace({cover.inner, cover.outer});
    if (is_new) known->second = search();
    return known->second;
}

// Unclaimed skin can only hide keyed pixels, so where there are none behind it, it makes no difference.
KeyedViews::Runs FrameCache::runs_of(std::size_t sibling, KeyedViews& views) {
    const RestCache& rest = *siblings_[sibling];
    for (PartIndex part = 0; part < rest.fitting().part_count(); ++part) {
        const bool is_alike = !is_own_[part] ? views.claim().is_of_culled_skin || rest.has_same_claim(part)
                              : rest.fitting().is_skin(part) ? views.claim().of(part).claimed.empty()
                                                             : static_cast<bool>(looks_alike_[part]);
        if (!is_alike) return views.find_runs();
    }
    const auto [known, is_new] = runs_.try_emplace(views.settings);
    if (is_new) known->second = views.find_runs(is_own_);
    return views.may_hide(is_own_, known->second) ? views.find_runs() : known->second;
}

RememberedRays& FrameCache::shared_rays() {
    if (!std::exchange(are_rays_gathered_, true))
        frames_.front().gather(rays_.scene, [&](PartIndex part) { return !is_own_[part]; });
    return rays_;
}

const ShapeScene& FrameCache::SplitBlockers::own_parts() const {
    if (std::exchange(own_pose, frame.pose_number()) != frame.pose_number())
        frame.gather(own, [&](PartIndex part) { return static_cast<bool>(cache.is_own_[part]); });
    return own;
}

std::vector<bool> FrameCache::SplitBlockers::escapes(std::span<const Ray> rays) const {
    std::vector<bool> clear = cache.shared_rays().escapes(rays);
    own_parts().block(rays, clear);
    return clear;
}

std::vector<std::uint32_t> FrameCache::SplitBlockers::first_hits(std::span<const Ray> rays) const {
    std::vector<RayHit> hits = cache.shared_rays().nearest_hits(rays);
    own_parts().shorten(rays, hits);
    return triangles_of(hits);
}

}  // namespace fitgate
