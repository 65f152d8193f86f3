#include "qa/analysis/joins/gaps.h"

#include <algorithm>

#include "qa/analysis/joins/gap_picture.h"
#include "qa/analysis/posed/cameras.h"
#include "qa/geometry/point_grid.h"

namespace fitgate {
namespace {

constexpr float rim_spacing_m = 0.01F;
constexpr float beyond_rim_m = 0.003F;
constexpr float trunk_spacing_m = 0.005F;

/// A slit that shows only to one who looks up a cuff must be wider. And a rim that stands proud of the cloth has the
/// background beyond it from some side, though there is no hole.
bool is_noticed_slantwise(Frame& frame, const Probe& probe, const Ray& sight) {
    const Ray further{sight.origin_m + probe.width_m / 2 * probe.onward, sight.direction};
    const std::array inward{Ray{further.origin_m, -further.direction}, Ray{sight.origin_m, -probe.sight.direction}};
    return frame.blockers().escapes({&further, 1})[0] &&
           std::ranges::count(look_behind(frame, inward), Behind::something) == 0;
}

/// Sights along each probe's normal and, for a rim, at 35° from it. One that a camera sees, with nothing but the
/// inside of the figure behind it, is kept with that direction as its normal.
FITGATE_HOT_LOOP std::vector<Probe> keep_open_probes(Frame& frame, std::vector<Probe> probes, int direction_count) {
    std::vector<Probe> open;
    std::vector<Ray> rays;
    for (int index = 0; index < direction_count && !probes.empty(); ++index) {
        rays.clear();
        for (const Probe& probe : probes) rays.push_back(fan_ray(probe.sight, index));
        const std::vector<bool> clear = frame.blockers().escapes(rays);
        std::vector<std::size_t> seen;
        std::vector<Ray> inward;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            if (!clear[i] || !has_room_for_camera(frame.fitting(), rays[i])) continue;
            seen.push_back(i);
            inward.push_back({rays[i].origin_m, -rays[i].direction});
        }
        if (seen.empty()) continue;
        const std::vector<Behind> behind = look_behind(frame, inward);
        for (std::size_t i = seen.size(); i-- > 0;) {
            if (behind[i] == Behind::something) continue;
            if (index > 0 && !is_noticed_slantwise(frame, probes[seen[i]], rays[seen[i]])) continue;
            open.push_back(probes[seen[i]]);
            open.back().sight.direction = rays[seen[i]].direction;
            probes.erase(probes.begin() + static_cast<std::ptrdiff_t>(seen[i]));
        }
    }
    return open;
}

std::vector<std::vector<Probe>> group_by_gap(std::span<const Probe> probes, float reach_m) {
    DisjointSets sets(probes.size());
    for (std::uint32_t i = 0; i < probes.size(); ++i) {
        for (std::uint32_t other = 0; other < i; ++other) {
            if ((probes[i].sight.origin_m - probes[other].sight.origin_m).norm() < reach_m) sets.unite(i, other);
        }
    }
    std::vector<std::vector<Probe>> groups(probes.size());
    for (std::uint32_t i = 0; i < probes.size(); ++i) groups[sets.find(i)].push_back(probes[i]);
    std::erase_if(groups, [](const std::vector<Probe>& group) { return group.empty(); });
    return groups;
}

/// A garment that brings its own skin is often one surface with it.
bool is_sewn_to_cloth(const Fitting& fitting, const Vec3& from, const Vec3& to) {
    const float seam_m = 2e-4F * fitting.tolerances.size;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const Surface& cloth = fitting.surfaces[part];
        const auto is_on_it = [&](const Vec3& point) {
            return cloth.rest_wall().nearest(point, seam_m) || cloth.rest_lining().nearest(point, seam_m);
        };
        if (!fitting.is_skin(part) && is_on_it(from) && is_on_it(to) && is_on_it((from + to) / 2)) return true;
    }
    return false;
}

/// A foot that has no underside stands on a sole, and beyond that there is only air.
bool stands_on_cloth(const Fitting& fitting, const Ray& onward) {
    const float reach_m = 1.5F * beyond_rim_m * fitting.tolerances.size;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const Surface& cloth = fitting.surfaces[part];
        for (const Shape& side : {cloth.rest_wall(), cloth.rest_lining()}) {
            if (!fitting.is_skin(part) && side.is_pierced(onward.origin_m, onward.direction, -reach_m, reach_m))
                return true;
        }
    }
    return false;
}

/// How many of eight level directions meet a part that `counts` accepts.
template <class Counts>
int walls_around(const Fitting& fitting, const Vec3& point, Counts counts) {
    const float reach_m = 2 * fitting.tolerances.widest_gap_m;
    int walls = 0;
    for (int ray = 0; ray < 8; ++ray) {
        const Vec3 direction(std::cos(pi * ray / 4), 0, std::sin(pi * ray / 4));
        bool is_met = false;
        for (PartIndex part = 0; part < fitting.part_count() && !is_met; ++part)
            is_met = counts(part) && fitting.surfaces[part].rest_wall().is_pierced(point, direction, 0, reach_m);
        walls += is_met ? 1 : 0;
    }
    return walls;
}

}  // namespace

GapSearch::GapSearch(const Fitting& fitting, std::span<const RimEdge> rims)
    : rest_world_(rest_world_transforms(fitting.character.skeleton)) {
    Frame at_rest(fitting);
    add_rim_probes(at_rest, rims);
    add_trunk_probes(fitting);
}

