#pragma once

#include "qa/repair/trial.h"

namespace fitgate {

inline constexpr std::string_view modular_folder_name = "modular";

/// Writes the repaired files again with every face left in, and beside each garment its masks, as face lists and as UV
/// images. `names` are from the output folder. Returns the masks' files, from there too.
std::vector<std::string> write_modular_files(const FixRequest& request, const repair::Workpiece& workpiece,
                                             const repair::Mended& mended, std::span<const Path> names,
                                             std::vector<std::string>& notes);

}  // namespace fitgate
