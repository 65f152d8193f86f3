#pragma once

#include <mutex>

#include "qa/analysis/patches/posed_cover.h"
#include "qa/model/clip.h"

namespace fitgate {

/// Cloth and skin whose bones never move against each other in a clip (a hat on a head, a glove on a clenched fist)
/// keep their cells from its first frame to its last, so those are searched once. Threads may share one of these.
class SteadyCells {
public:
    /// Both must outlive this.
    SteadyCells(const Fitting& fitting, const Clip& clip);

    /// `cover` is one of the fitting's.
    const KnownCells& of(const Cover& cover) const;

private:
    KnownCells search(const Cover& cover) const;

    const Fitting& fitting_;
    const Clip& clip_;
    std::vector<BoneIndex> bone_groups_;
    Posture first_posture_;
    mutable std::vector<std::once_flag> searched_;
    mutable std::vector<KnownCells> covers_;
};

}  // namespace fitgate
