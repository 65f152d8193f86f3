#pragma once

#include "qa/io/files.h"

namespace fitgate {

/// UTF-8 without a byte-order mark, from UTF-8 or from UTF-16 with one.
std::string decode_text(std::string bytes);

inline std::string read_text(const Path& path) {
    return decode_text(read_file(path));
}

/// Valid UTF-8 on one line, for names out of users' files: bad bytes and what XML forbids become U+FFFD, and
/// control characters spaces.
std::string printable(std::string_view name);

}  // namespace fitgate
