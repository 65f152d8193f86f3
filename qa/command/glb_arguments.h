#pragma once

#include "qa/command/command.h"
#include "qa/model/character.h"
#include "qa/model/clip.h"

namespace fitgate {

/// The arguments of a command that writes a character, and clips for it, as a GLB.
struct GlbArguments {
    std::string output;
    std::vector<std::string> clips;
    bool with_builtin_clips = false;

    void declare(Arguments& arguments);

    /// Throws `InputError` unless the output is a `.glb` that is none of these files.
    void require_output_apart_from(std::span<const std::string> inputs) const;

    /// The clips that were asked for, fitted to the character's proportions.
    std::vector<Clip> clips_for(const Character& character, const Console& console) const;
};

}  // namespace fitgate
