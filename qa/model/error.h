#pragma once

#include <stdexcept>

namespace fitgate {

/// The user's files or arguments are at fault (exit code 2). The message gives the place, the cause and the way out.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The machine is at fault: a full disk, a broken installation (exit code 3).
struct EnvironmentError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace fitgate
