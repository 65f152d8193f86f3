#include "qa/analysis/joins/wearing.h"

#include <algorithm>
#include <map>

#include "qa/analysis/posed/cameras.h"

namespace fitgate {
namespace {

/// The share of the directions around an axis in which the inside of a wall is met.
float share_around(const Shape& wall, const Vec3& point, const Vec3& axis, float least_m, float reach_m) {
    constexpr int ray_count = 12;
    int hits = 0;
    for (int ray = 0; ray < ray_count; ++ray) {
        const Vec3 direction = Eigen::AngleAxisf(2 * pi * ray / ray_count, axis) * axis.unitOrthogonal();
        bool is_met = false;
        wall.pierce(point, direction, least_m, reach_m, [&](const Spot&, float facing) { is_met |= facing > 0; });
        hits += is_met ? 1 : 0;
    }
    return static_cast<float>(hits) / ray_count;
}

/// What of one garment follows one bone.
struct Stretch {
    std::vector<std::uint32_t> triangles;
    float area_m2 = 0;
    Vec3 moment = Vec3::Zero();

    Vec3 centre_m() const { return moment / area_m2; }
};

std::map<BoneIndex, Stretch> stretches_by_bone(const Fitting& fitting, PartIndex part) {
    const Surface& surface = fitting.surfaces[part];
    const Mesh& mesh = fitting.part(part).mesh;
    std::map<BoneIndex, Stretch> stretches;
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        const Corners corners = surface.rest_wall().corners(triangle);
        const std::uint32_t vertex = surface.vertices[surface.triangles[triangle][0]];
        Stretch& stretch = stretches[mesh.joints[mesh.influences_of(vertex)[0].joint].bone];
        stretch.triangles.push_back(triangle);
        stretch.area_m2 += area_of(corners);
        stretch.moment += area_of(corners) * centre_of(corners);
    }
    return stretches;
}

/// The bone whose stretch runs through a sleeve's middle, or `no_bone`.
BoneIndex limb_within(const Fitting& fitting, const Shape& wall, const Vec3& centre) {
    const BoneSegment& nearest = *std::ranges::min_element(
        fitting.landmarks.core, {}, [&](const BoneSegment& segment) { return segment.distance_to(centre); });
    const Vec3 to_bone = nearest.nearest_to(centre) - centre;
    return wall.is_pierced(centre, to_bone.normalized(), 0, to_bone.norm()) ? no_bone : nearest.bone;
}

void add_stray_sleeves(const Fitting& fitting, PartIndex part, std::vector<StraySleeve>& strays) {
    const Tolerances& tolerances = fitting.tolerances;
    const Shape wall = fitting.surfaces[part].rest_wall();
    const std::map<BoneIndex, Stretch> stretches = stretches_by_bone(fitting, part);
    for (const BoneSegment& segment : fitting.landmarks.core) {
        // A holster or a quiver is a tube beside a limb too, but follows only one bone.
        const auto own = stretches.find(segment.bone);
        const auto above =
            stretches.find(nearest_joint(fitting.character.skeleton, fitting.character.skeleton[segment.bone].parent));
        const Vec3 along = segment.tail_m - segment.head_m;
        const bool is_of_trunk = std::ranges::count(fitting.landmarks.spine, segment.bone, &BoneSegment::bone) > 0;
        if (is_of_trunk || own == stretches.end() || above == stretches.end() || along.norm() < 4 * tolerances.bite_m)
            continue;
        const Vec3 centre = own->second.centre_m();
        const Vec3 onward = (centre - above->second.centre_m()).normalized();
        const bool is_sleeve = own->second.area_m2 > 3 * tolerances.bite_m * along.norm() &&
                               share_around(wall, centre, onward, tolerances.at_wall_m, tolerances.widest_gap_m) == 1;
        const auto is_worn_at = [&](float share) {
            return share_around(wall, segment.head_m + share * along, along.normalized(), 0,
                                2 * tolerances.widest_gap_m) > 0.5F;
        };
        // A cuff that reaches only a little way over its bone lies around no stretch of it, and is worn all the same.
        const Vec3 to_bone = segment.nearest_to(centre) - centre;
        if (is_sleeve && wall.is_pierced(centre, to_bone.normalized(), 0, to_bone.norm()) && !is_worn_at(0.3F) &&
            !is_worn_at(0.7F)) {
            strays.push_back({{part, own->second.triangles},
                              segment.bone,
                              segment.distance_to(centre),
                              limb_within(fitting, wall, centre)});
        }
    }
}

/// A lining may be a part of its own that lies just where the outside does.
bool has_a_twin_side(const Fitting& fitting, PartIndex own, const Vec3& point) {
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const Surface& surface = fitting.surfaces[part];
        const auto is_drawn = [&](const Spot& spot) { return !surface.is_inside_out[spot.triangle]; };
        if ((part == own || fitting.is_skin(part) == fitting.is_skin(own)) &&
            surface.rest_wall().nearest(point, fitting.tolerances.shallow_m / 2, is_drawn))
            return true;
    }
    return false;
}

}  // namespace

std::vector<StraySleeve> find_stray_sleeves(const Fitting& fitting) {
    std::vector<StraySleeve> strays;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (fitting.policies[part].kind == Kind::cloth) add_stray_sleeves(fitting, part, strays);
    }
    return strays;
}

std::vector<Region> find_unseen_sides(Frame& at_rest) {
    const Fitting& fitting = at_rest.fitting();
    std::vector<Region> regions;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const Kind kind = fitting.policies[part].kind;
        if (!fitting.is_drawn(part) || kind == Kind::hair || kind == Kind::feature) continue;
        const Surface& surface = fitting.surfaces[part];
        std::vector<std::uint32_t> culled;
        std::vector<Ray> faces;
        float whole_m2 = 0;
        for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
            const Corners corners = surface.rest_wall().corners(triangle);
            whole_m2 += area_of(corners);
            if (!surface.is_inside_out[triangle] || !surface.lies_along_skin[triangle] ||
                has_a_twin_side(fitting, part, centre_of(corners)))
                continue;
            culled.push_back(triangle);
            faces.push_back({centre_of(corners), area_vector(corners).normalized()});
        }
        const std::vector<bool> seen = cameras_see(at_rest, faces);
        Region region{part};
        float area_m2 = 0;
        for (std::size_t i = 0; i < culled.size(); ++i) {
            if (!seen[i]) continue;
            region.triangles.push_back(culled[i]);
            area_m2 += area_of(surface.rest_wall().corners(culled[i]));
        }
        // Which side of a small flap is out is only a guess.
        const float size2 = fitting.tolerances.size * fitting.tolerances.size;
        if (area_m2 > std::clamp(whole_m2 / 4, 0.005F * size2, 0.03F * size2)) regions.push_back(std::move(region));
    }
    return regions;
}

}  // namespace fitgate
