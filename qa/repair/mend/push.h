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
    /// The character and the cloth must outlive this.
    Pusher(Character& character, const Cloth& cloth, const PushLimits& limits, bool all_are_misfits);

    /// Clears the skin at rest.
    void push_at_rest(const PoseSet& poses);

    /// Clears what still shows in any pose, as far as that can be done gently.
    void push_in_motion(const PoseSet& poses);

    /// Puts the cloth where the pushes so far have it, whatever has been done to its weights.
    void place_cloth();

    /// For each part, whether anything has been seen to show through it.
    const std::vector<bool>& misfits() const { return is_misfit_; }

private:
    void note_misfits(const Exposure& exposure);
    /// Returns the longest step that any point took, in millimetres.
    double solve(const DemandFinder& finder);
    void stiffen_strained_edges();

    Character& character_;
    const Cloth& cloth_;
    PushLimits limits_;
    std::vector<std::vector<Vec3>> first_positions_;  ///< Per part.
    std::vector<Link> links_;
    PointValues moves_mm_;
    std::vector<bool> is_misfit_;
    /// Kept from round to round, or the cloth would sink back where nothing shows any more.
    std::vector<Demand> lasting_;
};

}  // namespace fitgate::repair
