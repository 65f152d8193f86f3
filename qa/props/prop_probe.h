#pragma once

#include "qa/analysis/posed/frame.h"

namespace fitgate {

/// Where a prop passes through another part.
struct Intrusion {
    float depth_m = 0;
    Vec3 position_m = Vec3::Zero();
    std::vector<std::uint32_t> triangles;  ///< Of the other part's wall.
};

/// A rigid part, ready to be tested against the others. It is never skinned: what is near it is brought to it.
class PropProbe {
public:
    PropProbe(const Fitting& fitting, PartIndex prop);

    /// From the prop's place at rest to its place in the frame.
    Affine motion(const Frame& frame) const;

    /// In skin, the depth is that of the prop's deepest point. Through a wall of cloth or gear, it is how far the prop
    /// gets on both sides, up to the size of the hole. Triangles for which `is_exempt` holds are passed over.
    std::optional<Intrusion> intrusion(Frame& frame, PartIndex other, const std::vector<bool>& is_exempt) const;

private:
    const Surface& surface_;
    BoneIndex bone_;
    Affine from_rest_;
    BoxTree tree_;
    std::vector<Vec3> samples_m_;
};

}  // namespace fitgate
