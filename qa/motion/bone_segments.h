#pragma once

#include "qa/model/skeleton.h"

namespace fitgate {

/// A stretch of the body that one bone carries.
struct BoneSegment {
    BoneIndex bone = no_bone;
    Vec3 head_m;
    Vec3 tail_m;

    Vec3 nearest_to(const Vec3& point_m) const {
        const Vec3 along = tail_m - head_m;
        const float length2 = along.squaredNorm();
        return length2 == 0 ? head_m
                            : Vec3(head_m + std::clamp((point_m - head_m).dot(along) / length2, 0.0F, 1.0F) * along);
    }
    float distance_to(const Vec3& point_m) const { return (nearest_to(point_m) - point_m).norm(); }
};

/// The segments of the hips and of every joint below them but for controls and sockets: from a joint to each of its
/// children, and a little way on from a joint that has none.
std::vector<BoneSegment> bone_segments(const Skeleton& skeleton, std::span<const Affine> world);

}  // namespace fitgate
