#pragma once

#include <map>
#include <utility>

#include "qa/analysis/patches/search.h"
#include "qa/analysis/views/keyed_view.h"

namespace fitgate {

/// The costly steps of a frame's analysis, as they are or with a cache in front of them.
struct Searches {
    CoverSearch search_cover = search_quickly;
    /// Only its first step.
    std::function<std::vector<Cell>(const PosedCover&)> find_cells = [](const PosedCover& posed) {
        return posed.outside_cells(Search::quick);
    };
    std::function<KeyedViews::Runs(KeyedViews&)> find_runs = [](KeyedViews& views) { return views.find_runs(); };
};

/// A frame as gates get it. Its patches are searched for once in a pose, when a gate first asks.
class AnalysedFrame : public Frame {
public:
    explicit AnalysedFrame(const Fitting& fitting, Searches searches = {})
        : Frame(fitting), searches_(std::move(searches)) {}

    const FramePatches& patches();
    /// For this pose, and before anything has asked for them: only these covers have patches.
    void confine_patches_to(std::function<bool(const Cover&)> is_wanted) {
        wanted_ = {pose_number(), std::move(is_wanted)};
    }
    const std::vector<Patch>& culled_patches();

    KeyedViews keyed_views(const SkinClaim& claim, const Vec3& toward, float pixel_m, float nudge_m);

    /// Null if all of the claim is to be drawn.
    const Enclosure::Doubts* doubts_of(const SkinClaim& claim);

private:
    /// A value that lasts for one pose.
    template <class Value>
    struct OfPose {
        std::uint64_t pose = 0;
        Value value;
    };

    CoverSearch noting_search();

    Searches searches_;
    OfPose<std::function<bool(const Cover&)>> wanted_;
    OfPose<FramePatches> patches_;
    OfPose<std::vector<Patch>> culled_;
    std::map<const Cover*, OfPose<std::vector<std::uint32_t>>> outside_triangles_;
    std::map<const SkinClaim*, OfPose<std::optional<Enclosure::Doubts>>> doubts_;
};

}  // namespace fitgate
