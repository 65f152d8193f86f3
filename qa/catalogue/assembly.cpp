#include "qa/catalogue/assembly.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/catalogue/references.h"
#include "qa/geometry/shape.h"
#include "qa/model/error.h"
#include "qa/motion/skinning.h"
#include "qa/outfit/rebinding.h"

namespace fitgate::catalogue {
namespace {

bool hides(const Item& item, const std::string& segment) {
    return std::ranges::count(item.hiding.hides, segment) > 0;
}

/// A garment that asks for the upper torso may well list the torso that it replaces.
bool hides_whole_torso(const Item* item) {
    return hides(*item, "torso") && !item->hiding.swaps_in_upper_torso;
}

class Assembler {
public:
    Assembler(const Catalogue& catalogue, const Descriptor& descriptor, const ModelSource& source)
        : catalogue_(catalogue),
          descriptor_(descriptor),
          source_(source),
          body_(descriptor.body.empty() ? catalogue.bodies.at(0) : descriptor.body),
          character_(assembly_.outfit.character) {
        for (const Wearing& worn : descriptor.clothing) items_.push_back(catalogue.find_item(worn.item));
        const std::vector<std::string> tones = catalogue.files_in("skin_tones", ".png");
        if (!tones.empty()) skin_tone_ = tones.at(descriptor.skin_tone.value_or(0));
        swaps_torso_ = catalogue.has(segment_file(body_, "torso_upper")) &&
                       std::ranges::none_of(items_, hides_whole_torso) &&
                       std::ranges::any_of(items_, [](const Item* item) { return item->hiding.swaps_in_upper_torso; });
    }

    Assembly assemble() && {
        character_.name = descriptor_.name;
        for (const std::string& segment : catalogue_.conventions.segments) add_segment(segment);
        if (character_.parts.empty()) {
            throw InputError(fmt::format("{}: the body has no segments.\nMake them with fitgate segment.",
                                         (catalogue_.root / "bodies" / body_).string()));
        }
        settle_overlaps();
        for (const Wearing& worn : descriptor_.clothing) add_garment(worn);
        for (const Mount& mount : mounts_of(catalogue_, descriptor_)) add_mount(mount);
        return std::move(assembly_);
    }

private:
    /// A file's one mesh takes `name`; several keep their own names after it.
    std::span<Part> add_parts(const Asset& asset, const std::string& name, const Finish& finish) {
        const std::vector<Part>& parts = asset.character.parts;
        if (parts.empty())
            throw InputError(asset.file + ": the file holds no triangles.\nExport it again with its mesh.");
        for (const Part& part : parts) {
            std::string own = parts.size() == 1 ? name : name + "." + part.name;
            while (std::ranges::count(character_.parts, own, &Part::name) > 0) own += "'";
            character_.parts.push_back(part);
            character_.parts.back().name = own;
            character_.parts.back().garment = name;
            character_.parts.back().declared.covers.clear();
            assembly_.finishes.push_back(finish);
        }
        return std::span(character_.parts).last(parts.size());
    }

    std::span<Part> add_skinned_parts(const std::string& file, const std::string& name, const Finish& finish) {
        const std::shared_ptr<const Asset> asset = source_(file);
        for (const Part& part : asset->character.parts) {
            if (follows_a_joint(asset->character.skeleton, part)) continue;
            throw InputError(
                fmt::format("{}: \"{}\" has no skin weights.\nExport it with its armature.", asset->file, part.name));
        }
        const bool is_first = character_.parts.empty();
        if (is_first) character_.skeleton = asset->character.skeleton;
        const std::span<Part> parts = add_parts(*asset, name, finish);
        if (!is_first) rebind_parts(character_, *asset, character_.parts[0].file, assembly_.outfit.notes);
        return parts;
    }

    bool is_hidden_by(const Item& item, const std::string& segment) const {
        if (segment != "torso") return hides(item, segment);
        return swaps_torso_ ? item.hiding.swaps_in_upper_torso : hides_whole_torso(&item);
    }

    void add_segment(const std::string& segment) {
        const bool is_replaced = (segment == "head" && !descriptor_.head.empty()) ||
                                 (segment == "eyebrows" && !descriptor_.eyebrows.name.empty()) ||
                                 (segment == "torso_upper" && !swaps_torso_);
        const std::string file = segment_file(body_, segment);
        if (is_replaced || !catalogue_.has(file)) return;
        const Finish finish{segment == "eyes" || segment == "eyebrows" ? "" : skin_tone_};
        for (Part& part : add_skinned_parts(file, segment_part_name(segment), finish)) {
            part.role = Role::skin;
            part.declared.role = Role::skin;
            for (const Item* item : items_) {
                if (!is_hidden_by(*item, segment)) continue;
                part.declared.culled = true;
                covered_[item].push_back(part.name);
            }
            segment_of_part_.push_back(segment);
        }
    }

    /// Where two segments overlap, the faces go to `keeper`, so that no skin is there twice, or both hidden and drawn.
    void give_shared_faces(const std::string& giver, const std::string& keeper) {
        constexpr float same_surface_m = 0.0005F;
        const Posture rest = rest_posture(character_.skeleton);
        Soup kept;
        for (std::size_t i = 0; i < segment_of_part_.size(); ++i) {
            const Mesh& mesh = character_.parts[i].mesh;
            if (segment_of_part_[i] == keeper) kept.add(skin_mesh(mesh, rest), mesh.triangles);
        }
        kept.build_tree();
        for (std::size_t i = 0; i < segment_of_part_.size(); ++i) {
            if (segment_of_part_[i] != giver) continue;
            Mesh& mesh = character_.parts[i].mesh;
            const std::vector<Vec3> rest_m = skin_mesh(mesh, rest);
            std::vector<std::uint32_t> own;
            for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
                const Corners corners = corners_of(rest_m, mesh.triangles[face]);
                const auto is_kept = [&](const Vec3& point) {
                    return bool(kept.shape().nearest(point, same_surface_m));
                };
                if (!is_kept(centre_of(corners)) || !std::ranges::all_of(corners, is_kept)) own.push_back(face);
            }
            mesh = select_triangles(mesh, own);
        }
    }

