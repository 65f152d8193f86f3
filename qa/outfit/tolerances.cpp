#include "qa/outfit/tolerances.h"

#include <algorithm>

#include "qa/motion/skinning.h"

namespace fitgate {
namespace {

constexpr float smallest_human_m = 0.7F;
constexpr float tallest_human_m = 3;

}  // namespace

float figure_span_m(const Character& character) {
    const Skeleton& skeleton = character.skeleton;
    const Posture rest = rest_posture(skeleton);
    Box body;
    std::vector<bool> carries(skeleton.bones.size(), false);
    for (const Part& part : character.parts) {
        for (const Influence& influence : part.mesh.influences) carries[part.mesh.joints[influence.joint].bone] = true;
        if (part.role != Role::skin) continue;
        for (const Vec3& point : skin_mesh(part.mesh, rest)) body.extend(point);
    }
    // Most shipped characters have skin only on the head and hands, and some files hold only a limb.
    Box carriers;
    Box joints;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton[bone].is_joint) continue;
        joints.extend(rest.world[bone].translation());
        if (carries[bone]) carriers.extend(rest.world[bone].translation());
    }
    const float span_m = std::max({body.sizes().maxCoeff(), carriers.sizes().y(), 0.0F});
    return span_m >= tallest_human_m / 2 ? span_m : std::max(span_m, joints.sizes().y());
}

float figure_size(float span_m) {
    constexpr float usual_height_m = 1.8F;
    const bool is_odd = span_m > 0 && (span_m < smallest_human_m || span_m > tallest_human_m);
    return is_odd ? span_m / usual_height_m : 1;
}

}  // namespace fitgate
