#pragma once

#include <set>

#include "qa/repair/mend/hide.h"
#include "qa/repair/mend/locks.h"

namespace fitgate::repair {

/// What a garment hides, or several that meet, whatever else is worn.
struct GarmentMask {
    std::string garment;
    std::vector<PartIndex> parts;
    HiddenFaces hidden;
};

/// A face of a part's mesh.
using Face = std::pair<PartIndex, std::uint32_t>;

/// The masks of an outfit, as they are worked out. Each is judged with only its garments on, so any of them may be worn
/// together.
class Masks {
public:
    /// The fitting, which is of the outfit before it is pushed, must outlive this.
    Masks(const Fitting& fitting, const Locks& locks, const HideRules& rules);

    /// Keeps whatever shows on the outfit as it is now.
    void look(const Fitting& now, const PoseSet& poses, std::size_t view_count);

    /// Hides a face under `outer` if it has never shown, even within the margin. Returns whether that is news.
    bool hide(PartIndex outer, const Face& face);
    /// As if the faces had shown.
    void keep(std::span<const Face> faces);

    /// One for each garment, and last one for them all if there are several.
    const std::vector<GarmentMask>& all() const { return masks_; }
    /// Those of single garments, and then one for each set of garments that together hide more than those do.
    std::vector<GarmentMask> finished() const;
    HiddenFaces together() const;

private:
    struct Watched {
        std::size_t mask;
        Watch watch;
        /// A garment's own pieces are hidden only where they come through each other.
        bool is_only_on_demand = false;
        std::set<Face> demanded = {};
    };

    void choose_faces();

    const Fitting* fitting_;
    HideRules rules_;
    std::size_t garment_count_ = 0;
    std::vector<GarmentMask> masks_;
    std::vector<Watched> watched_;
};

}  // namespace fitgate::repair
