#pragma once

#include <optional>
#include <string>
#include <vector>

#include "qa/model/image.h"

namespace fitgate::shell {

/// A plane across a bone. It acts only on the limb, or the trunk, that the bone belongs to.
struct BoneCut {
    std::string bone;          ///< A glob, so that one cut serves both sides.
    float at = 0;              ///< 0 at the bone's head, 1 at its child's.
    float tilt_deg = 0;        ///< Positive brings the plane's front nearer the bone's head.
    bool keeps_after = false;  ///< Whether the side towards the child is the one that stays.
};

/// A stretch of cloth with its own tint.
struct TintRegion {
    std::string name;
    Rgba tint{255, 255, 255};
    std::vector<std::string> segments;  ///< Globs; none means all.
    std::vector<BoneCut> cuts;
};

inline constexpr std::size_t most_regions = 4;

/// A garment as an offset of the skin, in terms that hold on any body.
struct Recipe {
    std::string file;  ///< For errors.
    std::string name;  ///< `<category>_<name>`
    std::string slot;
    std::string style;
    std::vector<std::string> segments;  ///< Globs.
    std::vector<BoneCut> cuts;
    float offset_m = 0.012F;     ///< From the skin to the outside.
    float thickness_m = 0.003F;  ///< 0 for no lining.
    bool toe_box = false;
    bool logo = false;
    std::optional<int> layer;
    /// The first takes all that the others leave, and a later one wins over an earlier.
    std::vector<TintRegion> regions{{"body"}};
};

}  // namespace fitgate::shell
