#pragma once

#include <string>

namespace fitgate {

struct PreparedCollada {
    std::string text;
    /// Assimp joins all keys by straight lines.
    bool has_other_than_linear_keys = false;

    /// Assimp 5.2 cannot read morphs, and 6.0 takes a weight of 0 for 1, so they are taken out.
    enum class Morphs { none, at_zero, keyed, applied };
    Morphs morphs = Morphs::none;
};

/// Spells the document so that Assimp reads it rightly. Throws `DamagedFile` if it is not XML, and `OversizedFile` if
/// its counts or nesting would exhaust Assimp.
PreparedCollada prepare_collada(const std::string& content);

}  // namespace fitgate
