#pragma once

#include "qa/repair/modelled_garment.h"
#include "qa/suite/subjects/play_plan.h"

namespace fitgate {

/// The garments of an entry's "try_on". One that cannot be read is added to the suite as a broken subject.
std::vector<std::shared_ptr<const ModelledGarment>> read_try_on(const SuiteEntry& entry, const PlayPlan& plan);

}  // namespace fitgate
