#include "qa/analysis/rest/policy.h"

#include <algorithm>

#include "qa/model/words.h"
#include "qa/motion/humanoid/bone_words.h"

namespace fitgate {
namespace {

/// A hilt inside a fist looks just like a buried bracer. But a gauntlet is about as large as the hand whose skin it
/// follows, and a sword is far larger, or hangs on a socket that moves no skin.
bool is_held(const Character& character, std::span<const Surface> surfaces, std::size_t index, const Policy& policy) {
    const Skeleton& skeleton = character.skeleton;
    const Part& part = character.parts[index];
    if (policy.is_placed) return true;
    if (part.role != Role::rigid || declares_fit(part) || policy.is_plate) return false;
    const BoneIndex carrier = nearest_joint(skeleton, part.mesh.joints[0].bone);
    BoneIndex hand = carrier;
    while (hand != no_bone && !has_word(skeleton[hand].name, {"hand"})) hand = skeleton[hand].parent;
    if (hand == no_bone) return false;

    Box carried_skin;
    for (std::size_t skin = 0; skin < surfaces.size(); ++skin) {
        const Mesh& mesh = character.parts[skin].mesh;
        const Surface& surface = surfaces[skin];
        for (std::size_t point = 0; character.parts[skin].role == Role::skin && point < surface.vertices.size();
             ++point) {
            if (mesh.joints[mesh.influences_of(surface.vertices[point])[0].joint].bone == carrier)
                carried_skin.extend(surface.rest_m[point]);
        }
    }
    constexpr float far_larger = 2.5F;
    return carried_skin.isEmpty() ||
           surfaces[index].rest_tree.bounds().diagonal().norm() > far_larger * carried_skin.diagonal().norm();
}

bool lies_around_a_bone(const Surface& surface, std::span<const BoneSegment> segments) {
    constexpr int ray_count = 12;
    const Box bounds = surface.rest_tree.bounds();
    return std::ranges::any_of(segments, [&](const BoneSegment& segment) {
        return std::ranges::any_of(std::array{0.1F, 0.5F, 0.9F}, [&](float along) {
            const Vec3 point = segment.head_m + along * (segment.tail_m - segment.head_m);
            int hits = 0;
            for (int ray = 0; ray < ray_count && bounds.contains(point); ++ray) {
                const Vec3 direction = spread_direction(ray, ray_count, -1, 1);
                hits += surface.rest_wall().is_pierced(point, direction, 0, bounds.diagonal().norm()) ? 1 : 0;
            }
            return 2 * hits >= ray_count;
        });
    });
}

/// A solid on one knee lies along the normals of the other, which it is not meant to cover.
std::vector<bool> bones_of_other_side(const Skeleton& skeleton, const std::string& slot) {
    std::vector<bool> is_foreign;
    is_foreign.reserve(skeleton.bones.size());
    for (const Bone& bone : skeleton.bones)
        is_foreign.push_back(read_bone_name(slot).side * read_bone_name(bone.name).side < 0);
    return is_foreign;
}

}  // namespace

bool Policy::may_cover(const Policy& inner) const {
    if (kind == Kind::skin || kind == Kind::feature) return false;
    if (inner.kind == Kind::skin) return true;
    if (is_held || inner.is_held || (is_plate && inner.is_plate)) return false;
    // Hair is no wall, but for the scalp.
    return kind != Kind::hair && (inner.kind != Kind::hair || is_hat);
}

std::vector<Policy> find_policies(const Character& character, std::span<const Surface> surfaces,
                                  const Landmarks& landmarks) {
    constexpr float hat_scalp_share = 0.45F;
    std::vector<BoneSegment> inner_bones = landmarks.core;
    const std::vector<Affine> world = rest_world_transforms(character.skeleton);
    for (BoneIndex bone = 0; landmarks.spine.empty() && bone < character.skeleton.size(); ++bone) {
        const BoneIndex parent = character.skeleton[bone].parent;
        if (parent != no_bone && character.skeleton[parent].is_joint)
            inner_bones.push_back({parent, world[parent].translation(), world[bone].translation()});
    }
    std::vector<Policy> policies;
    for (std::size_t index = 0; index < surfaces.size(); ++index) {
        const Part& part = character.parts[index];
        Policy& policy = policies.emplace_back(Policy{kind_of(part), read_traits(part)});
        if (policy.kind != Kind::cloth && policy.kind != Kind::gear) continue;
        policy.is_placed = policy.traits.is_placed;
        policy.is_plate = policy.traits.plate_slot.has_value();
        policy.is_held = is_held(character, surfaces, index, policy);
        if (policy.traits.plate_slot)
            policy.is_foreign = bones_of_other_side(character.skeleton, *policy.traits.plate_slot);
        if (policy.is_held) continue;
        policy.is_hat = landmarks.scalp_share(surfaces[index].rest_wall()) >= hat_scalp_share;
        policy.stands_in = lies_around_a_bone(surfaces[index], inner_bones);
        // A shield or a bag has its slot.
        policy.must_cover = !policy.is_plate && !policy.stands_in;
    }
    return policies;
}

bool declares_fit(const Part& part) {
    return part.declared.layer || part.declared.stand_off_m || !part.declared.covers.empty();
}

}  // namespace fitgate
