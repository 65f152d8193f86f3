#pragma once

#include <set>

#include "gates/gate_list.h"
#include "qa/io/files.h"
#include "qa/io/json_value.h"
#include "qa/report/run_record.h"
#include "qa/suite/subject.h"

namespace fitgate {

/// The version of the suite format. A suite without a "schema" key is taken to be of version 1.
inline constexpr int suite_schema = 1;

/// A suite with more subjects is refused.
inline constexpr std::size_t most_subjects = 1'000'000;

struct Suite {
    RunHeading heading;  ///< Without filters or a shard.
    Subjects subjects;
    std::set<std::string> input_files;  ///< The models and clips that the subjects read, among others.
};

struct SuiteEntry;

/// An entry that `init` proposes, with a line about it for the user.
struct StarterEntry {
    std::string summary;
    JsonValue entry;
};

/// What a suite's entry may be. Only `add_subjects` is needed.
struct SubjectKind {
    std::string name;
    void (*add_subjects)(const SuiteEntry& entry);
    /// The suite that a folder stands for, if it is of this kind.
    std::optional<JsonValue> (*suite_of_folder)(const Path& folder) = nullptr;
    /// Takes out of `files` those that are its own, for a suite in `suite_folder`.
    std::vector<StarterEntry> (*claim_files)(std::vector<Path>& files, const Path& suite_folder) = nullptr;
};

/// All that a suite may name.
struct Registry {
    GateList gates;
    std::vector<SubjectKind> kinds;
};

/// Throws `InputError` for a mistake in the suite itself. A broken file that it names becomes an error case.
Suite read_suite(const Path& path, const Registry& registry);

/// The suite that ships with fitgate, for a run that names none.
Path default_suite_path();

}  // namespace fitgate
