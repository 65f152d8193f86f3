#pragma once

#include "qa/exam/check.h"
#include "qa/judge/digest.h"

namespace fitgate {

inline constexpr int faces_schema = 1;

/// The text of `faces.json`: each fault that warns or fails, worst first, with the faces that it is on in its worst
/// frame. A face is given by its number in the file's mesh and by its centre at rest, which an editor that numbers
/// faces its own way can look up.
std::string fault_faces_json(const DressedSubject& subject, const ExamPlan& plan, std::span<const CaseResult> cases);

}  // namespace fitgate
