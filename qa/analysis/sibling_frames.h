#pragma once

#include <deque>

#include "qa/analysis/frame.h"

namespace fitgate {

/// Whether two fittings have one skeleton, and number their triangles alike.
bool can_share_frames(const Fitting& a, const Fitting& b);

/// One frame for each of some fittings, all in one pose. The first is the sibling of the rest.
class SiblingFrames {
public:
    explicit SiblingFrames(std::span<const Fitting* const> fittings);
    SiblingFrames(const SiblingFrames&) = delete;
    SiblingFrames& operator=(const SiblingFrames&) = delete;

    /// `steady` has an entry for each fitting.
    void pose(const Posture& posture, const std::deque<SteadyCells>& steady);
    void return_to_rest();

    Frame& operator[](std::size_t index) { return frames_[index]; }

private:
    SharedWork shared_;
    std::deque<Frame> frames_;
};

}  // namespace fitgate
