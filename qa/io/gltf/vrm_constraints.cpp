#include <algorithm>

#include <fmt/format.h>

#include "qa/io/detail/vrm_file.h"

namespace fitgate {
namespace {

/// Such as "Y" or "NegativeZ".
Vec3 constraint_axis(const GltfJson& said, const char* key) {
    const std::string word = said.at(key);
    if (word.empty() || word.back() < 'X' || word.back() > 'Z')
        throw DamagedFile(fmt::format("a constraint has an unknown {}", key));
    return Vec3::Unit(word.back() - 'X') * (word.starts_with("Negative") ? -1 : 1);
}

Constraint read_vrm_constraint(const VrmFile& file, const GltfJson& types, BoneIndex bone) {
    Constraint constraint{.bone = bone};
    const GltfJson& said = types.at(types.contains("roll") ? "roll" : types.contains("aim") ? "aim" : "rotation");
    if (types.contains("roll")) {
        constraint.type = Constraint::Type::roll;
        constraint.axis = constraint_axis(said, "rollAxis");
    } else if (types.contains("aim")) {
        constraint.type = Constraint::Type::aim;
        constraint.axis = constraint_axis(said, "aimAxis");
    }
    constraint.source = file.bone(said.at("source"));
    if (constraint.source == no_bone) throw DamagedFile("a constraint names a node that does not exist");
    constraint.weight = VrmFile::number(said, "weight", 1);
    return constraint;
}

/// An aim needs the place in the world of both its bones; the others need only the source's own turn.
bool waits_for_another(const Constraint& constraint, const Skeleton& skeleton, const std::vector<bool>& is_pending) {
    if (constraint.type != Constraint::Type::aim) return is_pending[constraint.source];
    for (const BoneIndex end : {constraint.bone, constraint.source}) {
        for (BoneIndex above = skeleton[end].parent; above != no_bone; above = skeleton[above].parent) {
            if (is_pending[above] && above != constraint.bone) return true;
        }
    }
    return false;
}

}  // namespace

void read_vrm_constraints(const VrmFile& file, Skeleton& skeleton) {
    constexpr std::size_t most_constraints = 1000;
    std::vector<Constraint> pending;
    std::vector<bool> is_pending(skeleton.bones.size(), false);
    for (std::size_t node = 0; node < file.tree.bone_of_node.size(); ++node) {
        const GltfJson& types =
            VrmFile::at(file.json.at("nodes").at(node), "/extensions/VRMC_node_constraint/constraint");
        if (types.is_null()) continue;
        is_pending[pending.emplace_back(read_vrm_constraint(file, types, file.tree.bone_of_node[node])).bone] = true;
        require_within_limit(pending.size(), most_constraints, "constraints");
    }
    while (!pending.empty()) {
        const auto ready = std::ranges::find_if(
            pending, [&](const Constraint& next) { return !waits_for_another(next, skeleton, is_pending); });
        if (ready == pending.end())
            throw DamagedFile(
                fmt::format("the constraint on \"{}\" depends on itself", skeleton[pending[0].bone].name));
        is_pending[skeleton.constraints.emplace_back(*ready).bone] = false;
        pending.erase(ready);
    }
}

}  // namespace fitgate
