#include "qa/motion/springs.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/motion/humanoid/bind_alignment.h"
#include "qa/motion/sampling.h"

namespace fitgate {
namespace {

// A swing magnifies rounding, so it is worked out in doubles.
using Point = Eigen::Vector3d;
using Place = Eigen::Affine3d;

struct PlacedCollider {
    PlacedCollider(const Collider& collider, const Place& bone)
        : shape(collider.shape),
          head_m(bone * collider.head.cast<double>()),
          along_m(bone * collider.tail.cast<double>() - head_m),
          radius_m(collider.radius_m) {}

    /// Also gives the way out.
    double clearance_m(const Point& point_m, Point& outward) const {
        if (shape == Collider::Shape::plane) {
            outward = along_m.normalized();
            return (point_m - head_m).dot(outward);
        }
        outward = point_m - head_m;
        if (const double length2 = along_m.squaredNorm(); length2 > 0)
            outward -= std::clamp(outward.dot(along_m) / length2, 0.0, 1.0) * along_m;
        const double distance_m = outward.norm();
        const double side = shape == Collider::Shape::capsule ? 1 : -1;
        if (distance_m > 0) outward *= side / distance_m;
        return side * (distance_m - radius_m);
    }

    Collider::Shape shape;
    Point head_m;
    Point along_m;
    double radius_m;
};

/// Verlet steps of each bone's tail, as the VRM specification gives them.
class SpringSimulation {
public:
    struct Swing {
        const SpringBone* settings;
        const SpringChain* chain;
        Quat rotation;
        // In the space of the chain's centre.
        Point tail = Point::Zero();
        Point earlier_tail = Point::Zero();
    };

    SpringSimulation(const Skeleton& skeleton, const Pose& first)
        : skeleton_(skeleton), world_(skeleton.bones.size()), swing_of_(skeleton.bones.size(), nullptr) {
        for (const SpringChain& chain : skeleton.springs) {
            for (const SpringBone& bone : chain.bones)
                swings_.push_back({&bone, &chain, skeleton[bone.bone].rest.rotation});
        }
        for (Swing& swing : swings_) swing_of_[swing.settings->bone] = &swing;
        place_bones(first);
        for (Swing& swing : swings_)
            swing.earlier_tail = swing.tail =
                centre_of_chain(swing).inverse() * world_[swing.settings->bone] * swing.settings->tail.cast<double>();
    }

    void step(const Pose& pose) {
        place_bones(pose);
        colliders_.clear();
        for (const Collider& collider : skeleton_.colliders) colliders_.emplace_back(collider, world_[collider.bone]);
        std::vector<bool> has_moved(world_.size(), false);
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
            const BoneIndex parent = skeleton_[bone].parent;
            has_moved[bone] = swing_of_[bone] != nullptr || (parent != no_bone && has_moved[parent]);
            if (swing_of_[bone] != nullptr)
                advance(*swing_of_[bone], placed(bone, pose[bone], skeleton_[bone].rest.rotation));
            if (has_moved[bone]) place_bone(bone, pose);
        }
    }

    const std::vector<Swing>& swings() const { return swings_; }

private:
    Place placed(BoneIndex bone, Transform local, const Quat& rotation) const {
        local.rotation = rotation;
        const Place own = to_affine(local).cast<double>();
        return skeleton_[bone].parent == no_bone ? own : world_[skeleton_[bone].parent] * own;
    }
    void place_bone(BoneIndex bone, const Pose& pose) {
        world_[bone] =
            placed(bone, pose[bone], swing_of_[bone] == nullptr ? pose[bone].rotation : swing_of_[bone]->rotation);
    }
    void place_bones(const Pose& pose) {
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) place_bone(bone, pose);
    }
    Place centre_of_chain(const Swing& swing) const {
        return swing.chain->centre == no_bone ? Place::Identity() : world_[swing.chain->centre];
    }

    /// `unswung` is where the bone would be with its rotation at rest.
    void advance(Swing& swing, const Place& unswung) const {
        constexpr double step_s = 1.0 / spring_steps_per_s;
        const SpringBone& settings = *swing.settings;
        const Point own_tail = settings.tail.cast<double>();
        const Point head_m = unswung.translation();
        const Point along_m = unswung.linear() * own_tail;
        const double length_m = along_m.norm();
        const Place centre = centre_of_chain(swing);

        Point tail_m = centre * (swing.tail + (1.0 - settings.drag) * (swing.tail - swing.earlier_tail));
        tail_m += step_s * (settings.stiffness / length_m * along_m + settings.gravity.cast<double>());
        tail_m = head_m + length_m * (tail_m - head_m).normalized();
        for (const std::uint32_t collider : swing.chain->colliders) {
            Point outward;
            const double sunk_m = settings.radius_m - colliders_[collider].clearance_m(tail_m, outward);
            if (sunk_m > 0) tail_m = head_m + length_m * (tail_m + sunk_m * outward - head_m).normalized();
        }
        const Point wanted = unswung.inverse() * tail_m;
        const Point next_tail = centre.inverse() * tail_m;
        // A clip may scale a bone to nothing.
        if (!wanted.allFinite() || !next_tail.allFinite()) return;
        swing.earlier_tail = std::exchange(swing.tail, next_tail);
        swing.rotation = (skeleton_[settings.bone].rest.rotation *
                          swing_between(settings.tail.normalized(), wanted.normalized().cast<float>()))
                             .normalized();
    }

