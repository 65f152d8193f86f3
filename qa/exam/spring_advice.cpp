#include "qa/exam/spring_advice.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "qa/motion/springs.h"

namespace fitgate {
namespace {

/// For each bone, the chain that swings it or a bone above it, or null.
std::vector<const SpringChain*> chains_by_bone(const Skeleton& skeleton) {
    std::vector<const SpringChain*> chains(skeleton.bones.size(), nullptr);
    for (const SpringChain& chain : skeleton.springs) {
        for (const SpringBone& spring : chain.bones) chains[spring.bone] = &chain;
    }
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (chains[bone] == nullptr && skeleton[bone].parent != no_bone) chains[bone] = chains[skeleton[bone].parent];
    }
    return chains;
}

/// The chain that has a good share of the part's vertex nearest to the place, or null.
const SpringChain* chain_near(const Mesh& mesh, const Posture& posture, const Vec3& place_m,
                              std::span<const SpringChain* const> chains) {
    constexpr float good_share = 0.2F;
    if (std::ranges::none_of(mesh.joints, [&](const Joint& joint) { return chains[joint.bone] != nullptr; }))
        return nullptr;
    const std::vector<Vec3> points_m = skin_mesh(mesh, posture);
    const auto nearest =
        std::ranges::min_element(points_m, {}, [&](const Vec3& point_m) { return (point_m - place_m).squaredNorm(); });
    const SpringChain* heaviest = nullptr;
    float share = 0;
    for (const Influence& influence : mesh.influences_of(nearest - points_m.begin())) {
        const SpringChain* chain = chains[mesh.joints[influence.joint].bone];
        if (heaviest == nullptr) heaviest = chain;
        share += chain == nullptr ? 0 : influence.weight;
    }
    return share >= good_share ? heaviest : nullptr;
}

std::string spring_remedy(const Skeleton& skeleton, const Posture& posture, const SpringChain& chain, const Part& part,
                          const Finding& finding) {
    constexpr float near_m = 0.05F;
    const Collider* nearest = nullptr;
    bool is_listed = false;
    float least_m = std::numeric_limits<float>::max();
    for (std::uint32_t number = 0; number < skeleton.colliders.size(); ++number) {
        const Collider& collider = skeleton.colliders[number];
        const float gap_m = clearance_m(collider, posture.world[collider.bone], finding.position_m);
        if (collider.shape != Collider::Shape::capsule || collider.radius_m == 0 || gap_m > near_m) continue;
        // One that the chain already heeds is the easier to change.
        const bool lists_it = std::ranges::count(chain.colliders, number) > 0;
        const float rank_m = gap_m - (lists_it ? near_m / 2 : 0);
        if (rank_m >= least_m) continue;
        least_m = rank_m;
        nearest = &collider;
        is_listed = lists_it;
    }
    const std::string swings = fmt::format("{} swings there on the spring chain \"{}\".", part.name, chain.name);
    if (nearest == nullptr)
        return fmt::format("{} Give the chain a collider on {}.", swings,
                           finding.bone.empty() ? "the limb under it" : finding.bone);
    const std::string collider = fmt::format("the collider \"{}\" on {}", nearest->name, skeleton[nearest->bone].name);
    if (!is_listed) return fmt::format("{} Add {} to that chain's colliders.", swings, collider);
    return fmt::format(
        "{} Enlarge {}, now {:.0f} mm in radius, or raise the chain's hit radius; if it passes between two strands, "
        "add one.",
        swings, collider, nearest->radius_m * mm_per_m);
}

}  // namespace

void advise_on_springs(const Character& character, const Playback& playback, CaseResult& result) {
    if (!playback.has_springs) return;
    const std::vector<const SpringChain*> chains = chains_by_bone(character.skeleton);
    for (Finding& finding : result.findings) {
        if (finding.severity == Severity::info || finding.inner.empty() || finding.outer.empty()) continue;
        const Posture posture = posture_at(character.skeleton, playback, worst_time_s(playback, finding));
        for (const std::string& name : {finding.outer, finding.inner}) {
            const auto part = std::ranges::find(character.parts, name, &Part::name);
            const SpringChain* chain =
                part == character.parts.end() ? nullptr : chain_near(part->mesh, posture, finding.position_m, chains);
            if (chain == nullptr) continue;
            finding.remedy = spring_remedy(character.skeleton, posture, *chain, *part, finding);
            break;
        }
    }
}

}  // namespace fitgate
