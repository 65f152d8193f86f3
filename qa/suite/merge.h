#pragma once

#include "qa/suite/run_suite.h"

namespace fitgate {

/// Writes the reports of the unsharded run from the output folders of its shards, in any order. It reads neither the
/// suite nor its files. Throws `InputError` if a shard is missing, doubled, damaged or from another run.
RunRecord merge_shards(std::span<const Path> folders, const Path& out);

}  // namespace fitgate
