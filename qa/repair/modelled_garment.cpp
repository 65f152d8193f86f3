#include "qa/repair/modelled_garment.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/geometry/mesh_transform.h"
#include "qa/io/asset_file.h"
#include "qa/io/hash.h"
#include "qa/model/error.h"
#include "qa/model/influences.h"
#include "qa/model/names.h"
#include "qa/motion/humanoid/recognition.h"
#include "qa/motion/humanoid/stand_in.h"
#include "qa/outfit/assemble.h"
#include "qa/repair/mend/refit.h"
#include "qa/repair/outputs.h"
#include "qa/repair/refit_inputs.h"
#include "qa/suite/content_keys.h"

namespace fitgate {
namespace {

/// A bone that has no heir of its own takes its parent's, and at the top the first bone's.
std::vector<BoneIndex> inherited(const Skeleton& skeleton, std::vector<BoneIndex> heirs) {
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (heirs[bone] == no_bone) heirs[bone] = skeleton[bone].parent == no_bone ? 0 : heirs[skeleton[bone].parent];
    }
    return heirs;
}

/// Binds the part, as it rests on `from` and is then `placed`, to the rest pose of `to`. Each bone's weights go to its
/// heir.
void move_to_skeleton(Part& part, const Skeleton& from, const Affine& placed, const Skeleton& to,
                      std::span<const BoneIndex> heirs) {
    Mesh& mesh = part.mesh;
    const Mesh bound = mesh;
    bake_to_world(mesh, rest_world_transforms(from));
    transform_mesh(mesh, placed);
    mesh.joints.clear();
    for (const Affine& world : rest_world_transforms(to))
        mesh.joints.push_back({static_cast<BoneIndex>(mesh.joints.size()), world.inverse()});
    if (part.role == Role::rigid) return bind_rigidly(mesh, Joint(mesh.joints[heirs[bound.joints[0].bone]]));
    mesh.influences.clear();
    mesh.influence_starts = {0};
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        std::vector<Influence> influences;
        for (const auto& [joint, weight] : bound.influences_of(vertex))
            influences.push_back({static_cast<std::uint32_t>(heirs[bound.joints[joint].bone]), weight});
        keep_heaviest(influences);
        append_influences(mesh, influences);
    }
    part.file_weight_sums.clear();
}

/// The skin and the cloth as two files on one skeleton, which has the canonical names and stands upright.
std::vector<Asset> read_reference(const Path& garment, const Path& made_for, std::span<const RigFamily> families,
                                  std::vector<std::string>& notes) {
    const bool is_one_file = garment == made_for;
    const std::vector<Asset> files =
        dressed_in(is_one_file ? std::vector<Asset>() : read_bare_body(made_for.string()), read_asset(garment));
    Outfit outfit = assemble_outfit(files, {});
    notes = std::move(outfit.notes);
    Character& dressed = outfit.character;
    const RecognisedRig rig = recognise_rig(dressed, families);
    if (!rig.problem.empty()) throw InputError(fmt::format("{}: {}", made_for.string(), rig.problem));
    const StandIn stand_in(standing_skeleton(dressed), rig.family);
    std::vector<BoneIndex> heirs(dressed.skeleton.bones.size(), no_bone);
    for (BoneIndex bone = 0; bone < stand_in.rig().size(); ++bone) heirs[stand_in.own_bone(bone)] = bone;
    heirs = inherited(dressed.skeleton, std::move(heirs));

    Asset skin{"the skin of " + made_for.string(), {"", stand_in.rig()}};
    Asset cloth{garment.string(), {"", stand_in.rig()}};
    std::vector<std::string> left_out;
    for (Part& part : dressed.parts) {
        const bool is_garments = part.file == cloth.file;
        if (is_garments && part.role == Role::skin && !is_one_file) {
            left_out.push_back(part.name);
            continue;
        }
        move_to_skeleton(part, stand_in.own(), stand_in.upright(), stand_in.rig(), heirs);
        Asset& asset = is_garments && part.role != Role::skin ? cloth : skin;
        part.file = asset.file;
        part.declared = {.role = &asset == &skin ? Role::skin : part.role};
        asset.character.parts.push_back(std::move(part));
    }
    if (cloth.character.parts.empty())
        throw InputError(cloth.file + ": the file holds no cloth.\nName the garment's file, and the body in made_for.");
    if (!left_out.empty()) notes.push_back(fmt::format("The garment's own skin is left out: {}.", join(left_out)));
    const auto is_garments_own = [](const Bone& bone) { return bone.is_joint && !bone.garment_file.empty(); };
    if (!dressed.skeleton.springs.empty() || std::ranges::any_of(dressed.skeleton.bones, is_garments_own))
        notes.emplace_back("The garment's own bones and springs are not played: its cloth follows the body's bones.");
    return {std::move(skin), std::move(cloth)};
}

}  // namespace

ModelledGarment::ModelledGarment(std::string name, const Path& garment, const Path& made_for,
                                 std::span<const RigFamily> families)
    : name_(std::move(name)),
      reference_(read_reference(garment, made_for, families, notes_),
                 [](std::span<const Asset> files) { return assemble_outfit(files, {}); }),
      key_(content_hash(content_key_of(reference_.outfit().character) + name_ + join(notes_))) {}

std::vector<Part> ModelledGarment::fitted_to(const Character& wearer, int layer) const {
    Character carried = repair::worn_parts(repair::carry_over(reference_, wearer)).character;
    std::vector<BoneIndex> heirs;
    for (const Bone& bone : carried.skeleton.bones) heirs.push_back(find_bone(wearer.skeleton, bone.name));

    Character dressed = wearer;
    repair::Locks worn_already;
    for (const Part& part : wearer.parts)
        worn_already.by_part.emplace_back(part.role == Role::skin ? 0 : part.mesh.positions.size(), true);
    for (Part& part : carried.parts) {
        move_to_skeleton(part, carried.skeleton, Affine::Identity(), wearer.skeleton, heirs);
        part.declared.layer = layer;
        part.garment = name_;
        dressed.parts.push_back(std::move(part));
    }
    std::vector<std::string> unneeded;
    const std::vector<Playback> playlist = everyday_playlist(dressed, unneeded);
    std::vector<Part> parts =
        repair::mend(dressed, poses_of(dressed.skeleton, playlist), {.hide = false, .is_new_body = true}, worn_already)
            .character.parts;
    parts.erase(parts.begin(), parts.begin() + std::ssize(wearer.parts));
    return parts;
}

}  // namespace fitgate
