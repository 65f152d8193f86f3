#include "qa/geometry/joined_mesh.h"

#include <algorithm>
#include <map>

#include "qa/geometry/mesh_transform.h"

namespace fitgate {
namespace {

bool bind_alike(std::span<const Mesh> meshes) {
    std::map<BoneIndex, const Affine*> binds;
    for (const Mesh& mesh : meshes) {
        for (const Joint& joint : mesh.joints) {
            if (!binds.try_emplace(joint.bone, &joint.inverse_bind).first->second->isApprox(joint.inverse_bind, 1e-5F))
                return false;
        }
    }
    return true;
}

template <class Value>
void join_values(std::vector<Value>& values, std::size_t before, const std::vector<Value>& more, std::size_t after,
                 const Value& filler) {
    if (values.empty() && more.empty()) return;
    values.resize(before, filler);
    values.insert(values.end(), more.begin(), more.end());
    values.resize(after, filler);
}

void join_skin(Mesh& whole, const Mesh& piece) {
    std::vector<std::uint32_t> joints;
    for (const Joint& joint : piece.joints) {
        joints.push_back(std::ranges::find(whole.joints, joint.bone, &Joint::bone) - whole.joints.begin());
        if (joints.back() == whole.joints.size()) whole.joints.push_back(joint);
    }
    for (std::size_t vertex = 0; vertex < piece.positions.size(); ++vertex) {
        for (const Influence& influence : piece.influences_of(vertex))
            whole.influences.push_back({joints[influence.joint], influence.weight});
        whole.influence_starts.push_back(static_cast<std::uint32_t>(whole.influences.size()));
    }
}

void join_piece(Mesh& whole, const Mesh& piece) {
    const auto before = static_cast<std::uint32_t>(whole.positions.size());
    const std::size_t after = before + piece.positions.size();
    // Without any, a viewer works out normals; with made-up ones it would shade wrongly.
    if (before > 0 && (whole.normals.empty() || piece.normals.empty())) {
        whole.normals.clear();
    } else {
        whole.normals.insert(whole.normals.end(), piece.normals.begin(), piece.normals.end());
    }
    whole.positions.insert(whole.positions.end(), piece.positions.begin(), piece.positions.end());
    join_values<Vec2>(whole.uvs, before, piece.uvs, after, Vec2::Zero());
    join_values<Vec2>(whole.second_uvs, before, piece.second_uvs, after, Vec2::Zero());
    join_values<Vec4>(whole.colours, before, piece.colours, after, Vec4::Ones());
    for (const MorphTarget& morph : piece.morphs) {
        auto same = std::ranges::find_if(whole.morphs, [&](const MorphTarget& known) {
            return known.name == morph.name && known.response == morph.response;
        });
        if (same == whole.morphs.end())
            same = whole.morphs.insert(same, {morph.name, morph.rest_weight, {}, {}, morph.response});
        join_values<Vec3>(same->offsets, before, morph.offsets, after, Vec3::Zero());
    }
    for (MorphTarget& morph : whole.morphs) morph.offsets.resize(after, Vec3::Zero());
    for (std::size_t face = 0; face < piece.triangles.size(); ++face) {
        const Triangle& triangle = piece.triangles[face];
        whole.triangles.push_back({triangle[0] + before, triangle[1] + before, triangle[2] + before});
        whole.triangle_materials.push_back(piece.triangle_materials[face] + whole.materials.size());
    }
    whole.materials.insert(whole.materials.end(), piece.materials.begin(), piece.materials.end());
    join_skin(whole, piece);
}

}  // namespace

Mesh bound_at_rest(Mesh mesh, const Skeleton& skeleton) {
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    bake_to_world(mesh, world);
    for (Joint& joint : mesh.joints) {
        // A rigid part hangs on a node of its own.
        if (const BoneIndex carrier = nearest_joint(skeleton, joint.bone); carrier != no_bone) joint.bone = carrier;
        joint.inverse_bind = world[joint.bone].inverse();
    }
    return mesh;
}

Mesh join_meshes(std::vector<Mesh> meshes, const Skeleton& skeleton) {
    const bool needs_rebinding = !bind_alike(meshes);
    Mesh whole;
    for (Mesh& mesh : meshes) join_piece(whole, needs_rebinding ? bound_at_rest(std::move(mesh), skeleton) : mesh);
    return whole;
}

}  // namespace fitgate
