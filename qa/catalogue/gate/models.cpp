#include <algorithm>

#include <fmt/format.h>

#include "qa/catalogue/gate/audit.h"
#include "qa/model/names.h"

namespace fitgate::catalogue {
namespace {

constexpr float adult_stature_m = 1.65F;  // From the soles to the topmost joint.

struct Stature {
    Box joints_m;

    float size_m = 0;         ///< The longest side of that box.
    Vec3 up = Vec3::UnitY();  ///< From the root to the head.
};

Stature stature_of(const Skeleton& skeleton, const std::string& head_bone) {
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    Stature stature;
    BoneIndex root = no_bone;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton[bone].is_joint) continue;
        stature.joints_m.extend(world[bone].translation());
        if (root == no_bone) root = bone;
    }
    if (root == no_bone) return stature;
    stature.size_m = stature.joints_m.sizes().maxCoeff();
    if (const BoneIndex head = find_bone(skeleton, head_bone); head != no_bone && head != root)
        stature.up = (world[head].translation() - world[root].translation()).normalized();
    return stature;
}

std::string parent_name(const Skeleton& skeleton, BoneIndex bone) {
    const BoneIndex parent = nearest_joint(skeleton, skeleton[bone].parent);
    return parent == no_bone ? "nothing" : skeleton[parent].name;
}

/// The first few ways in which the bones differ. Engines match names exactly.
std::vector<std::string> differences(const Skeleton& own, const Skeleton& armature, bool may_lack_bones) {
    constexpr std::size_t most_told = 3;
    std::map<std::string, BoneIndex> unmet;
    for (BoneIndex bone = 0; bone < armature.size(); ++bone) {
        if (armature[bone].is_joint) unmet.emplace(armature[bone].name, bone);
    }
    std::vector<std::string> found;
    for (BoneIndex bone = 0; bone < own.size(); ++bone) {
        const auto twin = unmet.extract(own[bone].name);
        if (!own[bone].is_joint) continue;
        if (twin.empty()) {
            found.push_back(fmt::format("the armature has no bone \"{}\"", own[bone].name));
            continue;
        }
        // A skin may list only the bones that it uses; the others are then plain nodes.
        const std::string parent = parent_name(armature, twin.mapped());
        const bool is_under_it = own[bone].parent != no_bone && own[own[bone].parent].name == parent;
        if (!is_under_it && parent_name(own, bone) != parent)
            found.push_back(fmt::format("{} hangs on {}, not on {}", own[bone].name, parent_name(own, bone), parent));
    }
    for (const auto& [name, bone] : unmet) {
        if (!may_lack_bones) found.push_back(fmt::format("it lacks \"{}\"", name));
    }
    if (found.size() > most_told + 1) {
        found[most_told] = fmt::format("and {} more", found.size() - most_told);
        found.resize(most_told + 1);
    }
    return found;
}

/// Returns whether the skeleton is of a size and stance by which its meshes can be judged.
bool audit_skeleton(Audit& audit, const std::string& file, const ModelFacts& model, const ModelFacts* body) {
    const std::string& head_bone = audit.catalogue.conventions.head_bone;
    const Stature own = stature_of(model.skeleton, head_bone);
    if (own.joints_m.isEmpty()) return false;
    if (const ModelFacts* armature = audit.model(armature_file)) {
        const std::vector<std::string> found =
            differences(model.skeleton, armature->skeleton, file.starts_with("animations/"));
        if (!found.empty())
            audit.fail(code::skeleton_mismatch, file, join(found, "; "), "Export it from the catalogue's armature");
        if (joint_names(model.skeleton).size() < joint_names(armature->skeleton).size() / 2) return false;
    }
    const double most = audit.limits.get(catalogue_gate, "scale_ratio");
    const auto is_within = [](double ratio, double limit) { return ratio <= limit && ratio * limit >= 1; };
    const float body_m = body == nullptr ? 0 : stature_of(body->skeleton, head_bone).size_m;
    const bool body_is_sound = is_within(body_m / adult_stature_m, 2 * most);
    const bool is_in_metres =
        body_is_sound ? is_within(own.size_m / body_m, most) : is_within(own.size_m / adult_stature_m, 2 * most);
    if (!is_in_metres) {
        audit.fail(code::units, file, fmt::format("its skeleton is {:.3g} m across", own.size_m),
                   "Export it with one unit to the metre");
    }
    constexpr float cos_45_deg = 0.707F;
    if (own.up.y() < cos_45_deg) audit.fail(code::up_axis, file, "its skeleton is not upright", "Export it with Y up");
    return is_in_metres && own.up.y() >= cos_45_deg;
}

