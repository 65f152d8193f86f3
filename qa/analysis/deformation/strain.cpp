#include "qa/analysis/deformation/strain.h"

#include <algorithm>
#include <utility>

namespace fitgate {
namespace {

/// A blink or a shout stretches faces on purpose.
bool is_reshaped_by_a_morph(const Mesh& mesh, const Triangle& vertices) {
    return std::ranges::any_of(mesh.morphs, [&](const MorphTarget& morph) {
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = vertices[corner];
            const std::uint32_t to = vertices[(corner + 1) % 3];
            if ((morph.offsets[to] - morph.offsets[from]).norm() >
                (mesh.positions[to] - mesh.positions[from]).norm() / 2)
                return true;
        }
        return false;
    });
}

/// Toward a bone's first child, else on from its parent. The way from the parent would not do for a thigh, which
/// leaves the pelvis sideways: its every bend would read as a twist.
std::vector<Vec3> bone_axes(const Skeleton& skeleton, std::span<const Affine> rest) {
    std::vector<Vec3> axes(rest.size(), Vec3::Zero());
    for (BoneIndex bone = skeleton.size() - 1; bone >= 0; --bone) {
        const BoneIndex parent = nearest_joint(skeleton, skeleton[bone].parent);
        if (!skeleton[bone].is_joint || parent == no_bone) continue;
        const Vec3 onwards = (rest[bone].translation() - rest[parent].translation()).normalized();
        if (axes[bone].isZero()) axes[bone] = onwards;
        if (!onwards.isZero()) axes[parent] = onwards;
    }
    return axes;
}

/// The two joints that carry most of a triangle, heavier first. The second weighs nothing if one carries it all.
std::array<Influence, 2> main_joints(const Mesh& mesh, const Triangle& vertices, std::vector<float>& scratch) {
    for (const std::uint32_t vertex : vertices) {
        for (const Influence& influence : mesh.influences_of(vertex)) scratch[influence.joint] += influence.weight / 3;
    }
    std::array<Influence, 2> main{};
    for (const std::uint32_t vertex : vertices) {
        for (const Influence& influence : mesh.influences_of(vertex)) {
            const Influence total{influence.joint, std::exchange(scratch[influence.joint], 0)};
            if (total.weight > main[1].weight) main[1] = total;
            if (main[1].weight > main[0].weight) std::swap(main[0], main[1]);
        }
    }
    return main;
}

}  // namespace

Strain::Strain(const Fitting& fitting, PartIndex part, std::span<const Affine> rest, float shortest_edge_m)
    : part_(part) {
    const Skeleton& skeleton = fitting.character.skeleton;
    const Mesh& mesh = fitting.part(part).mesh;
    const Surface& surface = fitting.surfaces[part];
    std::vector<float> scratch(mesh.joints.size(), 0);
    const std::vector<Vec3> axes = bone_axes(skeleton, rest);
    std::vector<Band> bands(rest.size());
    std::vector<float> band_areas_m2(rest.size(), 0);
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        const Triangle& points = surface.triangles[triangle];
        const Triangle vertices{surface.vertices[points[0]], surface.vertices[points[1]], surface.vertices[points[2]]};
        const auto [first, second] = main_joints(mesh, vertices, scratch);
        if (second.weight == 0 || is_reshaped_by_a_morph(mesh, vertices)) continue;
        const Corners corners = corners_of(surface.rest_m, points);
        Lanes inverse_lengths2 = Lanes::Zero();
        for (int edge = 0; edge < 3; ++edge) {
            inverse_lengths2[edge] = 1 / std::max((corners[(edge + 1) % 3] - corners[edge]).squaredNorm(),
                                                  shortest_edge_m * shortest_edge_m);
        }
        const Vec3 normal = area_vector(corners).normalized();
        const BoneIndex bone = mesh.joints[first.joint].bone;
        faces_.push_back({{normal.x(), normal.y(), normal.z(), 0}, inverse_lengths2, points, triangle, bone});

        constexpr float least_shared = 0.3F;
        const BoneIndex other = mesh.joints[second.joint].bone;
        const BoneIndex child = std::max(bone, other);
        const BoneIndex parent = std::min(bone, other);
        if (second.weight < least_shared || nearest_joint(skeleton, skeleton[child].parent) != parent) continue;
        const Vec3& axis = axes[child];
        const Vec3 offset = centre_of(corners) - rest[child].translation();
        const Vec3 spoke = (offset - offset.dot(axis) * axis).normalized();
        const float share = first.weight / (first.weight + second.weight);
        const float area_m2 = area_of(corners);
        Band& band = bands[child];
        band.bone = child;
        band.parent = parent;
        band.triangles.push_back(triangle);
        band.unmixed += area_m2 * (1 - 2 * share * (1 - share));
        band.mixed += area_m2 * 2 * share * (1 - share) * spoke * spoke.transpose();
        band_areas_m2[child] += area_m2;
    }
    for (Band& band : bands) {
        if (band.triangles.empty()) continue;
        band.unmixed /= band_areas_m2[band.bone];
        band.mixed /= band_areas_m2[band.bone];
        // A strip on one side of a joint, like a strap, does not go round it and has no girth.
        constexpr float most_one_sided = 0.72F;
        if (band.mixed.squaredNorm() < most_one_sided * band.mixed.trace() * band.mixed.trace())
            bands_.push_back(std::move(band));
    }
}

Strain::Faces Strain::measure_faces(std::span<const Vec3> points_m, const BoneTurns& turns, float stretch_limit) const {
    constexpr float cos2_of_flipped = 0.25F;  // 120°
    constexpr float least_scale2 = 1e-4F;     // Clips hide a part by shrinking its bone.
    Faces found;
    float most_stretch2 = 1;
    for (const Face& face : faces_) {
        const LaneCorners corners = lane_corners_of(points_m, face.points);
        const Lanes first = corners[1] - corners[0];
        const Lanes second = corners[2] - corners[1];
        const Lanes third = corners[0] - corners[2];
        const Lanes normal = cross_lanes(first, second);
        const Lanes expected = to_lanes(turns[face.bone] * face.rest_normal.head<3>().matrix());
        const Lanes dots = sums_of(expected * expected, normal * normal, expected * normal);
        if (dots[0] < least_scale2) continue;
        const Lanes ratios2 = sums_of(first * first, second * second, third * third) * face.inverse_lengths2;
        const float stretch2 = std::max({ratios2[0], ratios2[1], ratios2[2]}) / dots[0];
        most_stretch2 = std::max(most_stretch2, stretch2);
        if (stretch2 > stretch_limit * stretch_limit) found.stretched.emplace_back(face.triangle, std::sqrt(stretch2));
        if (dots[2] < 0 && dots[2] * dots[2] > cos2_of_flipped * dots[0] * dots[1])
            found.flipped.push_back(face.triangle);
    }
    found.most_stretch = std::sqrt(most_stretch2);
    return found;
}

float Strain::Band::girth(const BoneTurns& turns) const {
    const Eigen::Matrix3f between = turns[parent].transpose() * turns[bone];
    const float scale = between.norm() / std::sqrt(3.0F);
    return scale < 1e-4F ? 1 : std::sqrt(std::max(unmixed + between.cwiseProduct(mixed).sum() / scale, 0.0F));
}

}  // namespace fitgate
