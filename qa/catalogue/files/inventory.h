#pragma once

#include "qa/catalogue/files/store.h"
#include "qa/catalogue/gate/catalogue_gate.h"

namespace fitgate::catalogue {

/// Reads every model and picture, on all threads. The store must outlive the result.
Inventory take_inventory(const Store& store);

}  // namespace fitgate::catalogue
