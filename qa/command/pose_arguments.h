#pragma once

#include <optional>

#include "qa/command/command.h"
#include "qa/exam/playlist.h"

namespace fitgate {

/// How the figures on a sheet stand, and from where they are seen.
struct PoseArguments {
    std::string clip;
    double time_s = 0;
    double azimuth_deg = 20;

    void declare(Arguments& arguments);

    /// What `--clip` names; nothing for the rest pose. Throws `InputError`.
    std::optional<ClipFile> clip_file() const;
};

}  // namespace fitgate
