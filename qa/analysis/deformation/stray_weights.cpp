#include "qa/analysis/deformation/stray_weights.h"

#include <algorithm>

namespace fitgate {

std::vector<StrayWeight> find_stray_weights(const Fitting& fitting, PartIndex part, std::span<const BoneSegment> bones,
                                            float least_weight, float beyond_m) {
    const Mesh& mesh = fitting.part(part).mesh;
    const Surface& surface = fitting.surfaces[part];
    std::vector<std::vector<const BoneSegment*>> segments_of(fitting.character.skeleton.bones.size());
    for (const BoneSegment& segment : bones) segments_of[segment.bone].push_back(&segment);
    const bool may_hang = !fitting.is_skin(part);

    std::vector<StrayWeight> strays;
    for (std::uint32_t point = 0; point < surface.vertices.size(); ++point) {
        const Vec3& at = surface.rest_m[point];
        for (const Influence& influence : mesh.influences_of(surface.vertices[point])) {
            const BoneIndex bone = mesh.joints[influence.joint].bone;
            if (influence.weight < least_weight || segments_of[bone].empty()) continue;
            float distance_m = std::numeric_limits<float>::max();
            for (const BoneSegment* segment : segments_of[bone]) {
                Vec3 offset = at - segment->nearest_to(at);
                if (may_hang) offset.y() = std::max(offset.y(), 0.0F);
                distance_m = std::min(distance_m, offset.norm());
            }
            if (distance_m <= beyond_m) continue;
            const BoneSegment& nearest =
                *std::ranges::min_element(bones, {}, [&](const BoneSegment& other) { return other.distance_to(at); });
            constexpr float several = 3;
            const float nearest_m = nearest.distance_to(at);
            if (distance_m > std::max(nearest_m + beyond_m, several * nearest_m))
                strays.push_back({point, bone, nearest.bone, influence.weight, distance_m});
        }
    }
    return strays;
}

}  // namespace fitgate
