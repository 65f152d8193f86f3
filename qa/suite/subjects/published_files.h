#pragma once

#include "qa/suite/suite_entry.h"

namespace fitgate {

/// The earlier versions that an entry's "published" names, for the `retrofit` gate.
class PublishedFiles {
public:
    explicit PublishedFiles(const SuiteEntry& entry);

    /// The one with this file's stem, and of several the one whose folders are most like its own. Empty if none.
    Path earlier_version_of(const Path& file);

    /// Refuses a "published" in which no file found its earlier version, since nothing would be compared.
    void require_some_used() const;

private:
    JsonValue field_;
    std::multimap<Path, Path> by_stem_;
    bool is_used_ = false;
};

}  // namespace fitgate
