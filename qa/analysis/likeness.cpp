#include "qa/analysis/likeness.h"

#include <algorithm>

namespace fitgate {
namespace {

bool is_same_mesh(const Mesh& a, const Mesh& b) {
    const auto same_influence = [](const Influence& x, const Influence& y) {
        return x.joint == y.joint && x.weight == y.weight;
    };
    const auto same_joint = [](const Joint& x, const Joint& y) {
        return x.bone == y.bone && x.inverse_bind.matrix() == y.inverse_bind.matrix();
    };
    const auto same_morph = [](const MorphTarget& x, const MorphTarget& y) {
        return x.name == y.name && x.rest_weight == y.rest_weight && x.offsets == y.offsets;
    };
    return a.positions == b.positions && a.triangles == b.triangles && a.influence_starts == b.influence_starts &&
           std::ranges::equal(a.influences, b.influences, same_influence) &&
           std::ranges::equal(a.joints, b.joints, same_joint) && std::ranges::equal(a.morphs, b.morphs, same_morph);
}

}  // namespace

bool is_same_skeleton(const Skeleton& a, const Skeleton& b) {
    return std::ranges::equal(a.bones, b.bones, [](const Bone& x, const Bone& y) {
        return x.name == y.name && x.parent == y.parent && x.is_joint == y.is_joint &&
               x.rest.translation == y.rest.translation && x.rest.rotation.coeffs() == y.rest.rotation.coeffs() &&
               x.rest.scale == y.rest.scale;
    });
}

bool is_same_part(const Part& a, const Part& b) {
    const auto settings = [](const Part& part) {
        const Declaration& said = part.declared;
        return std::tie(part.name, part.role, part.kind, said.layer, said.stand_off_m, said.covers, said.culled,
                        said.allow_through, said.traits);
    };
    return settings(a) == settings(b) && is_same_mesh(a.mesh, b.mesh);
}

}  // namespace fitgate
