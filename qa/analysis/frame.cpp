#include "qa/analysis/frame.h"

namespace fitgate {

Frame::Frame(const Fitting& fitting) : fitting_(fitting), parts_(fitting.surfaces.size()) {}

void Frame::pose(Posture posture) {
    posture_ = std::move(posture);
    is_at_rest_ = false;
    forget();
}

void Frame::return_to_rest() {
    is_at_rest_ = true;
    forget();
}

void Frame::forget() {
    ++pose_number_;
    blockers_fit_ = false;
    showings_.reset();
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

}  // namespace fitgate
