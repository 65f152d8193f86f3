#pragma once

#include "qa/io/files.h"

namespace fitgate {

/// fitgate checks a file before Assimp or Draco sees it, but cannot foresee all that may crash them. From now on, a
/// crash within a `BlameForCrash` names the file and ends the program with this code.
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
