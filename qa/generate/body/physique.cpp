#include "qa/generate/body/physique.h"

#include <algorithm>

#include "qa/model/canonical_bones.h"
#include "qa/model/canonical_rig.h"

namespace fitgate::gen {
namespace {

constexpr float model_hip_m = 0.93F;
constexpr float model_chin_m = 1.515F;

struct AgeRow {
    float stature_m, head_height_m, hip_height_m, breadth, maturity, youth;
};

constexpr std::array<AgeRow, 4> age_rows{{
    {1.175, 0.235, 0.555, 0.70, 0, 1},
    {1.54, 0.24, 0.80, 0.85, 0.5, 0.45},
    {1.76, 0.245, 0.93, 1, 1, 0},
    {1.64, 0.245, 0.855, 0.96, 0.85, 0},
}};

const std::vector<Affine>& canonical_world() {
    static const std::vector<Affine> world = rest_world_transforms(canonical_skeleton());
    return world;
}

std::vector<Vec3> place_joints(const Physique& body) {
    const std::vector<Affine>& canonical = canonical_world();
    std::vector<Vec3> joints(canonical.size(), Vec3::Zero());
    const auto place = [&](BoneIndex joint, float x_m, float model_y_m, float model_z_m) {
        joints[joint] = {x_m, body.height_m(model_y_m), body.depth_m(model_y_m, model_z_m)};
    };
    const auto follow = [&](BoneIndex joint, float scale) {
        const BoneIndex parent = canonical_skeleton()[joint].parent;
        joints[joint] = joints[parent] + scale * (canonical[joint].translation() - canonical[parent].translation());
    };
    place(bone::pelvis, 0, 0.909, -0.041);
    place(bone::spine_01, 0, 1.03, -0.03);
    place(bone::spine_02, 0, 1.13, -0.025);
    place(bone::spine_03, 0, 1.26, -0.025);
    place(bone::neck, 0, 1.475, -0.055);
    place(bone::head, 0, 1.555, -0.04);
    place(bone::clavicle, 0.03F * body.breadth, 1.43, 0);
    place(bone::upperarm, 0.19F * body.girth(0.6, 0.87), 1.402, -0.052);
    const float arm_scale = (body.stature_m - body.head_height_m) / model_chin_m;
    follow(bone::lowerarm, 1.06F * arm_scale);
    follow(bone::hand, arm_scale);
    for (BoneIndex joint = bone::index; joint <= bone::thumb_tip; ++joint) follow(joint, body.hand_scale);

    // Thin legs still stand far enough apart for two boots.
    const float stance_m = std::max(0.09F * body.girth(0.7, 1), 0.054F * body.girth(0.6, 0.95) + 0.034F);
    place(bone::thigh, stance_m, model_hip_m, -0.035);
    const float leg_scale = body.hip_height_m / canonical[bone::thigh].translation().y();
    follow(bone::calf, leg_scale);
    follow(bone::foot, leg_scale);
    for (const BoneIndex joint : {bone::ball, bone::toe_tip}) {
        follow(joint, 0.92F * body.foot_scale);
        joints[joint].y() = leg_scale * canonical[joint].translation().y();
    }
    for (BoneIndex joint = bone::clavicle; joint <= bone::toe_tip; ++joint) {
        if (bone::opposite(joint) > joint) joints[bone::opposite(joint)] = joints[joint].cwiseProduct(Vec3(-1, 1, 1));
    }
    return joints;
}

}  // namespace

Physique::Physique(const Config& config) {
    const AgeRow& age = age_rows.at(static_cast<std::size_t>(config.age));
    is_feminine = config.figure == Figure::feminine;
    femininity = is_feminine ? age.maturity : 0;
    const float shorter = 1 - 0.045F * femininity;
    stature_m = shorter * age.stature_m;
    head_height_m = shorter * age.head_height_m;
    hip_height_m = shorter * age.hip_height_m;
    breadth = age.breadth;
    youth = age.youth;
    old_age = config.age == Age::elder ? 1 : 0;
    // There is less to lose than to gain.
    heaviness = static_cast<float>(config.build - 1) * (config.build < 1 ? 0.75F : 1.1F);
    hand_scale = 0.86F * girth(0.2, 0.88);
    foot_scale = girth(0.05, 0.9);
    joints_m = place_joints(*this);
}

float Physique::height_m(float model_y_m) const {
    if (model_y_m <= model_hip_m) return model_y_m * hip_height_m / model_hip_m;
    // A child has a little more neck than is true to life, to leave room for collars.
    const float trunk_m = stature_m - head_height_m - hip_height_m - 0.014F * youth;
    return hip_height_m + (model_y_m - model_hip_m) * trunk_m / (model_chin_m - model_hip_m);
}

float Physique::depth_m(float model_y_m, float model_z_m) const {
    const float stoop = old_age * std::clamp((model_y_m - 1.25F) / 0.3F, 0.0F, 1.0F);
    return model_z_m * hip_height_m / model_hip_m + 0.035F * stoop * stoop;
}

float Physique::girth(float gain, float feminine) const {
    return breadth * (1 + gain * heaviness) * (1 + (feminine - 1) * femininity);
}

Skeleton make_skeleton(const Physique& physique) {
    Skeleton skeleton = canonical_skeleton();
    for (BoneIndex joint = 1; joint < skeleton.size(); ++joint) {
        const BoneIndex parent = skeleton[joint].parent;
        skeleton.bones[joint].rest.translation =
            canonical_world()[parent].linear().transpose() * (physique.joints_m[joint] - physique.joints_m[parent]);
    }
    return skeleton;
}

}  // namespace fitgate::gen
