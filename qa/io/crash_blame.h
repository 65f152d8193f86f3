#pragma once

#include "qa/io/files.h"

namespace fitgate {

/// The last resort, for readers that run in this process. From now on, a crash within a `BlameForCrash` names the file
/// and ends the program with this code.
void handle_reader_crashes(int exit_code);

/// Says which file this thread is reading.
class BlameForCrash {
public:
    explicit BlameForCrash(const Path& file);
    ~BlameForCrash();
    BlameForCrash(const BlameForCrash&) = delete;
    BlameForCrash& operator=(const BlameForCrash&) = delete;

private:
    std::string message_;
};

}  // namespace fitgate