    void settle_overlaps() {
        if (swaps_torso_) give_shared_faces("torso", "torso_upper");
        for (const std::string side : {"_l", "_r"}) {
            const std::string leg = "leg_lower" + side;
            const std::string foot = "foot" + side;
            const auto is_hidden = [&](const std::string& segment) {
                return std::ranges::any_of(items_, [&](const Item* item) { return hides(*item, segment); });
            };
            if (is_hidden(leg) && !is_hidden(foot)) {
                give_shared_faces(leg, foot);
            } else {
                give_shared_faces(foot, leg);
            }
        }
    }

    void add_garment(const Wearing& worn) {
        const Item& item = *catalogue_.find_item(worn.item);
        Finish finish{.mask = catalogue_.mask_file(item.name, body_), .tints = item.listing.default_tints};
        finish.tints.resize(std::max(finish.tints.size(), worn.tints.size()));
        std::ranges::copy(worn.tints, finish.tints.begin());
        finish.tints.resize(std::min<std::size_t>(finish.tints.size(), item.hiding.multi_region ? 4 : 1));
        if (item.listing.logo_capable && !worn.logo.empty()) finish.logo = catalogue_.logo_file(worn.logo);
        const std::span<Part> parts = add_skinned_parts(variant_file(item.name, body_), item.name, finish);
        for (Part& part : parts) part.role = part.declared.role.value_or(part.role);
        const auto size_as_cloth = [](const Part& part) {
            return part.role == Role::skin ? 0 : part.mesh.triangles.size();
        };
        std::ranges::max_element(parts, {}, size_as_cloth)->declared.covers = covered_[&item];
    }

    void add_mount(const Mount& mount) {
        const std::shared_ptr<const Asset> asset = source_(mount.file);
        const BoneIndex bone = find_bone(character_.skeleton, mount.bone);
        if (bone == no_bone) {
            throw InputError(fmt::format("{}: body {} has no bone \"{}\" to hang it on.\nName the right bone in {}.",
                                         asset->file, body_, mount.bone, conventions_file));
        }
        const bool is_head = mount.file.starts_with(head_folder);
        const bool is_face = is_head || mount.file.starts_with("eyebrows/");
        Finish finish{is_head ? skin_tone_ : "", is_head};
        if (catalogue_.has(mask_beside(mount.file))) finish.mask = mask_beside(mount.file);
        if (mount.tint) finish.tints = {*mount.tint};
        const std::filesystem::path file = mount.file;
        const bool stem_tells_kind = is_head || mount.file.starts_with("accessories/");
        const std::string name = (stem_tells_kind ? "" : file.parent_path().string() + ".") + file.stem().string();
        // The file is in metres, whatever the unit of the body's bones.
        const Affine to_bone_units(Eigen::Scaling(1 / mean_scale(rest_world_transforms(character_.skeleton)[bone])));
        for (Part& part : add_parts(*asset, name, finish)) {
            part.mesh = in_bone_space(*asset, part, mount.bone);
            bind_rigidly(part.mesh, {bone, to_bone_units});
            part.role = is_face ? Role::skin : Role::rigid;
            part.declared.role = part.role;
        }
    }

    const Catalogue& catalogue_;
    const Descriptor& descriptor_;
    const ModelSource& source_;
    std::string body_;
    std::vector<const Item*> items_;
    std::string skin_tone_;
    bool swaps_torso_ = false;
    Assembly assembly_;
    Character& character_;
    std::vector<std::string> segment_of_part_;
    std::map<const Item*, std::vector<std::string>> covered_;
};

}  // namespace

Mesh in_bone_space(const Asset& asset, const Part& part, const std::string& bone) {
    const Skeleton& skeleton = asset.character.skeleton;
    const Posture rest = rest_posture(skeleton);
    Affine to_bone = Affine::Identity();
    if (const BoneIndex own = find_bone(skeleton, bone); own != no_bone && skeleton[own].is_joint)
        to_bone = Eigen::Scaling(mean_scale(rest.world[own])) * rest.world[own].inverse();
    Mesh mesh = part.mesh;
    mesh.positions = skin_mesh(part.mesh, rest);
    for (Vec3& position : mesh.positions) position = to_bone * position;
    const Joint& main_joint = mesh.joints[mesh.influences.at(0).joint];
    const Eigen::Matrix3f turn = (to_bone * rest.world[main_joint.bone] * main_joint.inverse_bind).linear();
    for (Vec3& normal : mesh.normals) normal = (turn * normal).normalized();
    mesh.morphs.clear();
    return mesh;
}

Assembly assemble(const Catalogue& catalogue, const Descriptor& descriptor, const ModelSource& source) {
    if (const std::vector<std::string> dangling = dangling_names(catalogue, descriptor); !dangling.empty()) {
        throw InputError(fmt::format("{}: in \"{}\", {}.\nCorrect the name, or add it to the catalogue.",
                                     descriptor.file, descriptor.name, dangling[0]));
    }
    return Assembler(catalogue, descriptor, source).assemble();
}

}  // namespace fitgate::catalogue
