#pragma once

#include <string_view>

namespace fitgate {

/// Assimp believes the counts in a file, and recurses as deep as its nesting goes. This throws `DamagedFile` or
/// `OversizedFile` for one that would exhaust the memory or the stack. Text must be UTF-8 by now.
void screen_bvh(std::string_view text);

}  // namespace fitgate
