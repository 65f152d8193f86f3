#include "qa/analysis/frame.h"

namespace fitgate {

Frame::Frame(const Fitting& fitting) : fitting_(fitting), parts_(fitting.surfaces.size()) {}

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
    const Surface& surface = fitting_.surfaces[part];
    if (is_at_rest_) return surface.rest_m;
    PosedPart& posed = parts_[part];
    if (posed.points_pose != pose_number_) {
        posed.points_m.resize(surface.vertices.size());
        skin_vertices(fitting_.part(part).mesh, posture_, surface.vertices, posed.points_m);
        posed.points_pose = pose_number_;
    }
    return posed.points_m;
}

Shape Frame::refitted(PartIndex part, const Shape& at_rest, PosedTree& posed) {
    if (is_at_rest_) return at_rest;
    if (!posed.tree) posed.tree = *at_rest.tree;
    if (posed.fits_pose != pose_number_) posed.tree->refit(points(part), at_rest.triangles);
    posed.fits_pose = pose_number_;
    return {points(part), at_rest.triangles, &*posed.tree};
}

Shape Frame::wall(PartIndex part) {
    return refitted(part, fitting_.surfaces[part].rest_wall(), parts_[part].wall);
}

Shape Frame::edges(PartIndex part) {
    return refitted(part, fitting_.surfaces[part].rest_edges(), parts_[part].edges);
}

Shape Frame::bare_skin(PartIndex part) {
    return refitted(part, fitting_.rest_bare_skin(part), parts_[part].bare_skin);
}

const RayScene& Frame::blockers() {
    if (!blockers_) {
        Soup drawn;
        for (PartIndex part = 0; part < fitting_.part_count(); ++part) {
            if (fitting_.is_drawn(part)) drawn.add(fitting_.surfaces[part].rest_m, fitting_.surfaces[part].triangles);
        }
        blockers_ = std::make_unique<RayScene>(drawn.points_m, drawn.triangles);
        blockers_fit_ = is_at_rest_;
    }
    if (!blockers_fit_) {
        std::vector<Vec3> points_m;
        for (PartIndex part = 0; part < fitting_.part_count(); ++part) {
            if (!fitting_.is_drawn(part)) continue;
            const std::span<const Vec3> posed_m = points(part);
            points_m.insert(points_m.end(), posed_m.begin(), posed_m.end());
        }
        blockers_->move(points_m);
        blockers_fit_ = true;
    }
    return *blockers_;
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
        for (Patch& patch : find_patches(*this, cover)) culled_patches_->push_back(std::move(patch));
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
