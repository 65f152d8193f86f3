#pragma once

#include <mutex>

#include "qa/analysis/fitting.h"
#include "qa/analysis/patch.h"
#include "qa/model/clip.h"

namespace fitgate {

/// Cloth and skin whose bones never move against each other in a clip (a hat on a head, a glove on a clenched fist)
/// keep their cells from its first frame to its last, so those are searched once. Threads may share one of these.
class SteadyCells {
public:
    /// Both must outlive this.
    SteadyCells(const Fitting& fitting, const Clip& clip);

    struct OfCover {
        std::vector<bool> is_steady;  ///< Per sentinel; empty if none is.
        std::vector<Cell> cells;      ///< The outside ones, with their middles as in the first frame.
    };

    /// `cover` is one of the fitting's.
    const OfCover& of(const Cover& cover) const;

private:
    OfCover search(const Cover& cover) const;

    const Fitting& fitting_;
    const Clip& clip_;
    std::vector<BoneIndex> bone_groups_;
    Posture first_posture_;
    mutable std::vector<std::once_flag> searched_;
    mutable std::vector<OfCover> covers_;
};

}  // namespace fitgate
