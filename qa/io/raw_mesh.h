#pragma once

#include "qa/io/files.h"
#include "qa/model/asset.h"

namespace fitgate {

/// Reads what `read_asset` reads, and PLY and STL. OBJ, PLY and STL keep their shared vertices and the file's order of
/// them, so that a scan of millions of faces fits in memory; Assimp makes a vertex of every corner.
/// Throws `InputError` for a file without triangles.
Asset read_raw_mesh(const Path& path);

}  // namespace fitgate
