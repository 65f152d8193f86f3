#include "qa/analysis/analysed_frame.h"

namespace fitgate {

CoverSearch AnalysedFrame::noting_search() {
    return [this](Frame& frame, const PosedCover& posed) {
        if (wanted_.pose == pose_number() && !wanted_.value(posed.cover)) return CoverPatches();
        CoverPatches found = searches_.search_cover(frame, posed);
        outside_triangles_[&posed.cover] = {pose_number(), std::move(found.outside_triangles)};
        return found;
    };
}

const FramePatches& AnalysedFrame::patches() {
    if (std::exchange(patches_.pose, pose_number()) != pose_number())
        patches_.value = find_patches(*this, noting_search());
    return patches_.value;
}

const std::vector<Patch>& AnalysedFrame::culled_patches() {
    if (std::exchange(culled_.pose, pose_number()) != pose_number())
        culled_.value = find_culled_patches(*this, noting_search());
    return culled_.value;
}

KeyedViews AnalysedFrame::keyed_views(const SkinClaim& claim, const Vec3& toward, float pixel_m, float nudge_m) {
    KeyedViews views(*this, claim, toward, pixel_m, nudge_m);
    views.find_doubts = [this, &claim] { return doubts_of(claim); };
    views.runs = searches_.find_runs(views);
    return views;
}

const Enclosure::Doubts* AnalysedFrame::doubts_of(const SkinClaim& claim) {
    // For one pose, drawing everything is quicker than finding out what is shut in.
    if (is_at_rest()) return nullptr;
    const auto outside = [this](const Cover& cover) -> std::span<const std::uint32_t> {
        auto& known = outside_triangles_[&cover];
        if (known.pose != pose_number())
            known = {pose_number(), triangles_of(searches_.find_cells(PosedCover(*this, cover)))};
        return known.value;
    };
    auto& [pose, doubts] = doubts_[&claim];
    if (std::exchange(pose, pose_number()) != pose_number())
        doubts = claim.enclosure(fitting()).doubts_in(*this, outside);
    return doubts ? &*doubts : nullptr;
}

}  // namespace fitgate