    const Skeleton& skeleton_;
    std::vector<Place> world_;
    std::vector<Swing> swings_;
    std::vector<Swing*> swing_of_;
    std::vector<PlacedCollider> colliders_;
};

}  // namespace

std::vector<SpringBone> spring_bones_from(std::span<const BoneIndex> roots, const SpringBone& settings,
                                          const Skeleton& skeleton) {
    constexpr float last_length_m = 0.07F;
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    std::vector<SpringBone> bones;
    constexpr std::size_t none = ~std::size_t{0};
    std::vector<std::size_t> places(skeleton.bones.size(), none);
    std::vector<bool> has_child(skeleton.bones.size(), false);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        const Vec3& offset = skeleton[bone].rest.translation;
        if (parent != no_bone && places[parent] != none) {
            if (!has_child[parent]) bones[places[parent]].tail = offset;
            has_child[parent] = true;
        } else if (std::ranges::find(roots, bone) == roots.end()) {
            continue;
        }
        places[bone] = bones.size();
        bones.push_back(settings);
        bones.back().bone = bone;
        // VRM 0's bones all have the world's axes. Other rigs' do not.
        bones.back().tail =
            skeleton[bone].rest.rotation.conjugate() * offset.normalized() * last_length_m / mean_scale(world[bone]);
    }
    return bones;
}

void add_spring_chain(SpringChain chain, Skeleton& skeleton) {
    std::vector<bool> swings(skeleton.bones.size(), false);
    for (const SpringChain& earlier : skeleton.springs) {
        for (const SpringBone& bone : earlier.bones) swings[bone.bone] = true;
    }
    std::vector<SpringBone> kept;
    for (const SpringBone& bone : chain.bones) {
        if (swings[bone.bone] || !std::isnormal(bone.tail.squaredNorm())) continue;
        swings[kept.emplace_back(bone).bone] = true;
    }
    chain.bones = std::move(kept);
    if (!chain.bones.empty()) skeleton.springs.push_back(std::move(chain));
}

Clip with_springs_baked(const Skeleton& skeleton, Clip clip) {
    constexpr double most_keys = 30e6;
    const std::vector<float> keys_s = key_times(clip);
    if (skeleton.springs.empty() || keys_s.empty()) return clip;
    const Pose first = sample_pose(skeleton, clip, keys_s.front());
    SpringSimulation simulation(skeleton, first);
    const double length_s = static_cast<double>(keys_s.back()) - keys_s.front();
    const double steps = std::ceil(length_s * spring_steps_per_s - 0.01);
    if (steps * static_cast<double>(simulation.swings().size()) > most_keys) {
        throw InputError(
            fmt::format("clip \"{}\" is {:.0f} s long, which for {} spring bones is past the limit of {:.0f} "
                        "keys.\nPlay a shorter clip, or add --no-springs.",
                        clip.name, length_s, simulation.swings().size(), most_keys));
    }
    for (int step = 0; step < spring_settling_s * spring_steps_per_s; ++step) simulation.step(first);

    std::vector<Channel<Quat>> channels(simulation.swings().size());
    for (int step = 0; step <= steps; ++step) {
        // The last step may be a little past the end. Its key is not, or the clip would grow.
        const float time_s = std::min(
            static_cast<float>(keys_s.front() + static_cast<double>(step) / spring_steps_per_s), keys_s.back());
        if (step > 0) simulation.step(sample_pose(skeleton, clip, time_s));
        for (std::size_t i = 0; i < channels.size(); ++i) {
            channels[i].times_s.push_back(time_s);
            channels[i].values.push_back(simulation.swings()[i].rotation);
        }
    }
    for (std::size_t i = 0; i < channels.size(); ++i) {
        const BoneIndex bone = simulation.swings()[i].settings->bone;
        const auto own = std::ranges::find(clip.tracks, bone, &Track::bone);
        (own == clip.tracks.end() ? clip.tracks.emplace_back(Track{bone}) : *own).rotation = std::move(channels[i]);
    }
    return clip;
}

float clearance_m(const Collider& collider, const Affine& bone, const Vec3& point_m) {
    Point outward;
    return static_cast<float>(
        PlacedCollider(collider, bone.cast<double>()).clearance_m(point_m.cast<double>(), outward));
}

}  // namespace fitgate
