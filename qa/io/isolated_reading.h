#pragma once

#include <iosfwd>
#include <span>

#include "qa/io/child_process.h"
#include "qa/model/asset.h"

namespace fitgate {

// fitgate screens a file before Assimp or Draco sees it, but cannot foresee all that may crash or stall them. So such a
// file is read by the program `fitgate_reader`, which hands back the asset.

/// Thrown by `require_isolation`.
struct IsolationNeeded {};

/// A reader calls this before it gives bytes to one of those libraries.
void require_isolation();

/// Far more than a sound file of this size takes.
ProcessCaps caps_for_reading(std::uint64_t file_bytes);

/// What `read_asset` gives. A crash, or going past a cap, is an `InputError`.
Asset read_in_isolation(const Path& path, const ProcessCaps& caps);

/// All of `fitgate_reader`. Returns its exit code.
int serve_one_read(std::span<char* const> arguments, std::ostream& out);

}  // namespace fitgate
