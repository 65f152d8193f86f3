#pragma once

#include "qa/exam/exam.h"
#include "qa/report/examination.h"

namespace fitgate {

/// Shows findings that the exam made in this playlist. One that it does not make, being fixed or a loss, gets a view of
/// its place, and one whose clip is gone gets nothing. Each moment is measured once for all of them.
void gather_evidence(const Exam& whole, std::span<const Playback> playlist, std::span<const EvidenceRequest> requests,
                     const EvidenceTaker& take);

}  // namespace fitgate
