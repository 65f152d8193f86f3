#pragma once

#include "qa/repair/mend/hide.h"

namespace fitgate::repair {

/// The segments that lose every face, without `seg_`, as a `coverage.json` names them. Returns nothing for a body whose
/// parts and files are not named `seg_*`.
std::optional<std::vector<std::string>> find_hidden_segments(const Character& character, const HiddenFaces& hidden);

}  // namespace fitgate::repair
