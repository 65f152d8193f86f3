#include "qa/autoskin/joint_fit.h"

#include <algorithm>

#include "qa/autoskin/arm_trace.h"
#include "qa/autoskin/fingers.h"
#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {
namespace {

class JointFinder {
public:
    JointFinder(const Skeleton& rig, const Soup& figure)
        : rig_(rig),
          figure_(figure),
          rest_(rest_world_transforms(rig)),
          solid_(figure, figure.tree.bounds().sizes().maxCoeff() / 200),
          height_m_(solid_.bounds().sizes().y()),
          floor_m_(solid_.bounds().min().y()),
          places_(rig.bones.size()) {}

    std::optional<JointPlaces> find() {
        if (!place_arm("_l", 1) || !place_arm("_r", -1)) return std::nullopt;
        shoulders_m_ = (placed("upperarm_l").y() + placed("upperarm_r").y()) / 2;
        hips_m_ = find_hip_height();
        place_leg("_l", 1);
        place_leg("_r", -1);
        place_trunk();
        return places_;
    }

private:
    Vec3 in_rig(const std::string& name) const { return rest_[find_bone(rig_, name)].translation(); }
    Vec3 placed(const std::string& name) const { return places_[find_bone(rig_, name)].value_or(Vec3::Zero()); }
    void place(const std::string& name, const Vec3& point_m) { places_[find_bone(rig_, name)] = point_m; }

    /// The bounds of the solid at one height, between two values of X.
    Box section(float y_m, float from_x_m, float to_x_m) const {
        Box box;
        for (const Vec3& cube : solid_.cubes()) {
            if (std::abs(cube.y() - y_m) <= solid_.cube_m() && (cube.x() - from_x_m) * (cube.x() - to_x_m) <= 0)
                box.extend(cube);
        }
        return box.isEmpty() ? Box(Vec3((from_x_m + to_x_m) / 2, y_m, 0)) : box;
    }

    /// Elbow and wrist divide the arm as they divide the rig's.
    bool place_arm(const std::string& suffix, float side) {
        const std::optional<ArmTrace> arm = trace_arm(solid_, side);
        if (!arm) return false;
        const BoneIndex hand = find_bone(rig_, "hand" + suffix);
        const Vec3 wrist = rest_[hand].translation();
        const float upper_m = (in_rig("lowerarm" + suffix) - in_rig("upperarm" + suffix)).norm();
        const Vec3 forearm = wrist - in_rig("lowerarm" + suffix);
        constexpr float hand_per_forearm = 0.84F;
        const float length_m = upper_m + (1 + hand_per_forearm) * forearm.norm();
        place("upperarm" + suffix, arm->at(0));
        place("lowerarm" + suffix, arm->at(upper_m / length_m));
        place("hand" + suffix, arm->at((upper_m + forearm.norm()) / length_m));

        place_fingers(rig_, hand, arm->at(1), figure_, places_);
        return true;
    }

    /// A little above the fork of the legs. Where a skirt or touching thighs hide that, the rig's proportions decide.
    float find_hip_height() const {
        const float by_rig_m = floor_m_ + (shoulders_m_ - floor_m_) * in_rig("thigh_l").y() / in_rig("upperarm_l").y();
        const float z_m = section(by_rig_m, -0.05F * height_m_, 0.05F * height_m_).center().z();
        float fork_m = std::lerp(by_rig_m, shoulders_m_, 0.3F);
        while (solid_.contains({0, fork_m, z_m})) fork_m -= solid_.cube_m() / 2;
        constexpr float fork_to_hip_per_trunk = 0.17F;
        const float by_fork_m = std::lerp(fork_m, shoulders_m_, fork_to_hip_per_trunk);
        const float share = (by_fork_m - floor_m_) / (by_rig_m - floor_m_);
        return share > 0.8F && share < 1.1F ? by_fork_m : by_rig_m;
    }

