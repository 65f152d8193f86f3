#include "qa/autoskin/binding.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "qa/autoskin/fingers.h"
#include "qa/autoskin/weights.h"
#include "qa/geometry/mesh_transform.h"
#include "qa/geometry/point_grid.h"
#include "qa/geometry/points.h"
#include "qa/model/error.h"
#include "qa/model/traits.h"
#include "qa/motion/clip_binding.h"
#include "qa/motion/humanoid/baked_clip.h"

namespace fitgate {
namespace {

/// A finger bone that runs beside its finger would tear the hand when it curls.
std::vector<BoneIndex> stiffen_misfit_fingers(const Soup& figure, Autoskinned& result) {
    const Skeleton& rig = result.character.skeleton;
    std::vector<BoneIndex> heirs(rig.bones.size());
    std::iota(heirs.begin(), heirs.end(), 0);
    for (const char* name : {"hand_l", "hand_r"}) {
        const BoneIndex hand = find_bone(rig, name);
        if (hand == no_bone || fingers_lie_in(rig, hand, figure)) continue;
        for (BoneIndex bone = hand; bone < rig.size(); ++bone) {
            if (descends_from(rig, bone, hand)) heirs[bone] = hand;
        }
        result.notes.push_back(
            fmt::format("The finger bones of {} miss the mesh's fingers, so it moves as one piece.", name));
    }
    return heirs;
}

PointWeights automatic_weights(const Soup& figure, Weighting weighting, Autoskinned& result) {
    const Skeleton& rig = result.character.skeleton;
    std::vector<BoneSegment> bones = bone_segments(rig, rest_world_transforms(rig));
    if (bones.empty()) {
        throw InputError(
            fmt::format("the rig's hips, \"{}\", are named like a control or a socket, so no bone can take "
                        "weight.\nRename that bone, or export the --rig with its deforming bones only.",
                        rig[find_hips(rig)].name));
    }
    const std::vector<BoneIndex> heirs = stiffen_misfit_fingers(figure, result);
    for (BoneSegment& segment : bones) segment.bone = heirs[segment.bone];
    return weighting == Weighting::nearest ? nearest_bone_weights(figure.points_m, bones)
                                           : heat_weights(figure, rig, bones);
}

/// A vertex that had no weights, or that hangs on no bone of the rig, gets none.
PointWeights mapped_weights(const Part& part, const AuthoredRig& authored, BoneIndex hips) {
    const Mesh& mesh = part.mesh;
    const std::vector<float> sums = weight_sums_of(part);
    PointWeights weights(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
        for (const Influence& influence : mesh.influences_of(vertex)) {
            const BoneIndex heir = authored.heirs[mesh.joints[influence.joint].bone];
            if (sums[vertex] > 0 && (heir != no_bone || part.role != Role::rigid))
                weights[vertex].push_back(
                    {static_cast<std::uint32_t>(heir == no_bone ? hips : heir), influence.weight});
        }
        keep_heaviest(weights[vertex]);
    }
    return weights;
}

void bind_part(Part& part, const Skeleton& rig, const PointWeights& weights, Weighting weighting) {
    Mesh& mesh = part.mesh;
    const std::vector<Affine> rest = rest_world_transforms(rig);
    std::vector<std::uint32_t> joint_of_bone(rest.size());
    mesh.joints.clear();
    for (BoneIndex bone = 0; bone < rig.size(); ++bone) {
        joint_of_bone[bone] = static_cast<std::uint32_t>(mesh.joints.size());
        if (rig[bone].is_joint) mesh.joints.push_back({bone, rest[bone].inverse()});
    }
    mesh.influences.clear();
    mesh.influence_starts = {0};
    for (std::vector<Influence> influences : weights) {
        for (Influence& influence : influences) influence.joint = joint_of_bone[influence.joint];
        append_influences(mesh, influences);
    }
    if (mesh.normals.empty()) set_smooth_normals(mesh);
    if (part.role == Role::rigid && weighting == Weighting::authored) {
        bind_rigidly(mesh, Joint(mesh.joints[mesh.influences[0].joint]));
        part.declared.role = Role::rigid;
    } else if (part.role == Role::rigid || part.declared.role == Role::rigid) {
        part.role = Role::garment;
        part.declared.role.reset();
    }
    // Other traits describe the mesh where it was, and as it was bound.
    part.declared.traits = {{weighting_trait, std::string(to_string(weighting))}};
    part.file_weight_sums.clear();
}

}  // namespace

WeldedFigure::WeldedFigure(std::span<const Part> parts) {
    Box bounds;
    std::size_t count = 0;
    for (const Part& part : parts) {
        bounds.extend(box_around(part.mesh.positions));
        count += part.mesh.positions.size();
    }
    const float size = bounds.diagonal().norm();
    if (parts.empty() || !std::isnormal(size) || bounds.sizes().minCoeff() < 1e-3F * size)
        throw InputError("the mesh is flat, or a single point.\nGive a whole figure.");
    PointGrid grid(count, 1e-5F);
    for (const Part& part : parts) {
        std::vector<std::uint32_t>& own = points_of_part.emplace_back();
        for (const Vec3& point : part.mesh.positions) {
            const auto next = static_cast<std::uint32_t>(soup.points_m.size());
            own.push_back(grid.find_or_add((point - bounds.min()) / size, next));
            if (own.back() == next) soup.points_m.push_back(point);
        }
        for (const auto& [a, b, c] : part.mesh.triangles) {
            if (own[a] != own[b] && own[b] != own[c] && own[c] != own[a])
                soup.triangles.push_back({own[a], own[b], own[c]});
        }
    }
    if (soup.triangles.empty()) throw InputError("every face of the mesh is a point or a line.\nExport it again.");
}

void bind_parts(const WeldedFigure& figure, const std::optional<AuthoredRig>& authored, Weighting automatic_kind,
                Autoskinned& result) {
    const Skeleton& rig = result.character.skeleton;
    PointWeights automatic;
    for (std::size_t i = 0; i < result.character.parts.size(); ++i) {
        Part& part = result.character.parts[i];
        PointWeights weights =
            authored ? mapped_weights(part, *authored, find_hips(rig)) : PointWeights(part.mesh.positions.size());
        std::size_t filled = 0;
        for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
            if (!weights[vertex].empty()) continue;
            if (automatic.empty()) automatic = automatic_weights(figure.soup, automatic_kind, result);
            weights[vertex] = automatic[figure.points_of_part[i][vertex]];
            ++filled;
        }
        if (authored && filled > 0)
            result.notes.push_back(
                fmt::format("{} vertices of \"{}\" had no weights, and got automatic ones.", filled, part.name));
        bind_part(part, rig, weights, filled > 0 ? automatic_kind : Weighting::authored);
    }
}

}  // namespace fitgate
