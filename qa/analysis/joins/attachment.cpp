#include "qa/analysis/joins/attachment.h"

#include <algorithm>
#include <map>

#include "qa/model/words.h"

namespace fitgate {
namespace {

class IslandSearch {
public:
    IslandSearch(const Fitting& fitting, float touch_m)
        : fitting_(fitting), touch_m_(touch_m), island_of_(fitting.surfaces.size()) {
        for (PartIndex part = 0; part < fitting.part_count(); ++part) add_islands(part);
    }

    std::vector<Region> loose_islands() {
        attach_bodies();
        for (bool spreading = true; spreading;) {
            spreading = false;
            for (std::size_t island = 0; island < islands_.size(); ++island) {
                if (is_attached_[island] || !touches_attached(islands_[island])) continue;
                is_attached_[island] = spreading = true;
            }
        }
        std::vector<Region> loose;
        for (std::size_t island = 0; island < islands_.size(); ++island) {
            if (!is_attached_[island] && fitting_.is_drawn(islands_[island].part))
                loose.push_back(std::move(islands_[island]));
        }
        return loose;
    }

private:
    void add_islands(PartIndex part) {
        const Surface& surface = fitting_.surfaces[part];
        DisjointSets sets(surface.rest_m.size());
        for (const Triangle& triangle : surface.triangles) {
            sets.unite(triangle[0], triangle[1]);
            sets.unite(triangle[0], triangle[2]);
        }
        std::vector<std::uint32_t> island_of_point(surface.rest_m.size(), no_triangle);
        for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
            std::uint32_t& island = island_of_point[sets.find(surface.triangles[triangle][0])];
            if (island == no_triangle) {
                island = static_cast<std::uint32_t>(islands_.size());
                islands_.push_back({part, {}});
                areas_m2_.push_back(0);
            }
            islands_[island].triangles.push_back(triangle);
            areas_m2_[island] += area_of(surface.rest_wall().corners(triangle));
            island_of_[part].push_back(island);
        }
    }

    /// Every large piece of skin is body. So is a garment's main piece where it covers something and its stand-off is
    /// unknown, since a hoop skirt touches nothing.
    void attach_bodies() {
        constexpr float large_share = 0.2F;
        std::vector<float> largest_m2(fitting_.surfaces.size(), 0);
        float largest_skin_m2 = 0;
        for (std::size_t island = 0; island < islands_.size(); ++island) {
            const PartIndex part = islands_[island].part;
            largest_m2[part] = std::max(largest_m2[part], areas_m2_[island]);
            if (fitting_.is_skin(part)) largest_skin_m2 = std::max(largest_skin_m2, areas_m2_[island]);
        }
        for (std::size_t island = 0; island < islands_.size(); ++island) {
            const PartIndex part = islands_[island].part;
            const bool may_float =
                (fitting_.is_worn(part) || fitting_.policies[part].stands_in) && !declares_fit(fitting_.part(part));
            is_attached_.push_back(fitting_.policies[part].is_placed ? true
                                   : fitting_.is_skin(part)
                                       ? areas_m2_[island] >= large_share * largest_skin_m2
                                       : may_float && areas_m2_[island] >= large_share * largest_m2[part]);
        }
    }

    bool touches_attached(const Region& island) const {
        const Shape own = fitting_.surfaces[island.part].rest_wall();
        const float reach_m = touch_m_ + fitting_.part(island.part).declared.stand_off_m.value_or(0);
        for (const std::uint32_t triangle : island.triangles) {
            const Corners corners = own.corners(triangle);
            const Box box = Box(corners[0]).extend(corners[1]).extend(corners[2]);
            const Box reach(box.min().array() - reach_m, box.max().array() + reach_m);
            bool touches = false;
            for (PartIndex part = 0; part < fitting_.part_count() && !touches; ++part) {
                const Shape other = fitting_.surfaces[part].rest_wall();
                other.tree->in_box(reach, [&](std::uint32_t candidate) {
                    if (!touches && is_attached_[island_of_[part][candidate]])
                        touches = come_within(corners, other.corners(candidate), reach_m);
                });
            }
            if (touches) return true;
        }
        return false;
    }

