#pragma once

#include <mutex>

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

/// The files of one fitting's meshes, each encoded once for all its scenes. Threads may share it.
class MeshFiles {
public:
    using File = std::pair<std::string, std::string>;  ///< Its path and its text.

    /// A mesh differs by the weights of the morphs that are part of its points.
    const File& keep(PartIndex part, const std::vector<float>& morph_weights, const std::function<File()>& encode);

private:
    std::mutex mutex_;
    std::map<std::pair<PartIndex, std::vector<float>>, File> files_;
};

/// What the board needs to play a finding: the drawn parts, their poses, and its marks on the frames that have it.
/// `view` is that of `frames[worst]`.
SceneFiles encode_scene(const Fitting& fitting, const Finding& finding, std::span<const SceneFrame> frames,
                        std::size_t worst, const FaultView& view, MeshFiles& meshes);

}  // namespace fitgate
