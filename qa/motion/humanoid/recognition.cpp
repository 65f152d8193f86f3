#include "qa/motion/humanoid/recognition.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/humanoid/suggest_map.h"

namespace fitgate {
namespace {

/// Exporters change case and punctuation.
std::string plain_spelling(std::string_view name) {
    std::string plain = to_lower(bare_bone_name(name));
    std::erase_if(plain, [](char letter) { return std::string_view(" ._-").find(letter) != std::string_view::npos; });
    return plain;
}

template <class Change>
void rename_bones(RigFamily& family, Change change) {
    std::ranges::for_each(family.probe_bones, change);
    std::ranges::for_each(family.char_frame, change);
    for (auto& line : family.bone_map) change(line.first);
}

bool has_probes(const Skeleton& skeleton, const RigFamily& family) {
    return std::ranges::all_of(family.probe_bones,
                               [&](const std::string& name) { return find_bone(skeleton, name) != no_bone; });
}

/// Two characters' maps may both be copies of one family.
bool disagree(const RigFamily& one, const RigFamily& other) {
    return std::ranges::any_of(one.bone_map, [&](const auto& line) {
        return std::ranges::any_of(other.bone_map, [&](const auto& rival) {
            return (line.first == rival.first) != (line.second == rival.second);
        });
    });
}

RecognisedRig tried(const Skeleton& skeleton, RigFamily family) {
    std::string problem = map_bones(family, skeleton, canonical_skeleton()).problem;
    return {std::move(family), false, std::move(problem)};
}

std::optional<RecognisedRig> by_vrm_map(const Skeleton& skeleton, std::span<const RigFamily> families) {
    const auto names = std::ranges::find(families, "vrm", &RigFamily::name);
    if (names == families.end()) return std::nullopt;
    RigFamily family = *names;
    family.is_generic = false;
    rename_bones(family, [&](std::string& name) {
        const auto bone = std::ranges::find(skeleton.bones, name, &Bone::humanoid);
        name = bone == skeleton.bones.end() ? "" : bone->name;
    });
    std::erase_if(family.bone_map, [](const auto& line) { return line.first.empty(); });
    if (family.bone_map.empty()) return std::nullopt;
    RecognisedRig rig = tried(skeleton, std::move(family));
    return rig.problem.empty() ? std::optional(rig) : std::nullopt;
}

std::optional<RecognisedRig> by_convention(const Skeleton& skeleton, std::span<const RigFamily> families) {
    std::optional<RecognisedRig> best;
    for (const RigFamily& family : families) {
        if (!family.is_generic || (best && family.probe_bones.size() < best->family.probe_bones.size())) continue;
        RecognisedRig rig = tried(skeleton, spelt_as_in(skeleton, family));
        if (rig.problem.empty() && has_probes(skeleton, rig.family)) best = std::move(rig);
    }
    return best;
}

RecognisedRig by_shape(const Character& character) {
    try {
        RecognisedRig rig = tried(character.skeleton, suggest_map(character, "guessed"));
        rig.is_guessed = true;
        return rig;
    } catch (const InputError&) {
        return {.problem = "No family has this rig, and its bones do not make two arms, two legs and a head."};
    }
}

}  // namespace

RigFamily spelt_as_in(const Skeleton& skeleton, RigFamily family) {
    if (!family.is_generic) return family;
    std::map<std::string, std::string> names;
    for (const std::string& name : joint_names(skeleton)) names.emplace(plain_spelling(name), bare_bone_name(name));
    const std::string first = plain_spelling(family.probe_bones[0]);
    std::optional<std::string> prefix;
    for (const auto& named : names) {
        if (!named.first.ends_with(first)) continue;
        const std::string start = named.first.substr(0, named.first.size() - first.size());
        const auto is_there = [&](const std::string& probe) { return names.contains(start + plain_spelling(probe)); };
        if (std::ranges::all_of(family.probe_bones, is_there) && (!prefix || start.size() < prefix->size()))
            prefix = start;
    }
    rename_bones(family, [&](std::string& name) {
        if (const auto found = names.find(prefix.value_or("") + plain_spelling(name)); found != names.end())
            name = found->second;
    });
    family.is_generic = false;
    return family;
}

RecognisedRig recognise_rig(const Character& character, std::span<const RigFamily> families) {
    const Skeleton& skeleton = character.skeleton;
    const std::vector<const RigFamily*> matches = matching_families(skeleton, families);
    for (const RigFamily* other : matches) {
        if (!disagree(*matches[0], *other)) continue;
        return {*other, false,
                fmt::format("Families {} and {} fit equally well, and disagree. Give one of them more probe bones.",
                            matches[0]->name, other->name)};
    }
    std::optional<RecognisedRig> matched;
    if (!matches.empty())
        matched = tried(skeleton, *std::ranges::max(matches, {}, [&](const RigFamily* family) {
                            return std::ranges::count_if(family->bone_map, [&](const auto& line) {
                                return find_bone(skeleton, line.first) != no_bone;
                            });
                        }));
    // A mistake in a studio's own map must not be passed over.
    if (matched && !matched->family.is_shipped) return *matched;
    if (const std::optional<RecognisedRig> mapped = by_vrm_map(skeleton, families)) return *mapped;
    if (matched && matched->problem.empty()) return *matched;
    if (const std::optional<RecognisedRig> usual = by_convention(skeleton, families)) return *usual;
    RecognisedRig guessed = by_shape(character);
    return matched && !guessed.problem.empty() ? *matched : guessed;
}

RigFamily pinned_copy(RigFamily family, const Skeleton& skeleton, const std::string& name) {
    family.notes = fmt::format("Copied from the family {} by fitgate suggest-map.", family.name);
    family.name = name;
    family.version = 1;
    std::erase_if(family.bone_map, [&](const auto& line) { return find_bone(skeleton, line.first) == no_bone; });
    family.probe_bones.clear();
    for (const auto& [own, canonical] : family.bone_map) {
        if (!is_finger_bone(canonical) && !canonical.ends_with("_r")) family.probe_bones.push_back(own);
    }
    return family;
}

}  // namespace fitgate
