#pragma once

#include "qa/generate/script/detail/script.h"

namespace fitgate::gen {

/// Pushes the table of a script's globals. It looks each word of the vocabulary up when it is first used, which is
/// quicker than listing them all for every run.
void push_environment(Script& script);

/// Pushes the metatable of things: arithmetic on stations, and `&` on regions.
void push_thing_operators(Script& script);

}  // namespace fitgate::gen
