#include "qa/analysis/frame.h"

namespace fitgate {
namespace {

Shape refitted(const Shape& at_rest, std::span<const Vec3> points_m, std::optional<BoxTree>& tree, bool& tree_fits) {
    if (!tree) tree = *at_rest.tree;
    if (!tree_fits) tree->refit(points_m, at_rest.triangles);
    tree_fits = true;
    return {points_m, at_rest.triangles, &*tree};
}

}  // namespace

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
    for (PosedPart& part : parts_) part.has_points = part.tree_fits = part.edge_tree_fits = false;
    blockers_fit_ = false;
    showings_.reset();
}

std::span<const Vec3> Frame::points(PartIndex part) {
    const Surface& surface = fitting_.surfaces[part];
    if (is_at_rest_) return surface.rest_m;
    PosedPart& posed = parts_[part];
    if (!posed.has_points) {
        posed.points_m.resize(surface.vertices.size());
        skin_vertices(fitting_.part(part).mesh, posture_, surface.vertices, posed.points_m);
        posed.has_points = true;
    }
    return posed.points_m;
}

Shape Frame::wall(PartIndex part) {
    const Shape at_rest = fitting_.surfaces[part].rest_wall();
    return is_at_rest_ ? at_rest : refitted(at_rest, points(part), parts_[part].tree, parts_[part].tree_fits);
}

Shape Frame::edges(PartIndex part) {
    const Shape at_rest = fitting_.surfaces[part].rest_edges();
    return is_at_rest_ ? at_rest : refitted(at_rest, points(part), parts_[part].edge_tree, parts_[part].edge_tree_fits);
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
