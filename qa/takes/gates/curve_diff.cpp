#include "qa/takes/gates/curve_diff.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/motion/humanoid/baked_clip.h"

namespace fitgate {
namespace {

constexpr std::string_view diff_rotation = "curve-diff.rotation";
constexpr std::string_view diff_translation = "curve-diff.translation";
constexpr std::string_view diff_scale = "curve-diff.scale";
constexpr std::string_view diff_frame_count = "curve-diff.frame-count";
constexpr std::string_view diff_length = "curve-diff.length";
constexpr std::string_view diff_bone_missing = "curve-diff.bone-missing";

constexpr std::array<CodeInfo, 6> diff_codes{{
    {diff_rotation, "A bone's quaternion differs from the known-good clip's."},
    {diff_translation, "The pelvis, or another bone, is somewhere else in its parent's space."},
    {diff_scale, "A bone's scale differs."},
    {diff_frame_count, "The clips differ in their number of frames."},
    {diff_length, "The clips have as many frames, at another rate."},
    {diff_bone_missing, "A bone is in only one of the two files."},
}};

constexpr std::array<LimitInfo, 3> diff_limits{{
    {"quaternion", 1e-4, 0, 2, "How far a component of a quaternion may differ, once signs are aligned."},
    {"translation_m", 1e-4, 0, 100, "How far a bone's translation may differ."},
    {"scale", 1e-4, 0, 100, "How far a component of a bone's scale may differ."},
}};

constexpr const char* diff_remedy =
    "If the bone map or the retargeter was not meant to change, undo the change. If it was, look at the new clip and "
    "make it the known-good one.";

/// The frames in which one property of one bone is over its limit.
struct Divergence {
    float worst = 0;
    int frame = 0;
    int first_frame = -1;
    int last_frame = 0;

    void add(int at, float difference, double limit) {
        if (difference > worst) std::tie(worst, frame) = std::pair(difference, at);
        if (difference <= limit) return;
        if (first_frame < 0) first_frame = at;
        last_frame = at;
    }
};

struct ComparedClips {
    const Skeleton& known_skeleton;
    const Skeleton& skeleton;
    BakedClip known;
    BakedClip clip;
    JointPaths known_paths = joint_paths(known_skeleton, known);
    JointPaths paths = joint_paths(skeleton, clip);
    std::vector<Affine> rest = rest_world_transforms(skeleton);
    std::vector<BoneIndex> known_bones{};  ///< For each bone of `skeleton`.

