#pragma once

#include "qa/io/files.h"

namespace fitgate {

std::string_view fitgate_version();

/// The `fixtures` folder that ships with the program.
Path fixtures_folder();

/// The loadable module that holds the image codecs.
Path image_module_path();

}  // namespace fitgate
