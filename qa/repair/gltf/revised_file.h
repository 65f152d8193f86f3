#pragma once

#include "qa/io/files.h"
#include "qa/repair/mend/workpiece.h"

namespace fitgate {

/// Whether `encode_revision` can keep all that the file holds: it can for glTF, GLB and VRM.
bool can_revise_in_full(const Path& file);

/// What to tell the user of a file for which it cannot.
std::string conversion_note(const Path& file);

/// For each part, the vertices at which a glTF attribute is a half or more. It is empty where there is none.
std::vector<std::vector<bool>> vertices_flagged_by(const Asset& asset, const std::string& attribute);

/// A GLB of the file that `original` was read from, changed only where the revision differs from it. Images beside
/// the file are embedded, or else linked from `folder`. Other formats are converted, and keep what an `Asset` holds.
std::string encode_revision(const Asset& original, const repair::Revision& revision, const Path& folder);

}  // namespace fitgate
