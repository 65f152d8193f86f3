#pragma once

#include "qa/suite/cache.h"
#include "qa/suite/subject.h"

namespace fitgate {

/// A sheet of the first 66 of these subjects; empty if none has a portrait.
std::string contact_sheet_png(std::span<const Subject* const> subjects, const Cache& cache);

/// Empty if it has none.
std::string portrait_png(const Subject& subject, const Cache& cache);

}  // namespace fitgate
