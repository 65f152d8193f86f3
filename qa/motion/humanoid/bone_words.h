#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace fitgate {

/// What a bone's name says, whichever way its maker spells: `CC_Base_L_Upperarm`, `DEF-upper_arm.L`, `lShldr`.
struct BoneWords {
    std::vector<std::string> words;  ///< Lower case, without the side, numbers or the maker's prefix.
    int side = 0;                    ///< 1 for left, -1 for right.

    /// Whether the words, run together, are one of these.
    bool is(std::initializer_list<std::string_view> names) const;
    /// Whether any word is one of these.
    bool has(std::initializer_list<std::string_view> names) const;
};

BoneWords read_bone_name(std::string_view name);

}  // namespace fitgate
