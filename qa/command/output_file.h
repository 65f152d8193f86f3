#pragma once

#include <span>
#include <string>

#include "qa/io/files.h"

namespace fitgate {

/// Throws `InputError` if writing any of `outputs` would replace one of `inputs`, through a link or not.
/// An input may be `FILE#NAME`.
void refuse_to_overwrite(std::span<const Path> outputs, std::span<const std::string> inputs);

/// Throws `InputError` unless the name ends in `suffix`, in either case, and is that of none of the `inputs`, which
/// may be `FILE#NAME`.
void require_output_file(const std::string& name, std::string_view suffix, std::span<const std::string> inputs = {});

}  // namespace fitgate
