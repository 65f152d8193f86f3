#pragma once

#include <cstdlib>

namespace fitgate::testing {

/// The whole number in an environment variable, by which a script makes a seeded test longer.
inline int number_from_environment(const char* variable, int fallback) {
    const char* text = std::getenv(variable);
    return text == nullptr ? fallback : std::atoi(text);
}

}  // namespace fitgate::testing
