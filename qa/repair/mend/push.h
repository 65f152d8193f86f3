#pragma once

#include "qa/repair/mend/demands.h"

namespace fitgate::repair {

struct PushLimits {
    float clearance_m = 0.003F;
    float farthest_m = 0.08F;  ///< No vertex moves further.
};

/// Pushes a character's cloth out, round by round. Each round finds anew what lies over what.
class Pusher {
public:
    /// The character, the cloth and the masks, if there are any, must outlive this.
    Pusher(Character& character, const Cloth& cloth, const Masks* masks, const PushLimits& limits, PartPairs left_alone,
           bool all_are_misfits);

    /// Clears the skin at rest.
    void push_at_rest(const PoseSet& poses);

    /// Clears what still shows, as far as that can be done gently: in a sample of the poses, and then `full_rounds`
    /// times in all.
    void push_in_motion(const PoseSet& poses, std::size_t full_rounds);

    /// From here on, `nudge` moves the cloth as little as it can from where it is now, and closes no gap at rest.
    void settle();
    /// Clears the wanted patches, along with those of the nudges since `settle`.
    void nudge(const Trimmed& outfit, const PoseSet& poses, const std::function<bool(const Patch&)>& is_wanted,
               double firmness);

    const PointValues& moves_mm() const { return moves_mm_; }
    void go_back_to(PointValues moves_mm) { moves_mm_ = std::move(moves_mm); }

    /// The outfit as it is now.
    Trimmed trimmed() const;
    Exposure exposure_in(const PoseSet& poses) const {
        return measure_exposure(trimmed(), character_.parts.size(), poses, left_alone_);
    }

    /// Puts the cloth where the pushes so far have it, whatever has been done to its weights.
    void place_cloth();

    /// For each part, whether anything has been seen to show through it.
    const std::vector<bool>& misfits() const { return is_misfit_; }

private:
    void note_misfits(const Exposure& exposure);
    /// Returns the longest step that any point took, in millimetres.
    double solve(const DemandFinder& finder);
    std::span<const GarmentMask> own_masks() const {
        return masks_ == nullptr ? std::span<const GarmentMask>() : masks_->all();
    }
    bool is_left_alone(const Trimmed& outfit, const Patch& patch) const;
    void limit_moves();
    void stiffen_strained_edges();

    Character& character_;
    const Cloth& cloth_;
    const Masks* masks_;
    PushLimits limits_;
    PartPairs left_alone_;
    std::vector<std::vector<Vec3>> first_positions_;  ///< Per part.
    std::vector<Link> links_;
    PointValues moves_mm_;
    PointValues settled_mm_;
    std::vector<bool> is_misfit_;
    /// Kept from round to round, or the cloth would sink back where nothing shows any more.
    std::vector<Demand> lasting_;
};

}  // namespace fitgate::repair