    void place_leg(const std::string& suffix, float side) {
        const float scale = (hips_m_ - floor_m_) / in_rig("thigh" + suffix).y();
        const auto level = [&](const std::string& name) { return floor_m_ + scale * in_rig(name + suffix).y(); };
        const auto middle = [&](float y_m, float width_m) {
            const Vec3 centre = section(y_m, 0, side * width_m).center();
            return Vec3(centre.x(), y_m, centre.z());
        };
        // Hands may hang beside the hips.
        float half_hips_m = solid_.cube_m();
        const float z_m = middle(hips_m_, 0.05F * height_m_).z();
        while (solid_.contains({side * half_hips_m, hips_m_, z_m})) half_hips_m += solid_.cube_m() / 2;
        constexpr float hip_per_half_width = 0.58F;
        place("thigh" + suffix, {side * hip_per_half_width * half_hips_m, hips_m_, middle(hips_m_, half_hips_m).z()});
        place("calf" + suffix, middle(level("calf"), height_m_));
        const Vec3 above_ankle = middle(level("foot") + 0.025F * height_m_, height_m_);
        const Vec3 ankle(above_ankle.x(), level("foot"), above_ankle.z());
        place("foot" + suffix, ankle);

        const BoneIndex foot = find_bone(rig_, "foot" + suffix);
        const Box sole = section(floor_m_ + 0.01F * height_m_, 0, side * height_m_);
        float toes_m = 0;
        for (BoneIndex bone = foot + 1; bone < rig_.size(); ++bone) {
            if (descends_from(rig_, bone, foot))
                toes_m = std::max(toes_m, rest_[bone].translation().z() - rest_[foot].translation().z());
        }
        for (BoneIndex bone = foot + 1; bone < rig_.size() && toes_m > 0; ++bone) {
            if (!descends_from(rig_, bone, foot)) continue;
            const Vec3 offset = rest_[bone].translation() - rest_[foot].translation();
            places_[bone] = ankle + Vec3(0, scale * offset.y(), offset.z() / toes_m * (sole.max().z() - ankle.z()));
        }
    }

    /// The spine, neck, head and clavicles are the rig's, stretched between the hips and the shoulders.
    void place_trunk() {
        const auto between = [](const Vec3& left, const Vec3& right) -> Vec3 {
            return Vec3(0, left.y() + right.y(), left.z() + right.z()) / 2;
        };
        const Vec3 rig_hips = between(in_rig("thigh_l"), in_rig("thigh_r"));
        const Vec3 rig_shoulders = between(in_rig("upperarm_l"), in_rig("upperarm_r"));
        const Vec3 hips = between(placed("thigh_l"), placed("thigh_r"));
        const Vec3 shoulders = between(placed("upperarm_l"), placed("upperarm_r"));
        const float scale = (shoulders - hips).y() / (rig_shoulders - rig_hips).y();
        for (const char* end : {"Head", "upperarm_l", "upperarm_r"}) {
            for (BoneIndex bone = find_bone(rig_, end);
                 bone != no_bone && descends_from(rig_, bone, find_bone(rig_, "pelvis")); bone = rig_[bone].parent) {
                if (places_[bone]) continue;
                const Vec3 point = rest_[bone].translation();
                const float share = std::clamp((point - rig_hips).y() / (rig_shoulders - rig_hips).y(), 0.0F, 1.0F);
                places_[bone] =
                    hips + share * (shoulders - hips) + scale * (point - rig_hips - share * (rig_shoulders - rig_hips));
            }
        }
    }

    const Skeleton& rig_;
    const Soup& figure_;
    std::vector<Affine> rest_;
    CubeSolid solid_;
    float height_m_;
    float floor_m_;
    float shoulders_m_ = 0;
    float hips_m_ = 0;
    JointPlaces places_;
};

}  // namespace

bool rig_lies_in(const Skeleton& rig, const Soup& figure) {
    const std::vector<Affine> rest = rest_world_transforms(rig);
    const auto is_inside = [&](const std::string& name) {
        return is_enclosed(figure.shape(), rest[find_bone(rig, name)].translation());
    };
    if (!std::ranges::all_of(required_bones(), is_inside)) return false;
    // A longer arm would hold the whole of the rig's hand in its wrist, and a shorter one would end at the rig's wrist.
    const Vec3 wrist = rest[find_bone(rig, "hand_l")].translation();
    const Vec3 forearm = wrist - rest[find_bone(rig, "lowerarm_l")].translation();
    float hand_m = 0;
    for (const Vec3& point : figure.points_m) {
        const float along_m = (point - wrist).dot(forearm.normalized());
        if ((point - wrist - along_m * forearm.normalized()).norm() < forearm.norm() / 2)
            hand_m = std::max(hand_m, along_m);
    }
    const float fingers_m = finger_reach_m(rig, find_bone(rig, "hand_l"));
    const float expected_m = fingers_m > 0.6F * forearm.norm() ? fingers_m : 0.8F * forearm.norm();
    return std::abs(hand_m - expected_m) < 0.2F * forearm.norm();
}

std::optional<JointPlaces> find_joints(const Skeleton& rig, const Soup& figure) {
    // What is as deep as it is tall is no figure, and would fill millions of cubes.
    const Vec3 sizes = figure.tree.bounds().sizes();
    if (sizes.z() > 0.75F * sizes.y()) return std::nullopt;
    return JointFinder(rig, figure).find();
}

}  // namespace fitgate
