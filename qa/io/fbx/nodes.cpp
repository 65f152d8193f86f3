#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/fbx_nodes.h"
#include "qa/io/detail/readers.h"

namespace fitgate {
namespace {

/// By `RotationOrder`, the first turn first. The last is "spheric", which no exporter tells from the first.
constexpr std::array<std::string_view, 7> euler_orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX", "XYZ"};

Eigen::Quaterniond from_euler(const Eigen::Vector3d& angles_deg, std::size_t order = 0) {
    Eigen::Quaterniond turn = Eigen::Quaterniond::Identity();
    for (const char letter : euler_orders[order]) {
        const int axis = letter - 'X';
        if (angles_deg[axis] == 0) continue;
        turn = Eigen::AngleAxisd(angles_deg[axis] * std::numbers::pi / 180, Eigen::Vector3d::Unit(axis)) * turn;
    }
    return turn;
}

/// From the file's up axis and unit to metres, Y up. The front axis is ignored: exporters set it without turning the
/// character, and obeying it leaves an FBX facing away from its glTF copy.
Transform fbx_root_transform(const FbxObject& settings) {
    constexpr double m_per_cm = 0.01;
    const std::int64_t up_axis = settings.integer("UpAxis", 1);
    const float up_sign = settings.integer("UpAxisSign", 1) < 0 ? -1 : 1;
    Transform root;
    if (up_axis == 0) root.rotation = Eigen::AngleAxisf(up_sign * pi / 2, Vec3::UnitZ());
    if (up_axis == 1 && up_sign < 0) root.rotation = Eigen::AngleAxisf(pi, Vec3::UnitZ());
    if (up_axis == 2) root.rotation = Eigen::AngleAxisf(-up_sign * pi / 2, Vec3::UnitX());
    root.scale.setConstant(static_cast<float>(settings.number("UnitScaleFactor", 1) * m_per_cm));
    return root;
}

FbxNode read_fbx_node(const FbxObject& model) {
    const Eigen::Vector3d zero = Eigen::Vector3d::Zero();
    const Eigen::Vector3d ones = Eigen::Vector3d::Ones();
    FbxNode node{&model};
    for (std::size_t slot = 0; slot < fbx_slot_names.size(); ++slot)
        node.rest.values[slot] =
            model.vector(fbx_slot_names[slot], static_cast<FbxSlot>(slot) == FbxSlot::scaling ? ones : zero);
    node.has_rotation_space =
        model.integer("RotationActive", 1) != 0 && model.integer("RotationSpaceForLimitOnly", 0) == 0;
    node.rotation_order = std::clamp<std::int64_t>(model.integer("RotationOrder", 0), 0, euler_orders.size() - 1);
    node.geometric = to_affine({model.vector("GeometricTranslation", zero).cast<float>(),
                                from_euler(model.vector("GeometricRotation", zero)).cast<float>(),
                                model.vector("GeometricScaling", ones).cast<float>()});
    return node;
}

const FbxObject* parent_model(const FbxObject& model) {
    for (const FbxObject::Link& link : model.destinations) {
        if (link.property.empty() && link.object->is("Model")) return link.object;
    }
    return nullptr;
}

}  // namespace

Transform FbxNode::plain_transform(const FbxPlacement& placement) const {
    Eigen::Quaterniond turn = from_euler(placement[FbxSlot::rotation], has_rotation_space ? rotation_order : 0);
    if (has_rotation_space)
        turn = from_euler(placement[FbxSlot::pre_rotation]) * turn *
               from_euler(placement[FbxSlot::post_rotation]).conjugate();
    Eigen::Vector3d scale = placement[FbxSlot::scaling];
    // A child can undo a very small scale, but not zero.
    constexpr double least_scale = 1e-6;
    if (is_undone_by_a_child) scale = (scale.array().abs() < least_scale).select(least_scale, scale);
    const Eigen::Vector3d& pivot = placement[FbxSlot::scaling_pivot];
    const Eigen::Vector3d scaled_origin = placement[FbxSlot::scaling_offset] + pivot - scale.cwiseProduct(pivot);
    const Eigen::Vector3d origin = placement[FbxSlot::translation] + placement[FbxSlot::rotation_offset] +
                                   placement[FbxSlot::rotation_pivot] +
                                   turn * (scaled_origin - placement[FbxSlot::rotation_pivot]);
    return {origin.cast<float>(), turn.cast<float>(), scale.cast<float>()};
}

FbxNodes::FbxNodes(const FbxObjects& scene, Skeleton& skeleton) : nodes(1) {
    constexpr std::int64_t scale_along_own_axes = 0;
    constexpr std::int64_t scale_compensate = 2;
    const std::vector<const FbxObject*> models = scene.all_of("Model");
    require_within_limit(models.size() + 1, most_nodes_per_file, "nodes");
    skeleton.bones.push_back({"RootNode", no_bone, fbx_root_transform(scene.settings), false});

    std::vector<std::pair<const FbxObject*, BoneIndex>> pending;
    const auto add_children = [&](const std::vector<const FbxObject*>& candidates, const FbxObject* parent) {
        for (auto child = candidates.rbegin(); child != candidates.rend(); ++child) {
            if (parent_model(**child) == parent) pending.emplace_back(*child, skeleton.size() - 1);
        }
    };
    add_children(models, nullptr);
    while (!pending.empty()) {
        const auto [model, parent] = pending.back();
        pending.pop_back();
        if (!bones.emplace(model, skeleton.size()).second) continue;
        skeleton.bones.push_back({model->name, parent, {}, false});
        FbxNode& node = nodes.emplace_back(read_fbx_node(*model));
        const std::int64_t inherit_type = parent == 0 ? -1 : model->integer("InheritType", -1);
        node.undoes_parents_scale = inherit_type == scale_along_own_axes || inherit_type == scale_compensate;
        if (inherit_type == scale_along_own_axes) node.scale_giver = parent;
        if (inherit_type == scale_compensate) {
            node.scale_giver = nodes[parent].scale_giver;
            nodes[parent].is_undone_by_a_child = true;
        }
        add_children(model->sources_of("Model"), model);
    }
    for (const FbxObject* model : models) {
        if (!bones.contains(model)) throw DamagedFile(fmt::format("node \"{}\" is its own ancestor", model->name));
    }

    std::vector<Vec3> whole_scales(nodes.size(), Vec3::Ones());
    for (BoneIndex bone = 1; bone < skeleton.size(); ++bone) {
        const FbxNode& node = nodes[bone];
        Transform& rest = skeleton.bones[bone].rest = node.plain_transform(node.rest);
        const Vec3 given = node.scale_giver == no_bone ? Vec3::Ones() : whole_scales[node.scale_giver];
        whole_scales[bone] = rest.scale.cwiseProduct(given);
        if (!node.undoes_parents_scale) continue;
        rest = with_parents_scale_undone(rest, whole_scales[skeleton[bone].parent], given);
        fold_compensation(rest);
    }
}

Transform with_parents_scale_undone(Transform plain, const Vec3& parents_scale, const Vec3& given_scale) {
    if (!parents_scale.cwiseInverse().allFinite()) return plain;
    // Only the ratio of the two matters, and the usual one of 1 then leaves the scale as it is.
    const float size = parents_scale.x();
    plain.compensation = size * parents_scale.cwiseInverse();
    plain.scale = plain.scale.cwiseProduct(given_scale / size);
    return plain;
}

bool is_even(const Vec3& scale) {
    constexpr float rounding = 1e-4F;
    return scale.maxCoeff() - scale.minCoeff() <= rounding * scale.cwiseAbs().maxCoeff();
}

void fold_compensation(Transform& local) {
    if (is_even(local.compensation)) local.scale *= std::exchange(local.compensation, Vec3::Ones()).x();
}

}  // namespace fitgate
