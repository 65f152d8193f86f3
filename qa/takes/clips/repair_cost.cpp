#include "qa/takes/clips/repair_cost.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/names.h"
#include "qa/motion/humanoid/footing.h"
#include "qa/takes/clips/motion_measures.h"
#include "qa/takes/clips/seam.h"

namespace fitgate {
namespace {

/// The joints under the hips that rest near the ground.
std::vector<BoneIndex> foot_joints(const Skeleton& skeleton) {
    const std::vector<Affine> rest = rest_world_transforms(skeleton);
    const BoneIndex hips = carrying_bone(skeleton);
    std::vector<BoneIndex> feet;
    for (BoneIndex bone = hips + 1; bone < skeleton.size(); ++bone) {
        if (skeleton[bone].is_joint && descends_from(skeleton, bone, hips) &&
            rest[bone].translation().y() < 0.2F * rest[hips].translation().y())
            feet.push_back(bone);
    }
    return feet;
}

std::vector<std::string> what_got_worse(const Skeleton& skeleton, const JointPaths& before, const JointPaths& after) {
    constexpr float noticeable_mm = 5;
    WorstMoment slide;
    WorstMoment sinking;
    for (const BoneIndex foot : foot_joints(skeleton)) {
        const float lowest_m =
            std::ranges::min(before, {}, [&](const auto& frame) { return frame[foot].y(); })[foot].y();
        std::optional<Vec3> shift_at_landing;
        for (int frame = 0; frame < std::ssize(before); ++frame) {
            sinking.raise(mm_per_m * (lowest_m - after[frame][foot].y()), foot, frame);
            const Vec3 shift = (after[frame][foot] - before[frame][foot]).cwiseProduct(Vec3(1, 0, 1));
            const Vec3 landed = shift_at_landing.value_or(shift);
            const bool is_planted = before[frame][foot].y() < lowest_m + foot_contact_m;
            shift_at_landing = is_planted ? std::optional(landed) : std::nullopt;
            if (is_planted) slide.raise(mm_per_m * (shift - landed).norm(), foot, frame);
        }
    }
    std::vector<std::string> worse;
    if (slide.value > noticeable_mm)
        worse.push_back(fmt::format("{} slides {:.0f} mm more while planted (frame {})", skeleton[slide.bone].name,
                                    slide.value, slide.frame));
    if (sinking.value > noticeable_mm)
        worse.push_back(fmt::format("{} goes {:.0f} mm lower than it ever did (frame {})", skeleton[sinking.bone].name,
                                    sinking.value, sinking.frame));
    return worse;
}

}  // namespace

std::string repair_cost_text(const Skeleton& skeleton, const ClosedLoop& loop) {
    const JointPaths before = joint_paths(skeleton, loop.unblended);
    const JointPaths after = joint_paths(skeleton, loop.clip);
    WorstMoment moved;
    WorstMoment turned;
    for (int frame = 0; frame < loop.clip.frames(); ++frame) {
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            moved.raise(mm_per_m * (after[frame][bone] - before[frame][bone]).norm(), bone, frame);
            turned.raise(degrees(loop.clip.poses[frame][bone].rotation.angularDistance(
                             loop.unblended.poses[frame][bone].rotation)),
                         bone, frame);
        }
    }
    std::vector<std::string> done;
    if (loop.bridged_bones > 0)
        done.push_back(fmt::format("replaced the frames in which bones snap away ({} bones)", loop.bridged_bones));
    if (loop.dropped_frames > 0) done.push_back(fmt::format("dropped held frames ({})", loop.dropped_frames));
    if (loop.has_new_closing_frame) done.emplace_back("added a closing frame");
    if (loop.travel_m * mm_per_m >= 1)
        done.push_back(fmt::format("took out {:.0f} mm of travel", loop.travel_m * mm_per_m));
    done.push_back(
        moved.value < 0.05F && turned.value < 0.05F
            ? "moved no joint"
            : fmt::format("moved joints by up to {:.1f} mm ({}, frame {}) and turned them by up to {:.1f}° ({})",
                          moved.value, skeleton[moved.bone].name, moved.frame, turned.value,
                          skeleton[turned.bone].name));
    const std::vector<std::string> worse = what_got_worse(skeleton, before, after);
    return fmt::format("Closing the seam {}. {}", join(done),
                       worse.empty() ? "The feet are no worse." : "Worse: " + join(worse, "; ") + ".");
}

}  // namespace fitgate
