#pragma once

#include <functional>
#include <string>

namespace fitgate::testing {

using FuzzedReader = std::function<void(const std::string& file)>;

/// Writes seeded injuries of a sound file under this name, beside a monk.json, and fails the test unless `read` takes
/// or refuses each one quickly. FITGATE_FUZZ_ROUNDS and FITGATE_FUZZ_SEED choose them.
void fuzz_reader(const std::string& name, const std::string& sound, const FuzzedReader& read);

}  // namespace fitgate::testing
