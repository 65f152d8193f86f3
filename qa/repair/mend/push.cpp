#include "qa/repair/mend/push.h"

#include "qa/model/gather.h"
#include "qa/repair/mend/reshape.h"

namespace fitgate::repair {

Pusher::Pusher(Character& character, const Cloth& cloth, const Masks* masks, const PushLimits& limits,
               PartPairs left_alone, bool all_are_misfits)
    : character_(character),
      cloth_(cloth),
      masks_(masks),
      limits_(limits),
      left_alone_(std::move(left_alone)),
      links_(cloth.links),
      moves_mm_(PointValues::Zero(cloth.size(), 3)),
      is_misfit_(character.parts.size(), all_are_misfits) {
    for (const Part& part : character.parts) first_positions_.push_back(part.mesh.positions);
    constexpr float immovable = 1e5F;
    for (const std::uint32_t point : cloth.pinned)
        links_.push_back({point, {point, point, point}, Vec3::Zero(), immovable});
}

void Pusher::push_at_rest(const PoseSet& poses) {
    constexpr int most_rounds = 4;
    constexpr double settled_mm = 1;
    for (int round = 0; round < most_rounds; ++round) {
        const Trimmed outfit = trimmed();
        note_misfits(measure_exposure(outfit, character_.parts.size(), poses.at_rest(), left_alone_));
        if (std::find(is_misfit_.begin(), is_misfit_.end(), true) == is_misfit_.end()) return;
        if (solve({outfit, cloth_, moves_mm_, limits_.clearance_m}) < settled_mm) return;
    }
}

void Pusher::push_in_motion(const PoseSet& poses, std::size_t full_rounds) {
    constexpr std::size_t quick_rounds = 3;
    const std::size_t last_round = quick_rounds + full_rounds - 1;
    constexpr std::size_t quick_frames = 49;
    // A push can uncover more than it covers, so the best round is kept.
    std::optional<std::pair<double, PointValues>> best;
    for (std::size_t round = 0; round <= last_round; ++round) {
        const Trimmed outfit = trimmed();
        const DemandFinder finder{outfit, cloth_, moves_mm_, limits_.clearance_m};
        const PoseSet played = round < quick_rounds ? poses.thinned(quick_frames, round) : poses;
        const bool plays_all = played.frame_count == poses.frame_count;
        Exposure exposure;
        const std::vector<Demand> found = finder.from_patches(
            played, [&](const Patch& patch) { return should_be_cleared(patch) && !is_left_alone(outfit, patch); },
            exposure);
        if (plays_all && (!best || exposure.total_m2 < best->first)) best = {exposure.total_m2, moves_mm_};
        if ((round == last_round && plays_all) || (found.empty() && plays_all)) break;
        lasting_.insert(lasting_.end(), found.begin(), found.end());
        if (!found.empty()) solve(finder);
    }
    if (best) moves_mm_ = std::move(best->second);
    place_cloth();
}

void Pusher::settle() {
    constexpr double out_of_play_mm = -8;
    settled_mm_ = moves_mm_;
    const Trimmed outfit = trimmed();
    lasting_ = DemandFinder{outfit, cloth_, moves_mm_, limits_.clearance_m / 2}.at_rest(
        std::vector(is_misfit_.size(), false), own_masks());
    for (Demand& demand : lasting_)
        demand.wanted_mm = std::min(demand.wanted_mm - demand.widening_mm(settled_mm_), 0.0);
    std::erase_if(lasting_, [](const Demand& demand) { return demand.wanted_mm < out_of_play_mm; });
}

void Pusher::nudge(const Trimmed& outfit, const PoseSet& poses, const std::function<bool(const Patch&)>& is_wanted,
                   double firmness) {
    Exposure exposure;
    std::vector<Demand> found = DemandFinder{outfit, cloth_, moves_mm_, limits_.clearance_m / 2, false}.from_patches(
        poses, [&](const Patch& patch) { return is_wanted(patch) && !is_left_alone(outfit, patch); }, exposure);
    for (Demand& demand : found) {
        demand.wanted_mm -= demand.widening_mm(settled_mm_);
        demand.stiffness *= firmness;
        lasting_.push_back(demand);
    }
    if (found.empty()) return;
    PointValues steps_mm = moves_mm_ - settled_mm_;
    find_least_push(links_, lasting_, steps_mm);
    moves_mm_ = settled_mm_ + steps_mm;
    limit_moves();
    place_cloth();
}

bool Pusher::is_left_alone(const Trimmed& outfit, const Patch& patch) const {
    return left_alone_.contains({outfit.whole_part(patch.cover->inner), outfit.whole_part(patch.cover->outer)});
}

Trimmed Pusher::trimmed() const {
    return {character_, masks_ == nullptr ? HiddenFaces(character_.parts.size()) : masks_->together()};
}

void Pusher::place_cloth() {
    const Posture rest = rest_posture(character_.skeleton);
    std::vector<Vec3> wanted_m = cloth_.rest_m;
    for (std::uint32_t point = 0; point < cloth_.size(); ++point)
        wanted_m[point] += moves_mm_.row(point).transpose().cast<float>() / mm_per_m;
    for (PartIndex part = 0; part < std::ssize(character_.parts); ++part) {
        if (!cloth_.holds(part)) continue;
        Mesh& mesh = character_.parts[part].mesh;
        mesh.positions = first_positions_[part];
        place_at_rest(mesh, rest, gather(wanted_m, cloth_.point_of[part]));
    }
}

void Pusher::note_misfits(const Exposure& exposure) {
    for (std::size_t part = 0; part < is_misfit_.size(); ++part) {
        if (exposure.by_part_m2[part] > 0) is_misfit_[part] = true;
    }
}

double Pusher::solve(const DemandFinder& finder) {
    std::vector<Demand> demands = finder.at_rest(is_misfit_, own_masks());
    demands.insert(demands.end(), lasting_.begin(), lasting_.end());
    const PointValues before_mm = moves_mm_;
    find_least_push(links_, demands, moves_mm_);
    limit_moves();
    stiffen_strained_edges();
    place_cloth();
    return (moves_mm_ - before_mm).rowwise().norm().maxCoeff();
}

void Pusher::limit_moves() {
    const double farthest_mm = limits_.farthest_m * mm_per_m;
    for (Eigen::Index point = 0; point < moves_mm_.rows(); ++point) {
        const double length_mm = moves_mm_.row(point).norm();
        if (length_mm > farthest_mm) moves_mm_.row(point) *= farthest_mm / length_mm;
    }
    for (const std::uint32_t point : cloth_.pinned) moves_mm_.row(point).setZero();
}

/// Spreads a stretch that has gathered in a few edges over their neighbours.
void Pusher::stiffen_strained_edges() {
    constexpr double easy_strain = 0.22;
    constexpr float most_stiffening = 16;
    for (std::size_t i = 0; i < cloth_.edge_count; ++i) {
        Link& edge = links_[i];
        const Eigen::Vector3d was_mm =
            mm_per_m * (cloth_.rest_m[edge.point] - cloth_.rest_m[edge.others[0]]).cast<double>();
        const Eigen::Vector3d now_mm = was_mm + (moves_mm_.row(edge.point) - moves_mm_.row(edge.others[0])).transpose();
        if (std::abs(now_mm.norm() - was_mm.norm()) > easy_strain * was_mm.norm())
            edge.stiffness = std::min(2 * edge.stiffness, most_stiffening * cloth_.links[i].stiffness);
    }
}

}  // namespace fitgate::repair
