#pragma once

#include "qa/model/character.h"

namespace fitgate::segments {

/// The skin of a body as one part `seg_<segment>` for each of the 18 default segments, in their order. Faces keep all
/// that they had. Eyes and eyebrows are told by the names of their parts or materials, and are left out if there are
/// none. Throws `InputError` if any other segment would be empty.
Character segment_body(const Character& body);

/// The segment in a name like `seg_<segment>` or `seg_<segment>.<mesh>`; empty for any other name.
std::string segment_in_name(std::string_view name);

}  // namespace fitgate::segments
