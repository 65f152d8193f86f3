#pragma once

#include <memory>

#include "qa/io/files.h"

namespace fitgate {

/// While one of these lives, no other fitgate holds its folder. The system lets go if the program is killed.
using FolderLock = std::shared_ptr<const int>;

/// Creates the folder, waits for whoever holds it, and removes what killed runs left there. A folder that it made goes
/// again if it stays empty. A process may hold a folder
/// any number of times. Null where the system has no such locks, as on Windows and some network drives.
FolderLock lock_folder(const Path& folder);

}  // namespace fitgate
