#include "qa/analysis/reuse/hinges.h"

#include <algorithm>
#include <map>
#include <utility>

namespace fitgate {

std::vector<JointPose> joint_poses(const Skeleton& skeleton, std::span<const Affine> rest, const Posture& posture) {
    std::vector<Affine> to_rest(rest.size());
    std::vector<JointPose> joints(rest.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const Affine moved = posture.world[bone] * rest[bone].inverse();
        to_rest[bone] = moved.inverse();
        const BoneIndex parent = skeleton[bone].parent;
        const Affine own = parent == no_bone ? moved : to_rest[parent] * moved;
        joints[bone] = {own.linear(), own * rest[bone].translation() - rest[bone].translation()};
    }
    return joints;
}

Detour::Detour(std::span<const JointPose> from, std::span<const JointPose> now, std::span<const JointPose> to) {
    const auto products = [](const auto& way, const auto& step) {
        return Vec3(way.squaredNorm(), way.cwiseProduct(step).sum(), step.squaredNorm());
    };
    for (std::size_t bone = 0; bone < now.size(); ++bone) {
        // A small turn changes a matrix by √2 times its angle.
        turns.emplace_back(products(to[bone].turn - from[bone].turn, now[bone].turn - from[bone].turn) / 2);
        shifts_m2.push_back(products(to[bone].shift_m - from[bone].shift_m, now[bone].shift_m - from[bone].shift_m));
    }
}

/// A joint moves each point by its spoke, times the share of it that the joint carries. So the spread of those over
/// some points bounds how far it moves them against each other.
class Hinges::Gauge {
public:
    explicit Gauge(const Fitting& fitting)
        : fitting_(fitting),
          rest_(rest_world_transforms(fitting.character.skeleton)),
          carried_(rest_.size(), 0),
          spreads_(rest_.size()) {}

    void add(PartIndex part, std::uint32_t triangle) {
        const Surface& surface = fitting_.surfaces[part];
        for (const std::uint32_t point : surface.triangles[triangle])
            add_point(fitting_.part(part).mesh, surface.vertices[point], surface.rest_m[point]);
    }

    /// Of the points that were added since the last call, by bone.
    void take_levers(std::vector<Lever>& levers) {
        constexpr float fully = 0.999F;
        levers.clear();
        for (const BoneIndex bone : met_) {
            Spread spread = std::exchange(spreads_[bone], {});
            if (spread.point_count < point_count_) spread.add(0, Vec3::Zero());
            if (spread.least < fully)
                levers.push_back({bone, spread.spokes_m.diagonal().norm(), spread.most - spread.least});
        }
        std::ranges::sort(levers, {}, &Lever::bone);
        met_.clear();
        point_count_ = 0;
    }

private:
    struct Spread {
        Box spokes_m;
        float least = 1;
        float most = 0;
        int point_count = 0;

        void add(float share, const Vec3& spoke_m) {
            spokes_m.extend(share * spoke_m);
            least = std::min(least, share);
            most = std::max(most, share);
            ++point_count;
        }
    };

    void add_point(const Mesh& mesh, std::uint32_t vertex, const Vec3& point_m) {
        const Skeleton& skeleton = fitting_.character.skeleton;
        ++point_count_;
        for (const Influence& influence : mesh.influences_of(vertex)) {
            for (BoneIndex bone = mesh.joints[influence.joint].bone; bone != no_bone; bone = skeleton[bone].parent)
                carried_[bone] += influence.weight;
        }
        for (const Influence& influence : mesh.influences_of(vertex)) {
            for (BoneIndex bone = mesh.joints[influence.joint].bone; bone != no_bone && carried_[bone] > 0;
                 bone = skeleton[bone].parent) {
                if (spreads_[bone].point_count == 0) met_.push_back(bone);
                spreads_[bone].add(std::exchange(carried_[bone], 0), point_m - rest_[bone].translation());
            }
        }
    }

    const Fitting& fitting_;
    std::vector<Affine> rest_;
    std::vector<float> carried_;
    std::vector<Spread> spreads_;
    std::vector<BoneIndex> met_;
    int point_count_ = 0;
};

Hinges::Hinges(const Fitting& fitting, const Cover& cover) : longest_way_m_(0.02F * fitting.tolerances.size) {
    const Surface& inner = fitting.surfaces[cover.inner];
    Gauge gauge(fitting);
    std::vector<Lever> levers;
    std::vector<std::pair<BoneIndex, int>> key;
    std::map<decltype(key), std::uint32_t> zone_of_key;
    for (const Cover::Sentinel& sentinel : cover.sentinels) {
        gauge.add(cover.inner, sentinel.triangle);
        std::uint32_t last = no_triangle;
        for (std::uint32_t tile = inner.tile_starts[sentinel.triangle]; tile < inner.tile_starts[sentinel.triangle + 1];
             ++tile) {
            const Spot& over = cover.anchors[tile].spot;
            if (over && std::exchange(last, over.triangle) != over.triangle) gauge.add(cover.outer, over.triangle);
        }
        gauge.take_levers(levers);
        // What is missed is no deeper than the stray, which stays well within the gap at rest and under 1 mm.
        const float least_stray_m = 1e-4F * fitting.tolerances.size;
        const float room_m = std::abs(cover.anchors[sentinel.tile].spot.distance_m) / 5;
        const int doublings = std::ilogb(std::clamp(room_m / least_stray_m, 1.0F, 8.0F));
        // A zone has its longest levers, so those must be alike.
        const float shortest_m = 0.008F * fitting.tolerances.size;
        key.assign(1, {no_bone, doublings});
        for (const Lever& lever : levers)
            key.emplace_back(lever.bone, std::ilogb(std::max(lever.per_turn_m / shortest_m, 1.0F)));
        const auto [known, is_new] = zone_of_key.try_emplace(key, static_cast<std::uint32_t>(zones_.size()));
        if (is_new) zones_.push_back({levers, std::ldexp(least_stray_m, doublings)});
        zone_of.push_back(known->second);
        for (std::size_t i = 0; i < levers.size(); ++i) {
            Lever& longest = zones_[known->second].levers[i];
            longest.per_turn_m = std::max(longest.per_turn_m, levers[i].per_turn_m);
            longest.per_shift = std::max(longest.per_shift, levers[i].per_shift);
        }
    }
}

std::vector<Hinges::Pace> Hinges::paces(const Detour& detour) const {
    // Exporters bake a still joint with noise in the last digits.
    const float noise_m = 1e-4F * longest_way_m_;
    std::vector<Pace> paces;
    paces.reserve(zones_.size());
    for (const auto& [levers, most_stray_m] : zones_) {
        Vec3 sums_m2 = Vec3::Zero();
        for (const auto& [bone, per_turn_m, per_shift] : levers)
            sums_m2 += per_turn_m * per_turn_m * detour.turns[bone] + per_shift * per_shift * detour.shifts_m2[bone];
        const float along = sums_m2[0] > 0 ? std::clamp(sums_m2[1] / sums_m2[0], 0.0F, 1.0F) : 0;
        const float stray_m2 = sums_m2[2] - along * (2 * sums_m2[1] - along * sums_m2[0]);
        const bool is_calm = sums_m2[0] <= longest_way_m_ * longest_way_m_ && stray_m2 <= most_stray_m * most_stray_m;
        paces.push_back(sums_m2[0] + sums_m2[2] <= noise_m * noise_m ? Pace::still
                        : is_calm                                    ? Pace::calm
                                                                     : Pace::brisk);
    }
    return paces;
}

}  // namespace fitgate
