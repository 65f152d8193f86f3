#include "qa/analysis/posed/frame.h"

#include <utility>

namespace fitgate {

Frame::Frame(const Fitting& fitting) : fitting_(fitting), parts_(fitting.surfaces.size()) {
    std::ranges::generate(parts_, [] { return std::make_shared<PosedPart>(); });
}

void Frame::pose(Posture posture) {
    posture_ = std::move(posture);
    is_at_rest_ = false;
    ++pose_number_;
}

void Frame::return_to_rest() {
    is_at_rest_ = true;
    ++pose_number_;
}

std::span<const Vec3> Frame::points(PartIndex part) {
    const Surface& surface = fitting_.surfaces[part];
    if (is_at_rest_) return surface.rest_m;
    PosedPart& posed = *parts_[part];
    if (std::exchange(posed.points_pose, pose_number_) != pose_number_) {
        posed.points_m.resize(surface.vertices.size());
        fitting_.skinners[part].skin(posture_, posed.points_m);
    }
    return posed.points_m;
}

Shape Frame::refitted(PartIndex part, const Shape& at_rest, PosedTree PosedPart::*which) {
    if (is_at_rest_ || at_rest.triangles.empty()) return at_rest;
    PosedTree& posed = (*parts_[part]).*which;
    if (!posed.tree) posed.tree = *at_rest.tree;
    if (std::exchange(posed.fits_pose, pose_number_) != pose_number_)
        posed.tree->refit_lazily(points(part), at_rest.triangles);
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

void Frame::gather(ShapeScene& scene, const std::function<bool(PartIndex)>& is_wanted) {
    scene.clear();
    for (PartIndex part = 0; part < fitting_.part_count(); ++part) {
        if (!fitting_.is_drawn(part) || !is_wanted(part)) continue;
        const Surface& surface = fitting_.surfaces[part];
        scene.add(wall(part), fitting_.first_number_of(part));
        scene.add(refitted(part, surface.rest_lining(), &PosedPart::lining),
                  fitting_.first_number_of(part) + surface.wall_size);
    }
}

const Blockers& Frame::blockers() {
    if (borrowed_blockers_ != nullptr) return *borrowed_blockers_;
    if (std::exchange(blockers_pose_, pose_number_) != pose_number_) gather(blockers_, [](PartIndex) { return true; });
    return blockers_;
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
