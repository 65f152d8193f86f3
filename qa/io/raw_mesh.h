#pragma once

#include "qa/io/files.h"
#include "qa/model/asset.h"

namespace fitgate {

/// Reads what `read_asset` reads, and PLY and STL. An OBJ's groups are not told apart.
/// Throws `InputError` for a file without triangles.
Asset read_raw_mesh(const Path& path);

}  // namespace fitgate
