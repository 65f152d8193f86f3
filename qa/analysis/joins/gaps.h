#pragma once

#include "qa/analysis/joins/skin_rims.h"

namespace fitgate {

/// A place where a camera sees the inside of the figure, or the background through it.
struct SeenGap {
    PartIndex part = no_part;              ///< The skin that ends there, or the garment that is nearest.
    std::vector<std::uint32_t> triangles;  ///< Of that part, beside the gap.
    bool is_at_rim = true;                 ///< Else it is between garments that have no skin under them.
    float area_m2 = 0;                     ///< As one camera sees it.
    std::vector<Corners> marks;            ///< They fill it, and face that camera.
};

/// Looks for gaps just beyond each rim of the skin, and across the trunk where it has no skin.
class GapSearch {
public:
    GapSearch(const Fitting& fitting, std::span<const RimEdge> rims);

    bool is_empty() const { return rim_probes_.empty() && trunk_probes_.empty(); }

    std::vector<SeenGap> find(Frame& frame) const;

private:
    struct RimProbe {
        RimEdge edge;
        float along;  ///< From 0 at its first point to 1 at its second.
    };
    struct TrunkProbe {
        BoneIndex bone;
        Vec3 at;  ///< In that bone's space, as is the next.
        Vec3 up;
    };

    void add_rim_probes(Frame& at_rest, std::span<const RimEdge> rims);
    void add_trunk_probes(const Fitting& fitting);

    std::vector<Affine> rest_world_;
    std::vector<RimProbe> rim_probes_;
    std::vector<TrunkProbe> trunk_probes_;
};

}  // namespace fitgate
