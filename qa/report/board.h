#pragma once

#include "qa/report/run_record.h"

namespace fitgate {

/// Only the first causes get a 3D view, since each is a copy of its subject.
inline constexpr std::size_t most_scenes = 20;

/// The text of `index.html`. It needs no server and no network.
std::string board_html(const RunRecord& record);

/// Writes a picture under `folder` and returns its path from there. The name ends in a hash of the bytes, so no file
/// that an earlier report shows is replaced.
std::string publish_picture(const Path& folder, std::string_view stem, std::string_view png);

/// Writes the evidence under `folder`, and tells the cause where it is.
void publish_evidence(const Path& folder, const Evidence& evidence, Cause& cause);

/// Writes the 3D viewer, if any cause has a scene. Returns every file under `images` that the board uses.
std::vector<std::string> publish_viewer(const Path& folder, const RunRecord& record);

/// Deletes the pictures of the last run in `folder` that are not among `images`, and records these for the next.
/// Nothing that fitgate did not write is touched.
void retire_old_images(const Path& folder, std::span<const std::string> images);

}  // namespace fitgate
