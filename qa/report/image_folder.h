#pragma once

#include "qa/report/run_record.h"

namespace fitgate {

/// Writes a picture under `folder` and returns its path from there. The name ends in a hash of the bytes, so no file
/// that an earlier report shows is replaced.
std::string publish_picture(const Path& folder, std::string_view stem, std::string_view png);

/// The same for a 3D view, but for its shared files.
std::string publish_scene(const Path& folder, std::string_view stem, const SceneFiles& scene);

/// Writes the 3D viewer, if any example has a scene. Returns every file under `images` that the board uses.
std::vector<std::string> publish_viewer(const Path& folder, const RunRecord& record);

/// Deletes the pictures of the last run in `folder` that are not among `images`, and records these for the next.
/// Nothing that fitgate did not write is touched.
void retire_old_images(const Path& folder, std::span<const std::string> images);

}  // namespace fitgate
