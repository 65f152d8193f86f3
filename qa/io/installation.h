#pragma once

#include "qa/io/files.h"

namespace fitgate {

std::string_view fitgate_version();

/// A program that links fitgate has no files beside it, and names the folder of fitgate's own program here.
void set_fallback_home(const Path& folder);

/// Holds `fixtures`, `baselines`, `schemas` and `blender`: the checkout, or `share/fitgate` of an installation.
/// Throws `EnvironmentError` if it is not found.
Path data_folder();

Path fixtures_folder();

/// The loadable module that holds the image codecs.
Path image_module_path();

/// The program that runs Assimp and Draco.
Path reader_program_path();

}  // namespace fitgate
