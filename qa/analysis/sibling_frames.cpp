#include "qa/analysis/sibling_frames.h"

#include <algorithm>

#include "qa/analysis/likeness.h"

namespace fitgate {
namespace {

/// Spectacles lie along another face in each expression, which changes their wall but not their pixels.
bool look_alike(const Fitting& a, const Fitting& b, PartIndex part) {
    const auto sorted_triangles = [part](const Fitting& fitting) {
        std::vector<Triangle> triangles = fitting.surfaces[part].triangles;
        std::ranges::sort(triangles);
        return triangles;
    };
    return is_same_part(a.part(part), b.part(part)) && sorted_triangles(a) == sorted_triangles(b);
}

}  // namespace

bool can_share_frames(const Fitting& a, const Fitting& b) {
    if (a.part_count() != b.part_count() || !is_same_skeleton(a.character.skeleton, b.character.skeleton)) return false;
    for (PartIndex part = 0; part < a.part_count(); ++part) {
        if (a.first_number_of(part) != b.first_number_of(part)) return false;
    }
    return true;
}

SiblingFrames::SiblingFrames(std::span<const Fitting* const> fittings) {
    shared_.is_shared.assign(fittings[0]->part_count(), true);
    shared_.looks_alike = shared_.is_shared;
    for (const Fitting* fitting : fittings.subspan(1)) {
        for (PartIndex part = 0; part < fitting->part_count(); ++part) {
            shared_.is_shared[part] = shared_.is_shared[part] && fitting->is_as_in_sibling[part];
            shared_.looks_alike[part] = shared_.looks_alike[part] &&
                                        (fitting->is_as_in_sibling[part] || look_alike(*fittings[0], *fitting, part));
        }
    }
    for (const Fitting* fitting : fittings) frames_.emplace_back(*fitting, fittings.size() > 1 ? &shared_ : nullptr);
    shared_.eldest = &frames_.front();
}

void SiblingFrames::pose(const Posture& posture, const std::deque<SteadyCells>& steady) {
    shared_.forget();
    for (std::size_t i = 0; i < frames_.size(); ++i) frames_[i].pose(posture, &steady[i]);
}

void SiblingFrames::return_to_rest() {
    shared_.forget();
    for (Frame& frame : frames_) frame.return_to_rest();
}

}  // namespace fitgate
