#include "qa/analysis/frame.h"

#include <utility>

namespace fitgate {

Frame::Frame(const Fitting& fitting, SharedWork* shared)
    : fitting_(fitting), shared_(shared), parts_(fitting.surfaces.size()) {}

void Frame::pose(Posture posture, const SteadyCells* steady) {
    steady_ = steady;
    posture_ = std::move(posture);
    is_at_rest_ = false;
    forget();
}

void Frame::return_to_rest() {
    steady_ = nullptr;
    is_at_rest_ = true;
    forget();
}

void Frame::forget() {
    ++pose_number_;
    blockers_fit_ = false;
    showings_.reset();
    culled_patches_.reset();
}

std::span<const Vec3> Frame::points(PartIndex part) {
    Frame& keeper = keeper_of(part);
    const Surface& surface = keeper.fitting_.surfaces[part];
    if (is_at_rest_) return surface.rest_m;
    PosedPart& posed = keeper.parts_[part];
    if (posed.points_pose != keeper.pose_number_) {
        posed.points_m.resize(surface.vertices.size());
        keeper.fitting_.skinners[part].skin(posture_, posed.points_m);
        posed.points_pose = keeper.pose_number_;
    }
    return posed.points_m;
}

Shape Frame::refitted(PartIndex part, const Shape& at_rest, PosedTree PosedPart::*which) {
    if (is_at_rest_ || at_rest.triangles.empty()) return at_rest;
    Frame& keeper = keeper_of(part);
    PosedTree& posed = keeper.parts_[part].*which;
    if (!posed.tree) posed.tree = *at_rest.tree;
    if (posed.fits_pose != keeper.pose_number_) posed.tree->refit_lazily(points(part), at_rest.triangles);
    posed.fits_pose = keeper.pose_number_;
    return {points(part), at_rest.triangles, &*posed.tree};
}

Shape Frame::wall(PartIndex part) {
    return refitted(part, fitting_.surfaces[part].rest_wall(), &PosedPart::wall);
}

Shape Frame::edges(PartIndex part) {
    return refitted(part, fitting_.surfaces[part].rest_edges(), &PosedPart::edges);
}

Shape Frame::bare_skin(PartIndex part) {
    return refitted(part, fitting_.rest_bare_skin(part), &PosedPart::bare_skin);
}

void Frame::gather_blockers(ShapeScene& scene, bool of_shared_parts) {
    scene.clear();
    for (PartIndex part = 0; part < fitting_.part_count(); ++part) {
        if (!fitting_.is_drawn(part) || is_shared(part) != of_shared_parts) continue;
        const Surface& surface = fitting_.surfaces[part];
        scene.add(wall(part), fitting_.first_number_of(part));
        scene.add(refitted(part, surface.rest_lining(), &PosedPart::lining),
                  fitting_.first_number_of(part) + surface.wall_size);
    }
}

const Blockers& Frame::blockers() {
    if (!std::exchange(blockers_fit_, true)) gather_blockers(blockers_.own, false);
    if (shared_ != nullptr) {
        if (!std::exchange(shared_->rays_fit, true)) gather_blockers(shared_->rays.scene, true);
        blockers_.shared = &shared_->rays;
    }
    return blockers_;
}

const Showings& Frame::showings() {
    if (!showings_) showings_ = find_showings(*this);
    return *showings_;
}

const std::vector<Patch>& Frame::culled_patches() {
    if (culled_patches_) return *culled_patches_;
    culled_patches_.emplace();
    for (const Cover& cover : fitting_.covers) {
        // Only the garment that culls the skin has promised to enclose it.
        if (fitting_.is_drawn(cover.inner) || !fitting_.claims(cover.outer, cover.inner)) continue;
        Showings showings;
        add_patches(*this, cover, Search::quick, showings);
        for (Patch& patch : showings.patches) culled_patches_->push_back(std::move(patch));
    }
    return *culled_patches_;
}

std::pair<PartIndex, std::uint32_t> nearest_part(Frame& frame, const Vec3& point,
                                                 const std::function<bool(PartIndex)>& is_wanted) {
    std::pair<PartIndex, std::uint32_t> nearest{no_part, no_triangle};
    float nearest_m = 1e9F;
    for (PartIndex part = 0; part < frame.fitting().part_count(); ++part) {
        const Spot spot = is_wanted(part) ? frame.wall(part).nearest(point, nearest_m) : Spot{};
        if (!spot) continue;
        nearest = {part, spot.triangle};
        nearest_m = spot.distance_m;
    }
    return nearest;
}

}  // namespace fitgate
