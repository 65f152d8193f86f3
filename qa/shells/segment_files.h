#pragma once

#include <map>

#include "qa/io/files.h"
#include "qa/shells/segment.h"

namespace fitgate::segments {

/// Bytes by path. Everything is made before anything is written, so that a refusal leaves no half of it.
using NewFiles = std::map<Path, std::string>;

/// Throws `InputError`, and writes nothing, if one of them exists and may not be replaced.
void write_new_files(const Path& folder, const NewFiles& files, bool may_replace);

/// The body's file, or its dressed file's skin, in segments.
Character read_segmented_body(const Path& file, const std::vector<std::string>& exclude);

/// A file `seg_<segment>.glb` in `folder` for each part.
void add_segment_files(NewFiles& files, const Path& folder, const Character& segmented);

}  // namespace fitgate::segments
