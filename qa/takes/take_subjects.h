#pragma once

#include "qa/suite/suite.h"

namespace fitgate {

/// Writes the known-good clip of every take of the suite, or none of them, and returns their files. Throws `InputError`
/// if the suite has no take, or one that is rejected.
std::vector<std::string> renew_known_good_clips(const Suite& suite);

}  // namespace fitgate
