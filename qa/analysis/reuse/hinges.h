#pragma once

#include "qa/analysis/rest/fitting.h"

namespace fitgate {

/// How a bone lies against its parent, compared with the rest pose and in its space.
struct JointPose {
    Eigen::Matrix3f turn;
    Vec3 shift_m;
};

std::vector<JointPose> joint_poses(const Skeleton& skeleton, std::span<const Affine> rest, const Posture& posture);

/// Where one pose lies against the straight way between two others, joint by joint.
struct Detour {
    Detour(std::span<const JointPose> from, std::span<const JointPose> now, std::span<const JointPose> to);

    // Per bone: the products way × way, way × step and step × step, where the step leads from `from` to `now`.
    std::vector<Vec3> turns;
    std::vector<Vec3> shifts_m2;
};

/// The joints that can move each triangle of a cover against the cloth over it, and by how much. Triangles with the
/// same joints, and about as much room, are one zone.
class Hinges {
public:
    Hinges(const Fitting& fitting, const Cover& cover);

    /// Of a zone's cloth against its skin.
    enum class Pace : std::uint8_t {
        brisk,
        calm,  ///< It moves little between the two poses, and strays less from that way than its room allows for.
        still,
    };
    /// One per zone.
    std::vector<Pace> paces(const Detour& detour) const;

    std::vector<std::uint32_t> zone_of;  ///< Per sentinel.

private:
    class Gauge;

    struct Lever {
        BoneIndex bone;
        float per_turn_m;  ///< Per radian.
        float per_shift;
    };
    struct Zone {
        std::vector<Lever> levers;
        float most_stray_m;
    };
    std::vector<Zone> zones_;
    float longest_way_m_;
};

}  // namespace fitgate
