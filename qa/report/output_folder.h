#pragma once

#include "qa/io/files.h"
#include "qa/report/markdown.h"

namespace fitgate {

/// Writes `results.json`, `junit.xml`, `report.md` and `index.html`, replacing none until all are whole. Then removes
/// the pictures that an earlier run wrote there and this one does not use.
void write_reports(const RunRecord& record, const Reproduction& reproduce, const Path& folder);

/// Deletes the pictures of the last run in `folder` that are not among `images`, and records these for the next.
/// Nothing that fitgate did not write is touched.
void retire_old_images(const Path& folder, std::span<const std::string> images);

}  // namespace fitgate
