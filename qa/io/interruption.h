#pragma once

#include "qa/io/files.h"

namespace fitgate {

/// From now on Ctrl-C, a hang-up or a request to terminate waits for every `Uninterrupted` to end, removes every
/// `TemporaryName`'s file, and only then ends the program, by that signal.
void handle_interruptions();

/// Marks brief work that must be done whole, such as renaming a set of reports. It may nest, on any thread.
class Uninterrupted {
public:
    Uninterrupted();
    ~Uninterrupted();
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
};

/// A hidden name in a folder. A file of that name is removed with this object, or if the program is interrupted.
/// Create the file within an `Uninterrupted`.
class TemporaryName {
public:
    explicit TemporaryName(const Path& folder);
    ~TemporaryName();
    TemporaryName(const TemporaryName&) = delete;
    TemporaryName& operator=(const TemporaryName&) = delete;

    const Path& path() const { return path_; }

    static bool is_of_another_run(const Path& file);

    /// For the signal handler, which may not ask a `Path` for its text.
    static void remove_all_files();

private:
    Path path_;
    std::string text_;
    TemporaryName* next_ = nullptr;
};

}  // namespace fitgate
