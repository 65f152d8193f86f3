#pragma once

#include "qa/generate/config.h"
#include "qa/model/skeleton.h"

namespace fitgate::gen {

/// How one body differs from the model that the body's tables describe: a masculine adult of average build.
struct Physique {
    explicit Physique(const Config& config);

    /// The height on this body of what is at `model_y_m` on the model.
    float height_m(float model_y_m) const;
    /// The same for depth, which takes in an elder's stoop.
    float depth_m(float model_y_m, float model_z_m) const;
    /// The factor on a thickness that gains `gain` of the build and becomes `feminine` times as great on a woman.
    float girth(float gain, float feminine) const;

    float stature_m;
    float head_height_m;
    float hip_height_m;
    float breadth;     ///< The factor on widths and depths, before figure and build.
    float femininity;  ///< From 0 to 1; a child's trunk has none.
    float youth;       ///< From 0 to 1.
    float old_age;     ///< 0 or 1.
    float heaviness;   ///< 0 at the average build.
    float hand_scale;
    float foot_scale;
    bool is_feminine;

    std::vector<Vec3> joints_m;  ///< By bone, at rest.
};

/// The canonical rig with this body's bone lengths.
Skeleton make_skeleton(const Physique& physique);

}  // namespace fitgate::gen
