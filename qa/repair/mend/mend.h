#pragma once

#include "qa/repair/mend/hide.h"
#include "qa/repair/mend/push.h"

namespace fitgate::repair {

struct Remedies {
    bool hide = true;
    bool weights = true;
    bool push = true;
    /// The garments come from another body, so all of them are weighted anew and lifted clear, clipping or not.
    bool is_new_body = false;
    PushLimits push_limits;
    float hide_margin_m = 0.01F;
};

struct Mended {
    /// With the same parts, vertices and triangles as before.
    Character character;
    HiddenFaces hidden;
    std::vector<std::string> notes;
};

/// A garment that nothing shows through is left as it is, unless it must make way for one that is pushed.
Mended mend(const Character& character, const PoseSet& poses, const Remedies& remedies);

}  // namespace fitgate::repair