void GapSearch::add_rim_probes(Frame& at_rest, std::span<const RimEdge> rims) {
    const float spacing_m = rim_spacing_m * at_rest.fitting().tolerances.size;
    std::vector<RimProbe> probes;
    std::vector<Ray> inward;
    for (const RimEdge& edge : rims) {
        const Shape skin = at_rest.wall(edge.part);
        constexpr float most_per_edge = 100;
        const Vec3 along = skin.points_m[edge.to] - skin.points_m[edge.from];
        if (is_sewn_to_cloth(at_rest.fitting(), skin.points_m[edge.from], skin.points_m[edge.to])) continue;
        const int count = static_cast<int>(std::min(along.norm() / spacing_m, most_per_edge)) + 1;
        for (int i = 0; i < count; ++i) {
            const RimProbe probe{edge, (i + 0.5F) / count};
            const Vec3 on_rim = skin.points_m[edge.from] + probe.along * along;
            if (stands_on_cloth(at_rest.fitting(), {on_rim, along.cross(skin.normal(edge.triangle)).normalized()}))
                continue;
            probes.push_back(probe);
            inward.push_back(fan_ray(
                {0.8F * on_rim + 0.2F * centre_of(skin.corners(edge.triangle)), -skin.normal(edge.triangle)}, 0));
        }
    }
    // An eyebrow or a fingernail is a sheet with a border, not a hollow with an opening.
    const std::vector<Behind> behind = look_behind(at_rest, inward);
    PointGrid grid(probes.size(), spacing_m);
    for (std::uint32_t i = 0; i < probes.size(); ++i) {
        if (behind[i] == Behind::inside && grid.find_or_add(inward[i].origin_m, i) == i)
            rim_probes_.push_back(probes[i]);
    }
}

void GapSearch::add_trunk_probes(const Fitting& fitting) {
    const Tolerances& tolerances = fitting.tolerances;
    const auto is_clothed = [&](const Vec3& point) {
        return walls_around(fitting, point, [&](PartIndex part) { return fitting.policies[part].stands_in; }) == 8;
    };
    float trunk_m = 0;
    for (const BoneSegment& segment : fitting.landmarks.spine) trunk_m += (segment.tail_m - segment.head_m).norm();
    // Above the waist, a figure may be meant to have no neck.
    float unprobed_m = trunk_m / 2;
    for (auto segment = fitting.landmarks.spine.rbegin(); segment != fitting.landmarks.spine.rend(); ++segment) {
        const Vec3 along = segment->tail_m - segment->head_m;
        const Affine to_bone = rest_world_[segment->bone].inverse();
        const int count = static_cast<int>(std::min(along.norm(), unprobed_m) / (trunk_spacing_m * tolerances.size));
        for (int i = 0; i < count; ++i) {
            const Vec3 point = segment->head_m + (i + 0.5F) * trunk_spacing_m * tolerances.size * along.normalized();
            const Vec3 reach = 2 * tolerances.bite_m * along.normalized();
            if (walls_around(fitting, point, [&](PartIndex part) { return fitting.is_skin(part); }) < 7 &&
                is_clothed(point + reach) && (is_clothed(point) || is_clothed(point - reach)))
                trunk_probes_.push_back({segment->bone, to_bone * point, to_bone.linear() * along});
        }
        unprobed_m -= along.norm();
    }
}

std::vector<SeenGap> GapSearch::find(Frame& frame) const {
    const Tolerances& tolerances = frame.fitting().tolerances;
    const float beyond_m = beyond_rim_m * tolerances.size;
    std::vector<Probe> at_rims;
    for (PartIndex part = 0; part < frame.fitting().part_count(); ++part) {
        std::vector<Probe> probes;
        for (const auto& [edge, along] : rim_probes_) {
            if (edge.part != part) continue;
            const std::span<const Vec3> points = frame.points(edge.part);
            const Vec3 side = points[edge.to] - points[edge.from];
            const Vec3 normal =
                area_vector(corners_of(points, frame.fitting().surfaces[edge.part].triangles[edge.triangle]))
                    .normalized();
            const Vec3 onward = side.cross(normal).normalized();
            if (onward.isZero()) continue;
            const Vec3 point = points[edge.from] + along * side + beyond_m * (onward + 0.1F * normal);
            probes.push_back({{point, normal}, onward, rim_spacing_m * tolerances.size, edge.part, edge.triangle});
        }
        if (!probes.empty())
            std::ranges::move(keep_open_probes(frame, std::move(probes), 5), std::back_inserter(at_rims));
    }

    std::vector<Probe> in_trunk;
    for (int turn = 0; turn < 4; ++turn) {
        for (const TrunkProbe& probe : trunk_probes_) {
            const Affine& bone = frame.is_at_rest() ? rest_world_[probe.bone] : frame.posture().world[probe.bone];
            const Vec3 up = (bone.linear() * probe.up).normalized();
            const Vec3 toward = Eigen::AngleAxisf(pi * turn / 2, up) * up.cross(Vec3::UnitX()).normalized();
            in_trunk.push_back({{bone * probe.at, toward}, up.cross(toward), trunk_spacing_m * tolerances.size});
        }
    }

    std::vector<SeenGap> gaps;
    for (const std::vector<Probe>& open : {at_rims, keep_open_probes(frame, std::move(in_trunk), 1)}) {
        for (const std::vector<Probe>& group : group_by_gap(open, 2 * tolerances.bite_m)) {
            SeenGap gap = picture_gap(frame, group);
            if (!gap.marks.empty()) gaps.push_back(std::move(gap));
        }
    }
    return gaps;
}

}  // namespace fitgate
