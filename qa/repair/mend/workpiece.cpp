#include "qa/repair/mend/workpiece.h"

#include <algorithm>

namespace fitgate::repair {
namespace {

void widen_joints(Skeleton& skeleton, const Skeleton& body, Mesh& mesh) {
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    std::vector<std::optional<Joint>> joint_of(skeleton.bones.size());
    for (const Joint& joint : mesh.joints) joint_of[joint.bone] = joint;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (joint_of[bone]) continue;
        const BoneIndex parent = skeleton[bone].parent;
        const Joint above = parent == no_bone ? mesh.joints[0] : joint_of[parent].value_or(mesh.joints[0]);
        const Joint joint{bone, world[bone].inverse() * world[above.bone] * above.inverse_bind};
        joint_of[bone] = joint;
        const BoneIndex twin = find_bone(body, skeleton[bone].name);
        if (twin == no_bone || !body[twin].is_joint || !joint.inverse_bind.matrix().allFinite()) continue;
        skeleton.bones[bone].is_joint = true;
        mesh.joints.push_back(joint);
    }
}

/// Drops the joints from `first` on that carry nothing.
void drop_idle_joints(Mesh& mesh, std::size_t first) {
    const std::vector<Joint> offered = mesh.joints;
    std::vector<std::uint32_t> new_numbers(offered.size(), no_triangle);
    mesh.joints.resize(first);
    for (Influence& influence : mesh.influences) {
        if (influence.joint < first) continue;
        if (new_numbers[influence.joint] == no_triangle) {
            new_numbers[influence.joint] = static_cast<std::uint32_t>(mesh.joints.size());
            mesh.joints.push_back(offered[influence.joint]);
        }
        influence.joint = new_numbers[influence.joint];
    }
}

/// `piece` is all or some of `whole`, whose first vertex has the number `first`.
void copy_back(const Mesh& piece, std::uint32_t first, Mesh& whole) {
    std::vector<std::span<const Influence>> influences;
    influences.reserve(whole.positions.size());
    for (std::size_t vertex = 0; vertex < whole.positions.size(); ++vertex)
        influences.push_back(whole.influences_of(vertex));
    for (std::size_t vertex = 0; vertex < piece.positions.size(); ++vertex) {
        const std::uint32_t source = piece.source_vertices[vertex] - first;
        whole.positions[source] = piece.positions[vertex];
        if (!whole.normals.empty()) whole.normals[source] = piece.normals[vertex];
        influences[source] = piece.influences_of(vertex);
    }
    std::vector<Influence> merged;
    whole.influence_starts = {0};
    for (const std::span<const Influence> of_vertex : influences) {
        merged.insert(merged.end(), of_vertex.begin(), of_vertex.end());
        whole.influence_starts.push_back(static_cast<std::uint32_t>(merged.size()));
    }
    whole.influences = std::move(merged);
}

}  // namespace

Workpiece::Workpiece(std::vector<Asset> assets, const std::function<Outfit(std::span<const Asset>)>& assemble)
    : assets_(std::move(assets)), widened_(assets_) {
    for (std::size_t file = 0; file < widened_.size(); ++file) {
        Character& character = widened_[file].character;
        for (std::size_t part = 0; part < character.parts.size(); ++part) {
            Mesh& mesh = character.parts[part].mesh;
            if (character.parts[part].role != Role::rigid)
                widen_joints(character.skeleton, assets_[0].character.skeleton, mesh);
            // What is written is glTF, which blends linearly.
            mesh.dual_quaternion_shares.clear();
            mesh.source_vertices.resize(mesh.positions.size());
            std::iota(mesh.source_vertices.begin(), mesh.source_vertices.end(), origins_.size());
            origins_.insert(origins_.end(), mesh.positions.size(), {file, part});
            mesh.source_faces.resize(mesh.triangles.size());
            std::iota(mesh.source_faces.begin(), mesh.source_faces.end(), 0);
        }
    }
    outfit_ = assemble(widened_);
}

std::pair<std::size_t, std::size_t> Workpiece::origin_of(std::size_t part) const {
    return origins_[outfit_.character.parts[part].mesh.source_vertices[0]];
}

std::vector<Revision> Workpiece::revisions(const Mended& mended) const {
    std::vector<Revision> revisions;
    revisions.reserve(widened_.size());
    for (const Asset& asset : widened_) revisions.push_back({asset, HiddenFaces(asset.character.parts.size())});
    for (std::size_t index = 0; index < mended.character.parts.size(); ++index) {
        const auto [file, part] = origin_of(index);
        const Mesh& piece = mended.character.parts[index].mesh;
        Mesh& whole = revisions[file].asset.character.parts[part].mesh;
        copy_back(piece, whole.source_vertices[0], whole);
        std::vector<bool>& hidden = revisions[file].hidden[part];
        // Only hidden skin is kept for the gates, and a file does not say what is skin.
        if (!mended.hidden[index].empty() && mended.character.parts[index].role == Role::skin)
            revisions[file].asset.character.parts[part].role = Role::skin;
        for (std::size_t face = 0; face < mended.hidden[index].size(); ++face) {
            hidden.resize(whole.triangles.size(), false);
            hidden[piece.source_faces[face]] = mended.hidden[index][face];
        }
    }
    for (std::size_t file = 0; file < revisions.size(); ++file) {
        std::vector<Part>& parts = revisions[file].asset.character.parts;
        for (std::size_t part = 0; part < parts.size(); ++part)
            drop_idle_joints(parts[part].mesh, assets_[file].character.parts[part].mesh.joints.size());
    }
    if (revisions.size() == 1) declare_skin(revisions[0]);
    return revisions;
}

/// In a file that holds a whole character the skin may be guessed by its size, which trimming changes.
void Workpiece::declare_skin(Revision& revision) const {
    if (std::all_of(revision.hidden.begin(), revision.hidden.end(), [](const auto& faces) { return faces.empty(); }))
        return;
    std::vector<Part*> skin;
    for (std::size_t index = 0; index < outfit_.character.parts.size(); ++index) {
        const Part& piece = outfit_.character.parts[index];
        Part& whole = revision.asset.character.parts[origin_of(index).second];
        if (kind_of(piece) != Kind::skin || piece.declared.culled) continue;
        if (piece.mesh.triangles.size() != whole.mesh.triangles.size()) return;
        skin.push_back(&whole);
    }
    for (Part* part : skin) part->declared.role = Role::skin;
}

void move_push_to_morphs(const Asset& original, Revision& revision) {
    for (std::size_t part = 0; part < original.character.parts.size(); ++part) {
        const Mesh& was = original.character.parts[part].mesh;
        Mesh& mesh = revision.asset.character.parts[part].mesh;
        if (mesh.positions == was.positions) continue;
        auto morph = std::ranges::find_if(
            mesh.morphs, [](const MorphTarget& one) { return one.name == push_morph_name && one.rest_weight == 1; });
        if (morph == mesh.morphs.end())
            morph =
                mesh.morphs.insert(morph, {push_morph_name, 1, std::vector<Vec3>(was.positions.size(), Vec3::Zero())});
        for (std::size_t vertex = 0; vertex < was.positions.size(); ++vertex)
            morph->offsets[vertex] += mesh.positions[vertex] - was.positions[vertex];
        mesh.positions = was.positions;
        mesh.normals = was.normals;
    }
}

}  // namespace fitgate::repair