/// `around_m` holds the bones that the mesh follows.
void audit_extent(Audit& audit, const std::string& file, const Box& mesh_m, const Box& around_m, float stature_m) {
    const float size_m = mesh_m.sizes().maxCoeff();
    // A stud may be 3 mm across, and a shirt that is exported a hundred times too small is 17 mm.
    const float least_m = file.starts_with("accessories/") ? 0.002F : 0.013F * stature_m;
    if (size_m < least_m || size_m > 2.5F * stature_m) {
        audit.fail(code::units, file, fmt::format("its mesh is {:.3g} m across", size_m),
                   "Apply its scale, and export it with one unit to the metre");
    } else if (const float gap_m = around_m.exteriorDistance(mesh_m); gap_m > 0.3F * stature_m) {
        audit.fail(code::misplaced, file, fmt::format("its mesh is {:.2f} m from its bones", gap_m),
                   "Apply its transform. Model a rigid thing about its bone's origin, or export it with the armature");
    }
}

void audit_skinned(Audit& audit, const std::string& file, const ModelFacts& model) {
    const bool is_segment = file.starts_with("bodies/");
    if (model.meshes == 0 || (is_segment && model.meshes > 1)) {
        audit.fail(code::mesh_count, file, fmt::format("it has {} meshes", model.meshes),
                   "Export it as one skinned mesh");
    }
    if (!model.is_skinned) audit.fail(code::no_skin, file, "it has no skin weights", "Export it with its armature");
    for (const std::string& problem : model.weight_problems)
        audit.fail(code::bad_weights, file, problem, "Weight every vertex, keep its four heaviest, and normalise");
    if (!is_segment && model.meshes > 0 && !model.has_albedo && audit.catalogue.conventions.require_albedo) {
        audit.fail(code::missing_albedo, file, "no material has an albedo",
                   fmt::format("Embed one, or set \"require_albedo\" to false in {}", conventions_file));
    }
    const std::string owner = std::filesystem::path(file).stem().string();
    const std::string& body = owner == "reference" ? audit.catalogue.conventions.reference_body : owner;
    if (audit_skeleton(audit, file, model, is_segment ? nullptr : audit.model(segment_file(body, "torso"))) &&
        model.meshes > 0 && model.is_skinned) {
        const Stature stature = stature_of(model.skeleton, audit.catalogue.conventions.head_bone);
        audit_extent(audit, file, model.bounds_m, stature.joints_m, stature.size_m);
    }
}

void audit_model(Audit& audit, const std::string& file, const ModelFacts& model) {
    if (file.starts_with("animations/")) {
        if (model.clips == 0) audit.fail(code::no_animation, file, "it holds no clip", "Export it with its actions");
        audit_skeleton(audit, file, model, nullptr);
        return;
    }
    if (model.clips > 0) {
        audit.fail(code::stray_animation, file,
                   fmt::format("it holds {} clip{}", model.clips, model.clips == 1 ? "" : "s"),
                   "Export it without animation");
    }
    if (!model.absent_textures.empty())
        audit.fail(code::missing_albedo, file, "there is no " + join(model.absent_textures), "Embed it");
    if (!model.outside_textures.empty())
        audit.fail(code::external_texture, file, "it refers to " + join(model.outside_textures), "Embed its textures");
    if (file == armature_file) {
        if (model.meshes > 0) audit.fail(code::mesh_count, file, "it has a mesh", "Export the armature alone");
        audit_skeleton(audit, file, model, nullptr);
    } else if (file.starts_with("bodies/") || file.starts_with("clothing/")) {
        audit_skinned(audit, file, model);
    } else if (model.meshes > 0) {
        audit_extent(audit, file, model.bounds_m, Box(Vec3::Zero()), adult_stature_m);
    } else if (file != "hair/bald.glb") {
        audit.fail(code::mesh_count, file, "it has no mesh", "Export it again");
    }
}

void audit_ankle(Audit& audit, const std::string& body, const std::string& side) {
    constexpr float same_face_m = 0.001F;
    const ModelFacts* foot = audit.model(segment_file(body, "foot" + side));
    const ModelFacts* leg = audit.model(segment_file(body, "leg_lower" + side));
    if (foot == nullptr || leg == nullptr) return;
    for (const Vec3& own : foot->face_centres_m) {
        if (std::ranges::any_of(leg->face_centres_m,
                                [&](const Vec3& other) { return (own - other).norm() < same_face_m; }))
            return;
    }
    audit.fail(code::no_ankle_overlap, segment_file(body, "foot" + side), "it shares no faces with the lower leg",
               "Carry it one ring of vertices up the leg");
}

}  // namespace

void audit_models(Audit& audit) {
    for (const auto& [file, model] : audit.inventory.models) {
        if (model.problem.empty()) {
            audit_model(audit, file, model);
        } else {
            audit.fail(code::unreadable, file, model.problem, "Export it again");
        }
    }
    for (const std::string& body : audit.catalogue.bodies) {
        for (const std::string side : {"_l", "_r"}) audit_ankle(audit, body, side);
    }
}

}  // namespace fitgate::catalogue
