#pragma once

#include "qa/analysis/rest/surface.h"
#include "qa/model/traits.h"

namespace fitgate {

/// How the analysis treats one part. It is worked out once, so that nothing after it reads a trait or a name.
struct Policy {
    Kind kind = Kind::cloth;
    Traits traits;
    bool is_held = false;     ///< Carried rather than worn: it is neither over nor under anything.
    bool is_placed = false;   ///< Its author put it where it is, so it need touch nothing.
    bool is_plate = false;    ///< Two of these have no order between them.
    bool is_hat = false;      ///< Or a hood: hair should stay under it.
    bool stands_in = false;   ///< It lies around a limb or the trunk, where the skin may have been removed.
    bool must_cover = false;  ///< If it covers nothing, it is probably in the wrong place.
    /// Per bone, or empty: it is not meant to cover what these carry, as the left greave is not the right shin.
    std::vector<bool> is_foreign;

    /// Whether this part may lie over that one.
    bool may_cover(const Policy& inner) const;
};

std::vector<Policy> find_policies(const Character& character, std::span<const Surface> surfaces,
                                  const Landmarks& landmarks);

/// Whether a part says anything of how it is meant to lie: a layer, a stand-off or what it covers.
bool declares_fit(const Part& part);

}  // namespace fitgate
