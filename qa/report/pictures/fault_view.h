#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

/// Whether the fault has the finding's code and parts.
bool is_of_its_kind(const Fitting& fitting, const Fault& fault, const Finding& finding);

/// Those of a frame's faults that are the finding's: on its footprint if it has one, else at its bone or the next,
/// since a patch by a joint may be given to either. The greatest at its own bone comes first.
std::vector<const Fault*> faults_of(const Fitting& fitting, const Reading& reading, const Finding& finding);

/// From where to look at a finding, and at what.
struct FaultView {
    Vec3 toward = Vec3::UnitZ();
    Vec3 spot_m = Vec3::Zero();  ///< On a mark that can be seen from there, if any can.
    float radius_m = 0;
    bool is_in_sight = true;
};

/// Without a fault, as when it is fixed, the view is of whatever is drawn around `position_m`.
FaultView choose_view(Frame& frame, const Fault* fault, const Vec3& position_m);

}  // namespace fitgate
