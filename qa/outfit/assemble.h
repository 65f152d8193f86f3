#pragma once

#include "qa/outfit/outfit.h"
#include "qa/outfit/selection.h"

namespace fitgate {

/// Puts the drawn parts of all the assets on the skeleton of the first, by bone name, and gives each its kind and a
/// unique name. Throws `InputError` for a garment on another skeleton, a file without meshes, or a glob that matches
/// nothing.
Outfit assemble_outfit(std::span<const Asset> assets, const Selection& selection);

}  // namespace fitgate
