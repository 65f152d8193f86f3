#include "qa/repair/mend/whole_skin.h"

#include "qa/geometry/points.h"

namespace fitgate::repair {

BoneWeights bone_weights(const Skeleton& skeleton, const Mesh& mesh, std::uint32_t vertex) {
    BoneWeights weights = BoneWeights::Zero(skeleton.size());
    for (const Influence& influence : mesh.influences_of(vertex)) {
        const BoneIndex bone = mesh.joints[influence.joint].bone;
        const BoneIndex joint = nearest_joint(skeleton, bone);
        weights[joint == no_bone ? bone : joint] += influence.weight;
    }
    return weights;
}

WholeSkin::WholeSkin(const Character& character, std::span<const Surface> surfaces)
    : character_(character), follows_(character.skeleton.bones.size(), false) {
    for (PartIndex index = 0; index < std::ssize(surfaces); ++index) {
        const Part& part = character.parts[index];
        if (part.role != Role::skin) continue;
        soup_.add(surfaces[index].rest_m, surfaces[index].triangles);
        for (const std::uint32_t vertex : surfaces[index].vertices) vertices_.emplace_back(index, vertex);
        for (const Influence& influence : part.mesh.influences) follows_[part.mesh.joints[influence.joint].bone] = true;
    }
    for (BoneIndex bone = character.skeleton.size() - 1; bone >= 0; --bone) {
        const BoneIndex parent = character.skeleton[bone].parent;
        if (follows_[bone] && parent != no_bone) follows_[parent] = true;
    }
    soup_.build_tree();
    normals_ = normals_by_area(soup_.points_m, soup_.triangles);
}

Vec3 WholeSkin::normal(const Spot& spot) const {
    return point_on(corners_of(normals_, soup_.triangles[spot.triangle]), spot.place).normalized();
}

BoneWeights WholeSkin::weights(std::uint32_t point) const {
    return bone_weights(character_.skeleton, character_.parts[vertices_[point].first].mesh, vertices_[point].second);
}

BoneWeights WholeSkin::weights(const Spot& spot) const {
    const Triangle& points = soup_.triangles[spot.triangle];
    const Vec3 shares = shares_of(spot.place).cwiseMax(0.0F);
    return shares[0] * weights(points[0]) + shares[1] * weights(points[1]) + shares[2] * weights(points[2]);
}

}  // namespace fitgate::repair
