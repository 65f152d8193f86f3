#pragma once

#include "qa/judge/digest.h"

namespace fitgate {

/// Keeps the finding's account if it is the greatest of its kind so far.
void add_diagnosis(const Finding& finding, const std::string& clip, std::vector<Diagnosis>& diagnoses);

/// The one that explains most of the others. There must be one.
const Diagnosis& likeliest_of(std::span<const Diagnosis> diagnoses);

}  // namespace fitgate
