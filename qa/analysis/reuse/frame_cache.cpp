#include "qa/analysis/reuse/frame_cache.h"

#include <algorithm>
#include <utility>

namespace fitgate {

FrameCache::FrameCache(std::span<const RestCache* const> siblings)
    : siblings_(siblings.begin(), siblings.end()),
      rest_(rest_world_transforms(siblings[0]->fitting().character.skeleton)) {
    for (PartIndex part = 0; part < siblings[0]->fitting().part_count(); ++part) {
        is_own_.push_back(siblings.size() == 1 ||
                          !std::ranges::all_of(siblings, [&](const RestCache* rest) { return rest->is_shared(part); }));
        looks_alike_.push_back(std::ranges::all_of(
            siblings, [&](const RestCache* rest) { return siblings.size() > 1 && rest->looks_alike(part); }));
    }
    for (std::size_t i = 0; i < siblings.size(); ++i) {
        Searches searches{[this, i](Frame&, const PosedCover& posed) { return patches_of(i, posed); },
                          [this](const PosedCover& posed) { return cells_of(posed, {}); }};
        if (siblings.size() > 1) searches.find_runs = [this, i](KeyedViews& views) { return runs_of(i, views); };
        Frame& frame = frames_.emplace_back(siblings[i]->fitting(), std::move(searches));
        if (siblings.size() > 1) frame.borrow(blockers_.emplace_back(*this, frame));
        for (PartIndex part = 0; part < frame.fitting().part_count(); ++part) {
            if (!is_own_[part]) frame.borrow(part, frames_.front());
        }
    }
}

void FrameCache::pose(const Posture& posture) {
    forget();
    for (Frame& frame : frames_) frame.pose(posture);
}

void FrameCache::pose(Glance& now, const Glance* before, const Glance* after) {
    pose(now.posture);
    now_ = &now;
    now.joints = joint_poses(siblings_[0]->fitting().character.skeleton, rest_, now.posture);
    if (before == nullptr || after == nullptr || before->looks.empty() || after->looks.empty()) return;
    flanks_ = {before, after};
    detour_.emplace(before->joints, now.joints, after->joints);
}

void FrameCache::return_to_rest() {
    forget();
    for (Frame& frame : frames_) frame.return_to_rest();
}

void FrameCache::forget() {
    now_ = nullptr;
    detour_.reset();
    rays_.clear();
    are_rays_gathered_ = false;
    cells_.clear();
    runs_.clear();
}

std::vector<Cell> FrameCache::cells_of(const PosedCover& posed, const Skipped& skipped) {
    const std::pair parts(posed.cover.inner, posed.cover.outer);
    if (is_own_[parts.first] || is_own_[parts.second]) return posed.outside_cells(Search::quick, skipped);
    for (auto [known, end] = cells_.equal_range(parts); known != end; ++known) {
        if (known->second.first == skipped) return known->second.second;
    }
    return cells_.emplace(parts, std::pair(skipped, posed.outside_cells(Search::quick, skipped)))->second.second;
}

std::optional<Flanks> FrameCache::flanks_of(std::size_t sibling, const Cover& cover) const {
    if (!detour_) return std::nullopt;
    const auto [before, after] = flanks_;
    // The hinges know nothing of morphs.
    const auto moves = [&](const MorphTarget& morph) {
        return std::ranges::any_of(flanks_, [&](const Glance* flank) {
            return weight_of(morph, flank->posture.morphs) != weight_of(morph, now_->posture.morphs);
        });
    };
    const Fitting& fitting = siblings_[sibling]->fitting();
    const auto earlier = before->looks.find(&cover);
    const auto later = after->looks.find(&cover);
    if (earlier == before->looks.end() || later == after->looks.end() ||
        std::ranges::any_of(fitting.part(cover.inner).mesh.morphs, moves) ||
        std::ranges::any_of(fitting.part(cover.outer).mesh.morphs, moves))
        return std::nullopt;
    return Flanks{earlier->second, later->second, (now_->time_s - before->time_s) / (after->time_s - before->time_s),
                  siblings_[sibling]->hinges(cover), *detour_};
}

CoverPatches FrameCache::patches_of(std::size_t sibling, const PosedCover& posed) {
    Frame& frame = frames_[sibling];
    const auto find_cells = [&](const Skipped& skipped) { return cells_of(posed, skipped); };
    const std::optional<Flanks> flanks = flanks_of(sibling, posed.cover);
    CoverPatches found =
        flanks ? search_between(frame, posed, *flanks, find_cells) : patches_of_cells(frame, posed, find_cells({}));
    if (now_ != nullptr && !now_->fails_plainly.empty())
        now_->looks.try_emplace(&posed.cover, frame, posed, found, now_->fails_plainly[sibling]);
    return found;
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
