#pragma once

#include "qa/io/files.h"
#include "qa/props/prop.h"

namespace fitgate {

inline constexpr int prop_file_schema = 1;

/// A prop's JSON file, or a bare mesh, which then has one pose and no grips. Throws `InputError`, naming the key at
/// fault.
Prop read_prop(const Path& path);

}  // namespace fitgate
