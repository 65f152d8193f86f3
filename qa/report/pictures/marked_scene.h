#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

/// A GLB of the drawn parts and the clip. Vertex colours show the finding's two parts, and the fault in red; a node
/// named "fault" stands where it is in its worst frame. `marks` are its fault's, in that frame's `posture`.
std::string marked_glb(const Character& character, const Clip& clip, const Posture& posture, const Finding& finding,
                       std::span<const Corners> marks);

}  // namespace fitgate
