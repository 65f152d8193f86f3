#include "qa/props/hands.h"

#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/humanoid/bind_alignment.h"
#include "qa/motion/humanoid/bone_words.h"

namespace fitgate {
namespace {

BoneWords words_of(const Skeleton& skeleton, BoneIndex bone) {
    return read_bone_name(skeleton[bone].name);
}

/// The joint that starts the stretch of limb above this bone, past wrists and twist bones.
BoneIndex segment_above(const Skeleton& skeleton, BoneIndex bone) {
    const auto above = [&](BoneIndex below) {
        return below == no_bone ? no_bone : nearest_joint(skeleton, skeleton[below].parent);
    };
    BoneIndex found = above(bone);
    while (above(found) != no_bone && (words_of(skeleton, found).has({"wrist", "twist", "roll"}) ||
                                       words_of(skeleton, found).words == words_of(skeleton, above(found)).words)) {
        found = above(found);
    }
    return found;
}

/// The first joint below the hand that has one of these words.
BoneIndex find_in_hand(const Skeleton& skeleton, BoneIndex hand, std::initializer_list<std::string_view> words) {
    for (BoneIndex bone = hand + 1; bone < skeleton.size(); ++bone) {
        if (skeleton[bone].is_joint && descends_from(skeleton, bone, hand) && words_of(skeleton, bone).has(words))
            return bone;
    }
    return no_bone;
}

/// The signed angle by which a turn twists about a unit axis.
float twist_rad(const Quat& turn, const Vec3& axis) {
    return std::remainder(2 * std::atan2(turn.vec().dot(axis), turn.w()), 2 * pi);
}

}  // namespace

std::string_view to_string(HandSide side) {
    return side == HandSide::left ? "left" : "right";
}

std::optional<Hand> find_hand(const Skeleton& skeleton, HandSide side) {
    const int sign = side == HandSide::left ? 1 : -1;
    Hand hand{side};
    IkChain& arm = hand.arm;
    for (BoneIndex bone = 0; bone < skeleton.size() && arm.end == no_bone; ++bone) {
        const BoneWords name = words_of(skeleton, bone);
        if (skeleton[bone].is_joint && name.side == sign && name.is({"hand", "palm"})) arm.end = bone;
    }
    arm.lower = segment_above(skeleton, arm.end);
    arm.upper = segment_above(skeleton, arm.lower);
    if (arm.upper == no_bone) return std::nullopt;

    const std::vector<Affine> rest = rest_world_transforms(skeleton);
    const auto at = [&](BoneIndex bone) -> Vec3 { return rest[bone].translation(); };
    const BoneIndex middle = find_in_hand(skeleton, arm.end, {"middle", "mid"});
    const BoneIndex index = find_in_hand(skeleton, arm.end, {"index"});
    const BoneIndex little = find_in_hand(skeleton, arm.end, {"pinky", "little"});
    constexpr float palm_per_forearm = 0.4F;
    const Vec3 palm =
        middle != no_bone ? Vec3(at(middle) - at(arm.end)) : Vec3(palm_per_forearm * (at(arm.end) - at(arm.lower)));
    const Vec3 along = palm.normalized();
    const Vec3 knuckles = index != no_bone && little != no_bone ? Vec3(at(index) - at(little)) : Vec3::UnitZ();
    const Vec3 thumbwards = (knuckles - knuckles.dot(along) * along).normalized();
    Affine fist = Affine::Identity();
    fist.linear() << thumbwards.cross(along), thumbwards, along;
    fist.translation() = at(arm.end) + 0.9F * palm + 0.3F * sign * palm.cross(thumbwards);
    hand.slot = find_in_hand(skeleton, arm.end, {"handslot", "slot", "weapon"});
    if (hand.slot != no_bone) fist = rest[hand.slot] * Eigen::Scaling(1 / mean_scale(rest[hand.slot]));

    hand.fist = rest[arm.end].inverse() * fist;
    hand.along = rest[arm.end].linear().inverse() * along;
    hand.hinge = rest[arm.upper].linear().inverse() * (at(arm.lower) - at(arm.upper)).cross(Vec3::UnitZ());
    hand.length_m = (fist.translation() - at(arm.end)).norm();
    if (!hand.fist.matrix().allFinite() || hand.length_m == 0) return std::nullopt;
    return hand;
}

void take_hold(const Skeleton& skeleton, Pose& pose, const Hand& hand, const Vec3& handle_m, const Vec3& direction) {
    const IkChain& arm = hand.arm;
    pose[arm.lower].rotation = skeleton[arm.lower].rest.rotation;
    std::vector<Affine> world = world_transforms(skeleton, pose);
    const auto at = [&](BoneIndex bone) -> Vec3 { return world[bone].translation(); };
    const Vec3 axis = direction.normalized();

    // The elbow hangs down, out and back, in the chest's own axes.
    const BoneIndex chest = skeleton[arm.upper].parent;
    Vec3 pole(hand.side == HandSide::left ? 0.6F : -0.6F, -1, -0.5F);
    if (chest != no_bone)
        pole = world[chest].linear() * rest_world_transforms(skeleton)[chest].linear().inverse() * pole;

    // The forearm decides from which side the hand comes, and that decides where the forearm ends.
    const Affine before = world[arm.end];
    const Quat upright = swing_between(before.linear() * hand.fist.linear().col(1), axis);
    const Vec3 fingers = upright * (before.linear() * hand.along);
    Vec3 approach = handle_m - at(arm.upper);
    Quat turn = upright;
    for (int round = 0; round < 4; ++round) {
        const float roll = std::atan2(fingers.cross(approach).dot(axis),
                                      fingers.dot(approach) - fingers.dot(axis) * approach.dot(axis));
        turn = Eigen::AngleAxisf(roll, axis) * upright;
        reach(skeleton, pose, arm, hand.hinge, handle_m - turn * (before.linear() * hand.fist.translation()), pole);
        world = world_transforms(skeleton, pose);
        approach = handle_m - at(arm.lower);
    }

    // The forearm takes half of the wrist's twist, or the wrist would be wrung.
    const Eigen::Matrix3f wanted = turn * before.linear();
    pose[arm.end].rotation = skeleton[arm.end].rest.rotation;
    const auto still_to_turn = [&] {
        return Quat(wanted * world_transforms(skeleton, pose)[arm.end].linear().inverse()).normalized();
    };
    const Vec3 forearm = (at(arm.end) - at(arm.lower)).normalized();
    turn_in_world(skeleton, pose, arm.lower, Quat(Eigen::AngleAxisf(twist_rad(still_to_turn(), forearm) / 2, forearm)));
    turn_in_world(skeleton, pose, arm.end, still_to_turn());
}

void close_fingers(const Skeleton& skeleton, Pose& pose, const Hand& hand) {
    constexpr float curl_deg = 58;
    const Vec3 thumbwards = (world_transforms(skeleton, pose)[hand.arm.end] * hand.fist).linear().col(1).normalized();
    const Quat curl(Eigen::AngleAxisf(radians(hand.side == HandSide::left ? -curl_deg : curl_deg), thumbwards));
    for (BoneIndex bone = hand.arm.end + 1; bone < skeleton.size(); ++bone) {
        if (!descends_from(skeleton, bone, hand.arm.end)) continue;
        const BoneWords name = words_of(skeleton, bone);
        if (!name.has({"index", "middle", "mid", "ring", "pinky", "little"}) || name.has({"socket", "hold"})) continue;
        pose[bone].rotation = skeleton[bone].rest.rotation;
        if (!name.has({"leaf", "end", "metacarpal"})) turn_in_world(skeleton, pose, bone, curl);
    }
}

}  // namespace fitgate
