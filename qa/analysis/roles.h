#pragma once

#include "qa/analysis/outfit.h"

namespace fitgate {

/// Applies the selection, splitting a part where a glob matches only some of its materials, and says which parts are
/// skin: those that `--body` names or the files declare; else the first of several `files`; else a guess, which is
/// noted.
void assign_roles(Character& character, const Selection& selection, std::span<const std::string> files,
                  std::vector<std::string>& notes);

}  // namespace fitgate
