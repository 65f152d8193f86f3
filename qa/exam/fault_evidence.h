#pragma once

#include "qa/exam/exam.h"
#include "qa/report/examination.h"

namespace fitgate {

/// For a finding that the exam made for this playback and gate. One that it does not make, being fixed or a loss, gets
/// a view of its place.
Evidence gather_evidence(const Exam& whole, const Playback& playback, std::string_view gate, const Finding& finding,
                         Showing showing);

}  // namespace fitgate
