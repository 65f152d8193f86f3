#pragma once

#include "qa/model/image.h"
#include "qa/report/pictures/fault_view.h"

namespace fitgate {

struct FaultPicture {
    Image image;
    FaultView view;
};

/// The whole figure and a close-up, from the side that shows the fault best; where there are textures, each beside the
/// character as it looks. The frame must be posed as the finding's worst, and `reading` be what its gate measures
/// there, with marks. If the finding is not in it, only its place is shown.
FaultPicture draw_fault(Frame& frame, const Reading& reading, const Finding& finding, std::string_view clip);

/// What stands for a part's role in a finding.
Rgba colour_in_fault(const Part& part, const Finding& finding);

}  // namespace fitgate
