#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fitgate {

/// ASCII only; other bytes are kept.
std::string to_lower(std::string_view text);

/// Whole-name match, with `*` for any run of characters and `?` for one.
bool glob_matches(std::string_view glob, std::string_view name);

/// The candidate that is fewest edits from `name`, ignoring case; empty if there are none.
std::string nearest_name(std::string_view name, std::span<const std::string> candidates);

/// A bone's name without the prefix that exporters add: `rig:`, `Armature|`, `mixamorig1_`.
std::string_view bare_bone_name(std::string_view name);

std::string join(std::span<const std::string> words, std::string_view separator = ", ");

/// Throws `InputError`, naming the nearest known word, unless `word` is one. `kind` says what it is: "slot", "age".
void require_one_of(std::string_view word, std::span<const std::string> known, std::string_view kind,
                    std::string_view place);

}  // namespace fitgate
