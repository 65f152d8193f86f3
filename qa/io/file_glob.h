#pragma once

#include <vector>

#include "qa/io/files.h"

namespace fitgate {

/// The files under `folder` that match, sorted. `*` and `?` match within a name, and `**` any number of folders;
/// none of them matches a name that starts with a dot. A backslash counts as a slash.
std::vector<Path> expand_glob(const Path& folder, std::string glob);

/// The path as seen from the working folder, so that reports hold no absolute one.
Path from_working_folder(const Path& path);

}  // namespace fitgate