    static bool come_within(const Corners& a, const Corners& b, float reach_m) {
        const auto has_point_near = [&](const Corners& points, const Corners& face) {
            for (int corner = 0; corner < 3; ++corner) {
                for (const Vec3& point : {points[corner], Vec3((points[corner] + points[(corner + 1) % 3]) / 2)}) {
                    if ((point_on(face, nearest_place(face, point)) - point).norm() <= reach_m) return true;
                }
            }
            return false;
        };
        return has_point_near(a, b) || has_point_near(b, a) || cut_through(a, b);
    }

    const Fitting& fitting_;
    float touch_m_;
    std::vector<Region> islands_;
    std::vector<float> areas_m2_;
    std::vector<bool> is_attached_;
    std::vector<std::vector<std::uint32_t>> island_of_;
};

/// For each bone, the hand, foot or head that it belongs to, or `no_bone`.
std::vector<BoneIndex> find_extremities(const Skeleton& skeleton) {
    std::vector<BoneIndex> extremities(skeleton.bones.size(), no_bone);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        if (parent == no_bone) continue;
        const bool is_one = skeleton[bone].is_joint && has_word(skeleton[bone].name, {"hand", "foot", "head"});
        extremities[bone] = extremities[parent] != no_bone ? extremities[parent] : is_one ? bone : no_bone;
    }
    return extremities;
}

}  // namespace

std::vector<Region> find_loose_islands(Frame& at_rest, float touch_m) {
    std::vector<Region> loose = IslandSearch(at_rest.fitting(), touch_m).loose_islands();
    std::erase_if(loose, [&](const Region& island) {
        const Shape wall = at_rest.wall(island.part);
        std::vector<Ray> faces;
        faces.reserve(island.triangles.size());
        for (const std::uint32_t triangle : island.triangles)
            faces.push_back({centre_of(wall.corners(triangle)), wall.normal(triangle)});
        const std::vector<bool> seen = can_be_seen(at_rest.blockers(), faces);
        return std::find(seen.begin(), seen.end(), true) == seen.end();
    });
    return loose;
}

std::vector<SwallowedLimb> find_swallowed_limbs(const Fitting& fitting) {
    struct Limb {
        float area_m2 = 0;
        Vec3 moment = Vec3::Zero();
        std::vector<float> covered_m2;  ///< Per garment.
        Region skin;
    };
    const Skeleton& skeleton = fitting.character.skeleton;
    const std::vector<BoneIndex> extremities = find_extremities(skeleton);
    std::map<BoneIndex, Limb> limbs;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (!fitting.is_skin(part) || !fitting.is_drawn(part)) continue;
        const Surface& surface = fitting.surfaces[part];
        const Mesh& mesh = fitting.part(part).mesh;
        for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
            const BoneIndex bone =
                extremities[mesh.joints[mesh.influences_of(surface.vertices[surface.triangles[triangle][0]])[0].joint]
                                .bone];
            if (bone == no_bone) continue;
            Limb& limb = limbs[bone];
            const Corners corners = surface.rest_wall().corners(triangle);
            limb.area_m2 += area_of(corners);
            limb.moment += area_of(corners) * centre_of(corners);
            limb.covered_m2.resize(fitting.surfaces.size(), 0);
            if (limb.skin.part == no_part) limb.skin.part = part;
            if (limb.skin.part == part) limb.skin.triangles.push_back(triangle);
            for (const Cover& cover : fitting.covers) {
                if (cover.inner != part || cover.anchors.empty()) continue;
                const Anchor& anchor = cover.anchors[surface.tile_starts[triangle]];
                if (anchor.covers() && anchor.spot.distance_m > 0) limb.covered_m2[cover.outer] += area_of(corners);
            }
        }
    }

    constexpr float nearly_all = 0.8F;
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    std::vector<SwallowedLimb> swallowed;
    for (auto& [bone, limb] : limbs) {
        const auto garment = static_cast<PartIndex>(std::max_element(limb.covered_m2.begin(), limb.covered_m2.end()) -
                                                    limb.covered_m2.begin());
        if (limb.covered_m2[garment] < nearly_all * limb.area_m2) continue;
        const Vec3 centre = limb.moment / limb.area_m2;
        const Vec3 onward = (centre - world[skeleton[bone].parent].translation()).normalized();
        if (!fitting.surfaces[garment].rest_wall().is_pierced(centre, onward, 0, 1))
            swallowed.push_back({std::move(limb.skin), garment, bone});
    }
    return swallowed;
}

}  // namespace fitgate
