#include "qa/repair/mend/refit.h"

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/influences.h"
#include "qa/repair/mend/bone_warp.h"
#include "qa/repair/mend/reshape.h"

namespace fitgate::repair {
namespace {

Affine blended_warp(const Mesh& mesh, std::span<const Affine> warps, std::uint32_t vertex) {
    return blended_transform(mesh, vertex,
                             [&](std::uint32_t joint) -> const Affine& { return warps[mesh.joints[joint].bone]; });
}

/// The spot of the reference skin under a point of the cloth, once the bones have carried it to the new body.
struct Footing {
    std::uint32_t point;
    Ray skin;
    double hold;
};

/// Slides each footing along its normal onto the new skin, and spreads those steps smoothly over all of the cloth.
PointValues steps_onto_skin(const Cloth& cloth, std::span<const Footing> footings, const WholeSkin& skin, float scale) {
    constexpr int passes = 2;
    constexpr float facing_alike = 0.3F;
    const float reach_m = 0.2F * scale;
    PointValues steps_m = PointValues::Zero(cloth.size(), 3);
    for (int pass = 0; pass < passes; ++pass) {
        Eigen::VectorXd holds = Eigen::VectorXd::Constant(cloth.size(), faint_hold);
        PointValues forces = PointValues::Zero(cloth.size(), 3);
        for (const Footing& footing : footings) {
            const Vec3 from_m = footing.skin.origin_m + steps_m.row(footing.point).transpose().cast<float>();
            Spot met;
            skin.shape().pierce(from_m, footing.skin.direction, -reach_m, reach_m, [&](const Spot& spot, float facing) {
                if (facing > facing_alike && (!met || std::abs(spot.distance_m) < std::abs(met.distance_m))) met = spot;
            });
            // A line that misses the limb it was meant for meets something far off.
            if (!met || skin.shape().nearest(from_m, std::abs(met.distance_m) / 3)) continue;
            holds[footing.point] = footing.hold;
            forces.row(footing.point) =
                footing.hold * met.distance_m * footing.skin.direction.cast<double>().transpose();
        }
        steps_m += SmoothField(cloth.links, holds).solve(forces);
    }
    return steps_m;
}

/// Binds a mesh in the rest pose of `skeleton`, at these places. `to_world` carries its normals and morphs along.
void rebind_at(Mesh& mesh, bool is_rigid, const Skeleton& skeleton, std::span<const Eigen::Matrix3f> to_world,
               std::span<const Vec3> warped_m, std::span<const Vec3> wanted_m) {
    const Posture rest = rest_posture(skeleton);
    for (Joint& joint : mesh.joints) {
        if (!is_rigid) joint.inverse_bind = rest.world[joint.bone].inverse();
    }
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const Eigen::Matrix3f map = skinning_slope(mesh, rest, vertex).inverse() * to_world[vertex];
        if (!mesh.normals.empty())
            mesh.normals[vertex] = (map.inverse().transpose() * mesh.normals[vertex]).normalized();
        for (MorphTarget& morph : mesh.morphs) morph.offsets[vertex] = map * morph.offsets[vertex];
        // A quantised mesh has coordinates in the thousands, which would cost the step from here its precision.
        mesh.positions[vertex] = warped_m[vertex];
    }
    place_at_rest(mesh, rest, warped_m);
    const Mesh warped = mesh;
    place_at_rest(mesh, rest, wanted_m);
    turn_normals(warped, mesh);
}

bool is_gone(const Revision& revision, std::size_t part) {
    return !revision.hidden[part].empty();
}

}  // namespace

