#pragma once

#include <chrono>
#include <deque>
#include <fstream>

#include "qa/io/interruption.h"

namespace fitgate {

/// A file that is written piece by piece under another name, and takes its own only when it is whole. Stage several
/// and commit them together, and a full disk leaves all of their predecessors. Failures are `EnvironmentError`s.
class StagedFile {
public:
    explicit StagedFile(Path path);

    void write(std::string_view bytes);
    /// Ends the writing, and returns the name under which the bytes are for now.
    const Path& close();
    void commit();

private:
    void require_success() const;

    Path path_;
    TemporaryName temporary_;  ///< Discards what was not committed.
    std::ofstream stream_;
};

/// Whole files that take their names together, or not at all.
class StagedFiles {
public:
    void add(Path path, std::string_view bytes);
    void commit();

private:
    std::deque<StagedFile> files_;
};

/// A half-written file that is younger may be a running program's.
inline constexpr std::chrono::hours age_of_a_leftover{1};

/// Removes the half-written files that other runs left in `folder`, if they are this old.
void remove_leftovers(const Path& folder, std::chrono::hours age = age_of_a_leftover);

}  // namespace fitgate
