#include "qa/motion/humanoid/rig_survey.h"

#include <algorithm>

#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/humanoid/bind_pose.h"

namespace fitgate {
namespace {

/// The index into `finger_names` that a chain's names give, or -1.
int named_finger(const RigSurvey& rig, std::span<const BoneIndex> chain) {
    for (const BoneIndex bone : chain) {
        const BoneWords& name = rig.names[bone];
        if (name.has({"thumb"})) return 0;
        if (name.has({"index", "pointer"})) return 1;
        if (name.has({"middle", "mid", "fingers"})) return 2;
        if (name.has({"ring"})) return 3;
        if (name.has({"pinky", "pinkie", "little"})) return 4;
    }
    return -1;
}

/// Each chain from a knuckle to a tip, without the bones inside the palm.
std::vector<std::vector<BoneIndex>> finger_chains(const RigSurvey& rig, BoneIndex hand) {
    constexpr std::size_t most_joints = 4;
    std::vector<std::vector<BoneIndex>> chains;
    for (const BoneIndex tip : rig.tips_below(hand)) {
        std::vector<BoneIndex> chain = rig.path(hand, tip);
        const auto is_in_palm = [&](BoneIndex bone) {
            const BoneWords& name = rig.names[bone];
            return chain.size() > most_joints || rig.tips_below(bone).size() > 1 ||
                   name.has({"palm", "metacarpal", "carpal", "base"}) ||
                   (!name.words.empty() && name.words.back() == "hand");
        };
        while (!chain.empty() && is_in_palm(chain[0])) chain.erase(chain.begin());
        if (chain.size() > 1) chains.push_back(std::move(chain));
    }
    return chains;
}

}  // namespace

BoneIndex RigSurvey::common_ancestor(BoneIndex a, BoneIndex b) const {
    while (a != no_bone && !descends_from(skeleton, b, a)) a = skeleton[a].parent;
    return a;
}

std::vector<BoneIndex> RigSurvey::path(BoneIndex top, BoneIndex bottom) const {
    std::vector<BoneIndex> bones;
    for (; bottom != top && bottom != no_bone; bottom = skeleton[bottom].parent) bones.push_back(bottom);
    std::reverse(bones.begin(), bones.end());
    return bones;
}

std::vector<BoneIndex> RigSurvey::tips_below(BoneIndex top) const {
    std::vector<BoneIndex> tips;
    std::vector<BoneIndex> pending = children[top];
    for (std::size_t i = 0; i < pending.size(); ++i) {
        const std::vector<BoneIndex>& below = children[pending[i]];
        if (below.empty()) tips.push_back(pending[i]);
        pending.insert(pending.end(), below.begin(), below.end());
    }
    return tips;
}

RigSurvey survey_rig(const Character& character) {
    const Skeleton& skeleton = character.skeleton;
    RigSurvey rig{skeleton};
    rig.children.resize(skeleton.bones.size());
    for (const Affine& world : bind_pose(character)) rig.points.emplace_back(world.translation());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneWords& name = rig.names.emplace_back(read_bone_name(skeleton[bone].name));
        rig.is_body.push_back(skeleton[bone].is_joint &&
                              !name.has({"ik", "pole", "target", "control", "ctrl", "mch", "slot", "handslot", "prop",
                                         "socket", "weapon", "share"}));
        if (rig.is_body[bone] && skeleton[bone].parent != no_bone) rig.children[skeleton[bone].parent].push_back(bone);
    }
    // What stands before "Hips" is the rig's own name, and is on its other bones too.
    const auto hips = std::ranges::find_if(rig.names, [](const BoneWords& name) {
        return name.words.size() == 2 && BoneWords{{name.words[1]}}.is({"hips", "pelvis"});
    });
    const std::string prefix = hips == rig.names.end() ? "" : hips->words[0];
    for (BoneWords& name : rig.names) {
        if (name.words.size() > 1 && name.words[0] == prefix) name.words.erase(name.words.begin());
    }

    // Bones above the first fork only carry the body, and may lie far from it.
    Box box;
    std::vector<bool> is_below_fork(skeleton.bones.size(), false);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        is_below_fork[bone] = parent != no_bone && (is_below_fork[parent] || rig.children[parent].size() > 1);
        if (rig.is_body[bone] && is_below_fork[bone]) box.extend(rig.points[bone]);
    }
    if (box.isEmpty()) return rig;
    // A body is thinnest from front to back, so a rig that is thinnest in Y has Z up.
    const Vec3 size = box.sizes();
    const int up = size.y() < std::min(size.x(), size.z()) ? 2 : 1;
    const int across = up == 1 && size.z() > size.x() ? 2 : 0;
    const Vec3 ahead = Vec3::Unit(across).cross(Vec3::Unit(up));
    for (Vec3& point : rig.points) {
        const Vec3 centred = point - box.center();
        point = Vec3(centred[across], point[up] - box.min()[up], centred.dot(ahead)) / std::max(size[up], 1e-9F);
    }
    return rig;
}

std::array<std::vector<BoneIndex>, 5> find_fingers(const RigSurvey& rig, BoneIndex hand) {
    std::array<std::vector<BoneIndex>, 5> fingers;
    std::vector<std::vector<BoneIndex>> chains = finger_chains(rig, hand);
    bool any_is_named = false;
    for (const std::vector<BoneIndex>& chain : chains) {
        const int finger = named_finger(rig, chain);
        if (finger >= 0 && chain.size() > fingers[finger].size()) fingers[finger] = chain;
        any_is_named = any_is_named || finger >= 0;
    }
    if (any_is_named || chains.size() < 2 || chains.size() > fingers.size()) return fingers;

    // The thumb starts nearest the wrist, and the others follow in order of their distance from it.
    const auto nearest_to = [&](BoneIndex bone) {
        return
            [&rig, bone](const auto& a, const auto& b) { return rig.distance(a[0], bone) < rig.distance(b[0], bone); };
    };
    std::stable_sort(chains.begin(), chains.end(), nearest_to(hand));
    std::stable_sort(chains.begin() + 1, chains.end(), nearest_to(chains[0][1]));
    std::move(chains.begin(), chains.end(), fingers.begin());
    return fingers;
}

}  // namespace fitgate
