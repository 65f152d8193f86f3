#include "qa/autoskin/autoskin.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/autoskin/binding.h"
#include "qa/autoskin/decimate.h"
#include "qa/autoskin/joint_fit.h"
#include "qa/geometry/mesh_transform.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/clip_binding.h"
#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/humanoid/bind_pose.h"

namespace fitgate {
namespace {

Skeleton scaled_rig(Skeleton rig, float scale) {
    for (Bone& bone : rig.bones) bone.rest.translation *= scale;
    return rig;
}

/// Sets the result's skeleton for a figure that brings none.
void choose_joints(const Skeleton& rig, const Soup& figure, JointChoice choice, Autoskinned& result) {
    result.character.skeleton = rig;
    result.joints = "kept";
    if (choice == JointChoice::keep) return;
    if (!has_canonical_limbs(rig)) {
        if (choice == JointChoice::fit)
            throw InputError("joints are fitted only on a rig with the canonical bone names.\nLeave out --joints fit.");
        result.notes.emplace_back("The rig's bone names are not canonical, so its joints stay where they are.");
        return;
    }
    if (choice == JointChoice::best && rig_lies_in(rig, figure)) return;
    const std::optional<JointPlaces> places = find_joints(rig, figure);
    if (!places) {
        throw InputError(
            "found no two arms that stand clear of the trunk, so the rig cannot be fitted.\nPut the figure in a T-pose "
            "or an A-pose and check --up and --forward, or give a --rig that is posed as it is, with --joints keep.");
    }
    result.character.skeleton = rig_through(rig, *places);
    result.joints = "fitted";
}

std::optional<AuthoredRig> weights_to_keep(const Character& mesh, const AutoskinOptions& options,
                                           std::vector<std::string>& notes) {
    if (options.weighting != Weighting::best && options.weighting != Weighting::authored) return std::nullopt;
    std::string problem;
    std::optional<AuthoredRig> authored = map_authored_rig(mesh, options.rig, options.families, problem);
    if (!authored && options.weighting == Weighting::authored)
        throw InputError(fmt::format("it has no weights that can be kept. {}\nLeave out --weights authored.", problem));
    if (!problem.empty()) notes.push_back("The file's own weights were dropped. " + problem);
    if (authored && authored->is_guessed) {
        notes.emplace_back(
            "The file's bones are of no known family, so their map was guessed. fitgate suggest-map writes it out for "
            "--family.");
    }
    if (authored && !authored->merged_bones.empty()) {
        notes.push_back(fmt::format("The rig has no twin for these bones, so their weight went to the bone above: {}.",
                                    join(authored->merged_bones)));
    }
    return authored;
}

}  // namespace

std::string_view to_string(Weighting weighting) {
    constexpr std::array<std::string_view, 4> names{"auto", "authored", "heat", "nearest"};
    return names[static_cast<std::size_t>(weighting)];
}

Autoskinned autoskin(Character mesh, const AutoskinOptions& options) {
    Autoskinned result;
    const std::optional<AuthoredRig> authored = weights_to_keep(mesh, options, result.notes);
    const std::vector<Affine> bind = bind_pose(mesh);
    std::erase_if(mesh.parts, [](const Part& part) { return part.declared.culled; });
    for (Part& part : mesh.parts) bake_to_world(part.mesh, bind);
    result.source_triangles = triangle_count(mesh);
    const Decimation decimation = decimate(mesh.parts, options.most_triangles);
    if (decimation.crossed_seams &&
        std::ranges::any_of(mesh.parts, [](const Part& part) { return !part.mesh.uvs.empty(); }))
        result.notes.emplace_back(
            "UV seams had to be crossed to reach the target; bake the textures again, or raise --triangles.");

    WeldedFigure figure(mesh.parts);
    Facing facing;
    if (authored) {
        const Quat back = upright_turn(bind, authored->mapping).conjugate();
        facing = {back * Vec3::UnitY(), back * Vec3::UnitZ()};
    } else {
        facing = guess_facing(figure.soup, options.up, options.forward);
    }
    const Affine turn(facing.upright_turn());
    figure.move(turn);
    Stature stature = options.rig_stature.value_or(stature_of_rig(options.rig));
    const float rig_scale = options.height_m.value_or(stature.height) / stature.height;
    stature = {rig_scale * stature.height, rig_scale * stature.under_hips};
    const Affine stand = match_stature(measure_stature(figure.soup), stature);
    figure.move(stand);
    figure.soup.build_tree();
    for (Part& part : mesh.parts) transform_mesh(part.mesh, stand * turn);

    result.character = {mesh.name, {}, std::move(mesh.parts)};
    const Skeleton rig = scaled_rig(options.rig, rig_scale);
    if (authored) {
        JointPlaces places;
        for (const BoneIndex source : authored->mapping.sources) {
            // A root stays at the origin, where clips expect it.
            const bool is_placed =
                source != no_bone && descends_from(rig, static_cast<BoneIndex>(places.size()), find_hips(rig));
            places.push_back(is_placed ? std::optional<Vec3>(stand * turn * bind[source].translation()) : std::nullopt);
        }
        result.character.skeleton = rig_through(rig, places);
        result.joints = "authored";
        result.family = authored->family;
    } else {
        choose_joints(rig, figure.soup, options.joints, result);
    }
    const Weighting automatic_kind = options.weighting == Weighting::nearest ? Weighting::nearest : Weighting::heat;
    bind_parts(figure, authored, automatic_kind, result);

    result.weighting = authored ? Weighting::authored : automatic_kind;
    result.scale = mean_scale(stand);
    result.decimation_error_m = decimation.error * result.scale;
    result.height_m = figure.soup.tree.bounds().sizes().y();
    result.up = facing.up;
    result.forward = facing.forward;
    return result;
}

}  // namespace fitgate
