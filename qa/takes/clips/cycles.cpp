#include "qa/takes/clips/cycles.h"

#include <algorithm>

#include "qa/motion/humanoid/rig_family.h"
#include "qa/takes/clips/seam.h"

namespace fitgate {
namespace {

/// A column for each frame: where the joints are over the ground under the hips, and where they are going.
Eigen::MatrixXf motion_states(const Skeleton& skeleton, const BakedClip& clip) {
    constexpr float look_ahead_s = 0.1F;
    const JointPaths paths = joint_paths(skeleton, clip);
    const BoneIndex hips = carrying_bone(skeleton);
    const int reach = std::max(1, static_cast<int>(0.02F / clip.step_s));
    Eigen::MatrixXf states(6 * required_bones().size(), clip.frames());
    for (Eigen::Index joint = 0; joint < std::ssize(required_bones()); ++joint) {
        const BoneIndex bone = find_bone(skeleton, required_bones()[joint]);
        for (int frame = 0; frame < clip.frames(); ++frame) {
            const int before = std::max(frame - reach, 0);
            const int after = std::min(frame + reach, clip.frames() - 1);
            states.col(frame).segment<6>(6 * joint)
                << paths[frame][bone] - paths[frame][hips].cwiseProduct(Vec3(1, 0, 1)),
                look_ahead_s * (paths[after][bone] - paths[before][bone]) /
                    (clip.step_s * static_cast<float>(std::max(after - before, 1)));
        }
    }
    return states;
}

}  // namespace

std::optional<FrameRange> find_cycle(const Skeleton& skeleton, const BakedClip& clip) {
    constexpr float shortest_s = 0.4F;
    constexpr float longest_s = 6;
    constexpr float widest_gap = 0.25F;
    // Without this, standing still would be the best loop of any take.
    constexpr float least_gap_m = 0.02F;
    constexpr float cost_per_s = 0.3F;
    const Eigen::MatrixXf states = motion_states(skeleton, clip);
    const int shortest = std::max(fewest_frames_per_loop, static_cast<int>(shortest_s / clip.step_s));
    const int longest = static_cast<int>(longest_s / clip.step_s);
    std::optional<FrameRange> best;
    float least_cost = std::numeric_limits<float>::max();
    for (int first = 0; first + shortest < clip.frames(); ++first) {
        float furthest_m = 0;
        for (int last = first + 1; last < std::min(clip.frames(), first + longest + 1); ++last) {
            const float gap_m = (states.col(last) - states.col(first)).norm();
            furthest_m = std::max(furthest_m, gap_m);
            const float share = (gap_m + least_gap_m) / furthest_m;
            const float cost = share * (1 + cost_per_s * clip.step_s * static_cast<float>(last - first));
            if (last - first < shortest || !(share < widest_gap) || cost >= least_cost) continue;
            least_cost = cost;
            best = {first, last};
        }
    }
    return best;
}

}  // namespace fitgate
