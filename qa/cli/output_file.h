#pragma once

#include <span>
#include <string>

namespace fitgate {

/// Throws `InputError` unless the name ends in `suffix`, in either case, and is that of none of the `inputs`, which
/// may be `FILE#NAME`.
void require_output_file(const std::string& name, std::string_view suffix, std::span<const std::string> inputs = {});

}  // namespace fitgate