Revision carry_over(const Workpiece& reference, const Character& body) {
    const Character& dressed = reference.outfit().character;
    const Asset& file = reference.assets().back();
    const Fitting fitting(dressed);
    if (!fitting.anything_is_worn()) {
        throw InputError(fmt::format(
            "{}: nothing in it covers the reference body.\nGive the body that it was made for first.", file.file));
    }
    const Cloth cloth(fitting, {});
    const WholeSkin old_skin(dressed, fitting.surfaces);
    const WholeSkin new_skin(body, make_surfaces(body, find_landmarks(body), {}));
    const float scale = new_skin.shape().tree->bounds().sizes().y() / old_skin.shape().tree->bounds().sizes().y();
    const std::vector<Affine> bone_warps = warp_bones(dressed.skeleton, body.skeleton, scale);
    const Posture rest = rest_posture(dressed.skeleton);

    std::vector<Footing> footings;
    std::vector<std::optional<Affine>> point_warps(cloth.size());
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        for (std::uint32_t vertex = 0; vertex < cloth.point_of[part].size(); ++vertex) {
            const std::uint32_t point = cloth.point_of[part][vertex];
            if (point_warps[point]) continue;
            const Affine& warp = point_warps[point].emplace(blended_warp(dressed.parts[part].mesh, bone_warps, vertex));
            const Spot under = match_to_skin(old_skin, cloth.rest_m[point], cloth.normals[point]);
            if (!under) continue;
            // Cloth does not take the print of every muscle.
            constexpr float blur_m = 0.04F;
            const Vec3 normal = (warp.linear().inverse().transpose() * old_skin.normal(under)).normalized();
            footings.push_back(
                {point, {warp * old_skin.shape().point(under), normal}, hold_of_match(under.distance_m + blur_m)});
        }
    }
    const PointValues steps_m = steps_onto_skin(cloth, footings, new_skin, scale);

    Revision revision{file, HiddenFaces(file.character.parts.size()), false};
    adopt_rest_pose(revision.asset.character.skeleton, body.skeleton);
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const auto [file_number, own_part] = reference.origin_of(part);
        if (file_number + 1 != reference.assets().size()) continue;
        const Mesh& worn = dressed.parts[part].mesh;
        Part& own = revision.asset.character.parts[own_part];
        if (worn.triangles.size() != own.mesh.triangles.size()) {
            throw InputError(
                fmt::format("{}: \"{}\" is part skin and part cloth.\nExport the body and the garment as two files.",
                            file.file, own.name));
        }
        if (fitting.is_skin(part)) {
            revision.hidden[own_part].assign(worn.triangles.size(), true);
            continue;
        }
        std::vector<Vec3> warped_m = skin_mesh(worn, rest);
        std::vector<Vec3> wanted_m(warped_m.size());
        std::vector<Eigen::Matrix3f> to_world;
        for (std::uint32_t vertex = 0; vertex < warped_m.size(); ++vertex) {
            const Affine warp = blended_warp(worn, bone_warps, vertex);
            to_world.emplace_back(warp.linear() * skinning_slope(worn, rest, vertex));
            wanted_m[vertex] = warped_m[vertex] = warp * warped_m[vertex];
            if (!cloth.holds(part)) continue;
            const std::uint32_t point = cloth.point_of[part][vertex];
            warped_m[vertex] = point_warps[point].value_or(warp) * cloth.rest_m[point];
            wanted_m[vertex] = warped_m[vertex] + steps_m.row(point).transpose().cast<float>();
        }
        rebind_at(own.mesh, own.role == Role::rigid, revision.asset.character.skeleton, to_world, warped_m, wanted_m);
    }
    return revision;
}

Asset worn_parts(const Revision& revision) {
    Asset worn = revision.asset;
    worn.character.parts.clear();
    for (std::size_t part = 0; part < revision.hidden.size(); ++part) {
        if (!is_gone(revision, part)) worn.character.parts.push_back(revision.asset.character.parts[part]);
    }
    return worn;
}

void replace_worn_parts(Revision& revision, Asset mended) {
    auto next = mended.character.parts.begin();
    for (std::size_t part = 0; part < revision.hidden.size(); ++part) {
        if (!is_gone(revision, part)) revision.asset.character.parts[part].mesh = std::move(next++->mesh);
    }
    revision.asset.character.skeleton = std::move(mended.character.skeleton);
}

}  // namespace fitgate::repair
