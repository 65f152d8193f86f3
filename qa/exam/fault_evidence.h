#pragma once

#include "qa/exam/exam.h"
#include "qa/report/examination.h"

namespace fitgate {

/// The marked GLB of a finding that the exam made, and its size through the clip. The picture is left empty.
Evidence fault_in_motion(const Exam& whole, const Playback& playback, std::string_view gate, const Finding& finding);

}  // namespace fitgate
