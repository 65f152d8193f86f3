#pragma once

#include <set>

#include "qa/io/files.h"
#include "qa/report/sweep/sweep_record.h"
#include "qa/run/suite/subject.h"

namespace fitgate {

/// The version of the suite format. A suite without a "schema" key is taken to be of version 1.
inline constexpr int suite_schema = 1;

/// A suite with more subjects is refused.
inline constexpr std::size_t most_subjects = 1'000'000;

struct Suite {
    SweepHeading heading;  ///< Without filters or a shard.
    Subjects subjects;
    std::set<std::string> input_files;  ///< The models and clips that the subjects read, among others.
};

/// Throws `InputError` for a mistake in the suite itself. A broken file that it names becomes an error case.
Suite read_suite(const Path& path);

/// The suite that ships with fitgate, for a run that names none.
Path default_suite_path();

}  // namespace fitgate
