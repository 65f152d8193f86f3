#pragma once

#include "qa/report/examination.h"
#include "qa/report/pictures/fault_view.h"

namespace fitgate {

/// One frame of a 3D view.
struct SceneFrame {
    std::string label;  ///< Its number in the clip.
    float time_s = 0;   ///< From the clip's start.
    Posture posture;
    std::span<const Fault> faults;  ///< From `faults_for_scene`.
};

/// The finding's own faults, the worst first. Each keeps either a few exact marks or its triangles.
std::vector<Fault> faults_for_scene(const Fitting& fitting, const Reading& reading, const Finding& finding);

/// What the board needs to play a finding: the drawn parts, their poses, and its marks on the frames that have it.
/// `view` is that of `frames[worst]`.
SceneFiles encode_scene(const Fitting& fitting, const Finding& finding, std::span<const SceneFrame> frames,
                        std::size_t worst, const FaultView& view);

}  // namespace fitgate
