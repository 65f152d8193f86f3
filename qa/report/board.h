#pragma once

#include "qa/io/files.h"
#include "qa/report/evidence.h"
#include "qa/report/sweep/sweep_record.h"

namespace fitgate {

/// Only the first causes get a 3D view, since each is a copy of its subject.
inline constexpr std::size_t most_scenes = 20;

/// The text of `index.html`. It needs no server and no network.
std::string board_html(const SweepRecord& record);

/// Writes a picture under `folder` and returns its path from there. The name ends in a hash of the bytes, so no file
/// that an earlier report shows is replaced.
std::string publish_picture(const Path& folder, std::string_view stem, std::string_view png);

/// Writes the evidence under `folder`, and tells the cause where it is.
void publish_evidence(const Path& folder, const Evidence& evidence, SweepCause& cause);

/// Writes the 3D viewer, if any cause has a scene. Returns every file under `images` that the board uses.
std::vector<std::string> publish_viewer(const Path& folder, const SweepRecord& record);

}  // namespace fitgate
