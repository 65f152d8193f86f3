#pragma once

#include <utility>

#include "qa/analysis/patches/search.h"
#include "qa/analysis/views/keyed_view.h"

namespace fitgate {

/// The two costly steps of a frame's analysis, as they are or with a cache in front of them.
struct Searches {
    CellFinder find_cells = find_cells_quickly;
    std::function<KeyedViews::Runs(KeyedViews&)> find_runs = [](KeyedViews& views) { return views.find_runs(); };
};

/// A frame as gates get it. Its patches are searched for once in a pose, when a gate first asks.
class AnalysedFrame : public Frame {
public:
    explicit AnalysedFrame(const Fitting& fitting, Searches searches = {})
        : Frame(fitting), searches_(std::move(searches)) {}

    const FramePatches& patches() {
        if (std::exchange(patches_pose_, pose_number()) != pose_number())
            patches_ = find_patches(*this, searches_.find_cells);
        return patches_;
    }

    const std::vector<Patch>& culled_patches() {
        if (std::exchange(culled_pose_, pose_number()) != pose_number())
            culled_ = find_culled_patches(*this, searches_.find_cells);
        return culled_;
    }

    KeyedViews keyed_views(const SkinClaim& claim, const Vec3& toward, float pixel_m, float nudge_m) {
        KeyedViews views(*this, claim, toward, pixel_m, nudge_m);
        views.runs = searches_.find_runs(views);
        return views;
    }

private:
    Searches searches_;
    FramePatches patches_;
    std::uint64_t patches_pose_ = 0;
    std::vector<Patch> culled_;
    std::uint64_t culled_pose_ = 0;
};

}  // namespace fitgate
