#pragma once

#include "gates/catalogue.h"
#include "qa/run/catalogue/store.h"

namespace fitgate::catalogue {

/// Reads every model and picture, on all threads. The store must outlive the result.
Inventory take_inventory(const Store& store);

}  // namespace fitgate::catalogue
