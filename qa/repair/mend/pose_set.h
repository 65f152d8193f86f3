#pragma once

#include <functional>

#include "qa/analysis/analysed_frame.h"

namespace fitgate::repair {

/// The frames of the clips that a repair is made for. The rest pose is not among them.
struct PoseSet {
    std::size_t frame_count = 0;
    std::function<Posture(std::size_t frame)> posture;

    /// At most `most` frames, evenly spaced. Each `turn` takes other ones.
    PoseSet thinned(std::size_t most, std::size_t turn = 0) const;
    PoseSet at_rest() const { return thinned(0); }

    /// Poses, the rest pose being the first, are played in batches. They do not depend on the threads.
    std::size_t batch_count() const;

    using Visit =
        std::function<void(std::size_t batch, std::size_t pose, AnalysedFrame& frame, const Posture& posture)>;
    /// Visits the poses of one batch in order, and several batches at once.
    void play(const Fitting& fitting, const Visit& visit) const;
};

/// The area of all the patches that are no tucks, summed over poses.
struct Exposure {
    double total_m2 = 0;
    std::vector<double> by_part_m2;  ///< A patch counts for both its parts.

    void add(const Patch& patch, PartIndex inner, PartIndex outer);
    void add(const Exposure& other);
};

}  // namespace fitgate::repair
