#include "qa/autoskin/fingers.h"

#include <algorithm>

#include "qa/autoskin/interior.h"
#include "qa/motion/humanoid/bind_alignment.h"

namespace fitgate {
namespace {

/// The middle of each finger bone.
std::vector<Vec3> finger_middles(const Skeleton& rig, BoneIndex hand) {
    const std::vector<Affine> rest = rest_world_transforms(rig);
    std::vector<Vec3> middles;
    for (BoneIndex bone = hand + 1; bone < rig.size(); ++bone) {
        if (descends_from(rig, bone, hand) && rig[bone].parent != hand)
            middles.emplace_back((rest[bone].translation() + rest[rig[bone].parent].translation()) / 2);
    }
    return middles;
}

/// Stops counting at `enough`.
std::size_t count_outside(std::span<const Vec3> points, const Affine& place, const Soup& figure, std::size_t enough) {
    std::size_t outside = 0;
    for (std::size_t i = points.size(); i > 0 && outside < enough; --i)
        outside += is_enclosed(figure.shape(), place * points[i - 1]) ? 0 : 1;
    return outside;
}

/// Turns about a hand's length (X) and across it, and lifts, from the least change to the greatest.
std::vector<Affine> hand_adjustments() {
    std::vector<std::pair<float, Affine>> by_change;
    const auto about = [](float angle_deg, const Vec3& axis) { return Eigen::AngleAxisf(radians(angle_deg), axis); };
    for (const float roll : {0.0F, -12.0F, 12.0F, -25.0F, 25.0F, -45.0F, 45.0F, -70.0F, 70.0F, -90.0F, 90.0F}) {
        for (int yaw = -4; yaw <= 4; ++yaw) {
            for (int pitch = -2; pitch <= 2; ++pitch) {
                for (const float lift : {0.0F, -0.05F, 0.05F}) {
                    by_change.emplace_back(std::abs(roll) / 12 + std::abs(yaw) + std::abs(pitch) + 20 * std::abs(lift),
                                           Eigen::Translation3f(0, lift, 0) * about(roll, Vec3::UnitX()) *
                                               about(3.0F * yaw, Vec3::UnitY()) * about(3.0F * pitch, Vec3::UnitZ()));
                }
            }
        }
    }
    std::ranges::stable_sort(by_change, {}, &std::pair<float, Affine>::first);
    std::vector<Affine> adjustments;
    adjustments.reserve(by_change.size());
    for (const auto& entry : by_change) adjustments.push_back(entry.second);
    return adjustments;
}

}  // namespace

float finger_reach_m(const Skeleton& rig, BoneIndex hand) {
    const std::vector<Affine> rest = rest_world_transforms(rig);
    float reach_m = 0;
    for (BoneIndex bone = hand + 1; bone < rig.size(); ++bone) {
        if (descends_from(rig, bone, hand))
            reach_m = std::max(reach_m, (rest[bone].translation() - rest[hand].translation()).norm());
    }
    return reach_m;
}

bool fingers_lie_in(const Skeleton& rig, BoneIndex hand, const Soup& figure) {
    const std::vector<Vec3> middles = finger_middles(rig, hand);
    return 5 * count_outside(middles, Affine::Identity(), figure, middles.size()) <= middles.size();
}

void place_fingers(const Skeleton& rig, BoneIndex hand, const Vec3& fingertips_m, const Soup& figure,
                   JointPlaces& places) {
    const float reach_m = finger_reach_m(rig, hand);
    if (reach_m == 0) return;
    const std::vector<Affine> rest = rest_world_transforms(rig);
    const Vec3 wrist = places[hand].value_or(Vec3::Zero());
    const Vec3 forearm = (rest[hand].translation() - rest[rig[hand].parent].translation()).normalized();
    const Vec3 palm = fingertips_m - wrist;
    // Between these two, a hand is one unit long and lies along X.
    const Quat level = swing_between(forearm, forearm.x() < 0 ? Vec3(-Vec3::UnitX()) : Vec3(Vec3::UnitX()));
    const Affine from_rig = Eigen::Scaling(1 / reach_m) * level * Eigen::Translation3f(-rest[hand].translation());
    const Affine to_figure = Eigen::Translation3f(wrist) * (swing_between(forearm, palm) * level.conjugate()) *
                             Eigen::Scaling(0.97F * palm.norm());

    const std::vector<Vec3> middles = finger_middles(rig, hand);
    Affine best = to_figure * from_rig;
    std::size_t least_outside = middles.size() / 5 + 1;
    for (const Affine& adjustment : hand_adjustments()) {
        const Affine place = to_figure * adjustment * from_rig;
        const std::size_t outside = count_outside(middles, place, figure, least_outside);
        if (outside >= least_outside) continue;
        best = place;
        least_outside = outside;
    }
    for (BoneIndex bone = hand + 1; bone < rig.size(); ++bone) {
        if (descends_from(rig, bone, hand)) places[bone] = best * rest[bone].translation();
    }
}

}  // namespace fitgate
