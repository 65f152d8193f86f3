#pragma once

#include <initializer_list>
#include <string_view>

namespace fitgate {

/// Words end at punctuation, digits and capitals: `Knight_ArmLeft` has "arm", and `Armour` does not.
/// The wanted words are in lower case.
bool has_word(std::string_view name, std::initializer_list<std::string_view> wanted);

}  // namespace fitgate