    /// The farthest that the bone, or any joint that it carries, is from where it was.
    float world_error_mm(BoneIndex bone, int frame) const {
        float error_m = 0;
        for (BoneIndex below = bone; below < skeleton.size(); ++below) {
            if (known_bones[below] == no_bone || !descends_from(skeleton, below, bone)) continue;
            error_m = std::max(error_m, (paths[frame][below] - known_paths[frame][known_bones[below]]).norm());
        }
        return error_m * mm_per_m;
    }
};

void compare_bone(const ComparedClips& clips, BoneIndex bone, const Limits& limits, CaseResult& result) {
    const BoneIndex parent = clips.skeleton[bone].parent;
    const float unit_m = parent == no_bone ? 1 : mean_scale(clips.rest[parent]);
    const std::array allowed{limits.get(curve_diff_gate, "quaternion"), limits.get(curve_diff_gate, "translation_m"),
                             limits.get(curve_diff_gate, "scale")};
    Divergence rotation;
    Divergence translation;
    Divergence scale;
    double& largest_mm = result.metrics["max_world_error_mm"];
    for (int frame = 0; frame < clips.clip.frames(); ++frame) {
        const Transform& was = clips.known.poses[frame][clips.known_bones[bone]];
        const Transform& is = clips.clip.poses[frame][bone];
        // q and -q are the same rotation; exporters flip sign freely.
        const float sign = was.rotation.dot(is.rotation) < 0 ? -1 : 1;
        rotation.add(frame, (was.rotation.coeffs() - sign * is.rotation.coeffs()).cwiseAbs().maxCoeff(), allowed[0]);
        translation.add(frame, unit_m * (was.translation - is.translation).norm(), allowed[1]);
        scale.add(frame, (was.scale - is.scale).cwiseAbs().maxCoeff(), allowed[2]);
        const Vec3 error_m = clips.paths[frame][bone] - clips.known_paths[frame][clips.known_bones[bone]];
        largest_mm = std::max<double>(mm_per_m * error_m.norm(), largest_mm);
    }
    const auto report = [&](const Divergence& seen, std::string_view code, const std::string& figure,
                            const std::string& how) {
        double& largest = result.metrics["max_" + figure];
        largest = std::max<double>(largest, seen.worst);
        if (seen.first_frame < 0) return;
        const std::string& name = clips.skeleton[bone].name;
        const float error_mm = clips.world_error_mm(bone, seen.frame);
        result.findings.push_back(
            {.code = std::string(code),
             .message = fmt::format("{} is {} at frame {}, with a world-space error of {:.1f} mm.", name, how,
                                    seen.frame, error_mm),
             .remedy = diff_remedy,
             .bone = name,
             .first_frame = seen.first_frame,
             .last_frame = seen.last_frame,
             .frame = seen.frame,
             .time_s = clips.clip.step_s * static_cast<float>(seen.frame),
             .position_m = clips.paths[seen.frame][bone],
             .figures = {{figure, seen.worst}, {"world_error_mm", error_mm}}});
    };
    const float angle_rad = clips.known.poses[rotation.frame][clips.known_bones[bone]].rotation.angularDistance(
        clips.clip.poses[rotation.frame][bone].rotation);
    report(rotation, diff_rotation, "quaternion_error", fmt::format("turned {:.2f}° differently", degrees(angle_rad)));
    report(translation, diff_translation, "translation_error_m",
           fmt::format("moved {:.2f} mm", translation.worst * mm_per_m));
    report(scale, diff_scale, "scale_error", fmt::format("scaled differently by {:.4f}", scale.worst));
}

void report_missing_bones(const Skeleton& from, const Skeleton& in, const char* which, CaseResult& result) {
    for (const std::string& name : joint_names(from)) {
        if (find_bone(in, name) != no_bone) continue;
        result.findings.push_back({.code = std::string(diff_bone_missing),
                                   .message = fmt::format("{} is only in the {} clip's rig.", name, which),
                                   .remedy = "Compare clips that were made for the same target rig.",
                                   .bone = name});
    }
}

}  // namespace

const GateInfo curve_diff_gate{"curve-diff", 1, "A clip has the same curves as its known-good twin.", diff_codes,
                               diff_limits};

CaseResult measure_curve_diff(const Skeleton& known_skeleton, const Clip& known, const Skeleton& skeleton,
                              const Clip& clip, const Limits& limits) {
    ComparedClips clips{known_skeleton, skeleton, bake_clip(known_skeleton, known), bake_clip(skeleton, clip)};
    CaseResult result{.clip = clip.name, .gate = std::string(curve_diff_gate.name)};
    result.metrics = {{"frames", clips.clip.frames()}, {"bones", 0}};
    report_missing_bones(known_skeleton, skeleton, "known-good", result);
    report_missing_bones(skeleton, known_skeleton, "new", result);
    if (clips.known.frames() != clips.clip.frames()) {
        result.findings.push_back({.code = std::string(diff_frame_count),
                                   .message = fmt::format("The clip has {} frames; the known-good one has {}.",
                                                          clips.clip.frames(), clips.known.frames()),
                                   .remedy = diff_remedy,
                                   .figures = {{"known_frames", clips.known.frames()}}});
        return result;
    }
    constexpr float same_length_s = 1e-3F;
    if (std::abs(clips.known.length_s() - clips.clip.length_s()) > same_length_s) {
        result.findings.push_back({.code = std::string(diff_length),
                                   .message = fmt::format("The clip lasts {:.3f} s; the known-good one lasts {:.3f} s.",
                                                          clips.clip.length_s(), clips.known.length_s()),
                                   .remedy = diff_remedy,
                                   .figures = {{"known_length_s", clips.known.length_s()}}});
    }
    for (const Bone& bone : skeleton.bones) clips.known_bones.push_back(find_bone(known_skeleton, bone.name));
    const auto first_of_bones = std::ssize(result.findings);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (clips.known_bones[bone] == no_bone) continue;
        compare_bone(clips, bone, limits, result);
        ++result.metrics["bones"];
    }
    std::stable_sort(result.findings.begin() + first_of_bones, result.findings.end(), [](const auto& a, const auto& b) {
        return std::round(a.figures.at("world_error_mm")) > std::round(b.figures.at("world_error_mm"));
    });
    return result;
}

}  // namespace fitgate
