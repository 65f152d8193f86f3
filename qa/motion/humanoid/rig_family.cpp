#include "qa/motion/humanoid/rig_family.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/names.h"

namespace fitgate {
namespace {

std::vector<std::string> joints_called(const Skeleton& skeleton, std::string_view name) {
    std::vector<std::string> names = joint_names(skeleton);
    std::erase_if(names, [&](const std::string& joint) { return bare_bone_name(joint) != bare_bone_name(name); });
    return names;
}

std::string mapping_problem(const RigFamily& family, const BoneMapping& mapping, const Skeleton& source,
                            const Skeleton& target) {
    const std::vector<std::string> hips = joints_called(source, family.char_frame[0]);
    if (hips.size() > 1) return fmt::format("The file holds more than one rig ({}). Export one character.", join(hips));
    for (std::size_t i = 0; i < family.char_frame.size(); ++i) {
        if (mapping.char_frame[i] != no_bone) continue;
        return fmt::format("The rig has no bone \"{}\", which \"char_frame\" of family {} names (nearest: \"{}\").",
                           family.char_frame[i], family.name, nearest_name(family.char_frame[i], joint_names(source)));
    }
    std::vector<std::string> missing;
    for (const std::string& name : required_bones()) {
        const BoneIndex bone = find_bone(target, name);
        if (bone == no_bone || mapping.sources[bone] == no_bone) missing.push_back(name);
    }
    if (missing.empty()) return "";
    return fmt::format("Family {} finds no bone for {}. Add them to its \"bone_map\".", family.name, join(missing));
}

}  // namespace

std::vector<const RigFamily*> matching_families(const Skeleton& skeleton, std::span<const RigFamily> families) {
    std::vector<const RigFamily*> best;
    for (const RigFamily& family : families) {
        const auto is_there = [&](const std::string& name) { return find_bone(skeleton, name) != no_bone; };
        if (family.is_generic || !std::all_of(family.probe_bones.begin(), family.probe_bones.end(), is_there)) continue;
        if (!best.empty() && family.probe_bones.size() > best[0]->probe_bones.size()) best.clear();
        if (best.empty() || family.probe_bones.size() == best[0]->probe_bones.size()) best.push_back(&family);
    }
    return best;
}

BoneMapping map_bones(const RigFamily& family, const Skeleton& source, const Skeleton& target) {
    BoneMapping mapping;
    mapping.sources.assign(target.bones.size(), no_bone);
    for (const auto& [from, to] : family.bone_map) {
        const BoneIndex bone = find_bone(target, to);
        if (bone != no_bone) mapping.sources[bone] = find_bone(source, from);
    }
    for (std::size_t i = 0; i < family.char_frame.size(); ++i) {
        mapping.char_frame[i] = find_bone(source, family.char_frame[i]);
    }
    for (const auto& [from, to] : family.bone_map) {
        if (from != family.char_frame[2] || !(to.ends_with("_l") || to.ends_with("_r"))) continue;
        const BoneIndex twin = find_bone(target, to.substr(0, to.size() - 1) + (to.back() == 'l' ? 'r' : 'l'));
        if (twin != no_bone) mapping.across = mapping.sources[twin];
    }
    mapping.problem = mapping_problem(family, mapping, source, target);
    return mapping;
}

std::vector<std::string> unmapped_joints(const Skeleton& source, std::span<const BoneIndex> mapped) {
    std::vector<std::string> names;
    for (BoneIndex bone = 0; bone < source.size(); ++bone) {
        const bool is_mapped = std::find(mapped.begin(), mapped.end(), bone) != mapped.end();
        if (source[bone].is_joint && !is_mapped) names.push_back(source[bone].name);
    }
    return names;
}

std::span<const std::string> required_bones() {
    static const std::vector<std::string> names{"pelvis",     "Head",       "upperarm_l", "lowerarm_l", "hand_l",
                                                "upperarm_r", "lowerarm_r", "hand_r",     "thigh_l",    "calf_l",
                                                "foot_l",     "thigh_r",    "calf_r",     "foot_r"};
    return names;
}

std::span<const std::array<std::string, 2>> limb_segments() {
    static const std::array<std::array<std::string, 2>, 8> segments{{{"upperarm_l", "lowerarm_l"},
                                                                     {"lowerarm_l", "hand_l"},
                                                                     {"upperarm_r", "lowerarm_r"},
                                                                     {"lowerarm_r", "hand_r"},
                                                                     {"thigh_l", "calf_l"},
                                                                     {"calf_l", "foot_l"},
                                                                     {"thigh_r", "calf_r"},
                                                                     {"calf_r", "foot_r"}}};
    return segments;
}

bool is_finger_bone(std::string_view target_name) {
    return std::any_of(finger_names.begin(), finger_names.end(),
                       [&](const char* finger) { return target_name.starts_with(finger); });
}

}  // namespace fitgate
