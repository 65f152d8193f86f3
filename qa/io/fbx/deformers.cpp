#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/fbx_parts.h"
#include "qa/io/detail/readers.h"
#include "qa/model/gather.h"

namespace fitgate {
namespace {

/// Calls `use(point, numbers, place)` for each control point that a deformer lists, with its `width` numbers.
template <class Use>
void for_each_listed_point(const FbxObject& deformer, const char* array, std::size_t width, std::size_t point_count,
                           Use use) {
    const std::vector<std::int64_t> points = deformer.record["Indexes"].numbers<std::int64_t>();
    const std::vector<float> numbers = deformer.record[array].numbers<float>();
    if (numbers.size() < width * points.size() ||
        !std::ranges::all_of(numbers, [](float x) { return std::isfinite(x); }))
        throw DamagedFile(fmt::format("the {} of \"{}\" are too few, or NaN", array, deformer.name));
    for (std::size_t i = 0; i < points.size(); ++i) {
        // Deleting vertices can leave them in a deformer's list.
        if (static_cast<std::size_t>(points[i]) < point_count) use(points[i], &numbers[width * i], i);
    }
}

/// From the space of the mesh's node to the bone's, as they stood when the skin was bound.
std::optional<Affine> cluster_transform(const FbxObject& cluster) {
    const std::vector<float> numbers = cluster.record["Transform"].numbers<float>();
    if (numbers.size() != 16) return std::nullopt;
    Affine transform{Eigen::Matrix4f(numbers.data())};
    transform.makeAffine();
    return transform;
}

void read_dual_quaternion_shares(const FbxObject& skin, FbxMesh& faces) {
    const std::string_view type = skin.record["SkinningType"].value().text;
    std::vector<float> shares(faces.point_count, type == "DualQuaternion" ? 1 : 0);
    if (type == "Blend" && skin.record["BlendWeights"]) {
        for_each_listed_point(skin, "BlendWeights", 1, faces.point_count,
                              [&](std::size_t point, const float* share, std::size_t) {
                                  shares[point] = std::clamp(*share, 0.0F, 1.0F);
                              });
    }
    if (std::ranges::count(shares, 0.0F) == std::ssize(shares)) return;
    for (const std::uint32_t point : faces.points) faces.mesh.dual_quaternion_shares.push_back(shares[point]);
}

/// Maya puts the deformer's name before a channel's, and that differs from one mesh and file to the next.
std::string shape_name(const FbxObject& deformer, const FbxObject& channel, const FbxObject& shape) {
    const std::string& name = channel.name;
    if (name.empty()) return shape.name;
    if (name.starts_with(deformer.name + ".")) return name.substr(deformer.name.size() + 1);
    return name.ends_with("." + shape.name) ? shape.name : name;
}

std::vector<Vec3> read_offsets(const FbxObject& shape, const std::vector<float>& vertex_group,
                               std::size_t point_count) {
    std::vector<Vec3> offsets(point_count, Vec3::Zero());
    for_each_listed_point(shape, "Vertices", 3, point_count,
                          [&](std::size_t point, const float* offset, std::size_t place) {
                              offsets[point] += (place < vertex_group.size() ? vertex_group[place] : 1) * Vec3(offset);
                          });
    return offsets;
}

/// The line that is 1 at the weight of one of a channel's shapes, and 0 at the others' and at no weight.
std::vector<Vec2> response_of(std::size_t shape, const std::vector<float>& full_weights) {
    if (full_weights.size() == 1 && full_weights[0] == 1) return {};
    std::map<float, float> points{{0, 0}};
    for (const float weight : full_weights) points[weight] = 0;
    points[full_weights[shape]] = 1;
    std::vector<Vec2> response;
    response.reserve(points.size());
    for (const auto& [weight, value] : points) response.emplace_back(weight, value);
    return response.size() < 2 ? std::vector<Vec2>{} : response;
}

}  // namespace

void read_fbx_skin(const FbxObject& geometry, const FbxNodes& nodes, BoneIndex holder, FbxMesh& faces, Part& part,
                   Asset& asset) {
    Mesh& mesh = faces.mesh;
    const Joint unskinned{holder, nodes.nodes[holder].geometric};
    const std::vector<const FbxObject*> skins = geometry.sources_of("Deformer", "Skin");
    std::vector<std::vector<Influence>> influences(faces.point_count);
    std::vector<Affine> saved_world;
    for (const FbxObject* cluster : skins.empty() ? skins : skins[0]->sources_of("Deformer", "Cluster")) {
        const std::vector<const FbxObject*> linked = cluster->sources_of("Model");
        if (linked.empty()) {
            if (cluster->record["Weights"].numbers<float>().empty()) continue;
            throw DamagedFile(fmt::format("\"{}\" has weights for a bone that is not in the file", part.name));
        }
        const auto joint = static_cast<std::uint32_t>(mesh.joints.size());
        const BoneIndex bone = nodes.bones.at(linked[0]);
        const std::optional<Affine> bound = cluster_transform(*cluster);
        if (!bound && saved_world.empty()) saved_world = rest_world_transforms(asset.character.skeleton);
        mesh.joints.push_back(
            {bone, (bound ? *bound : saved_world[bone].inverse() * saved_world[holder]) * unskinned.inverse_bind});
        asset.character.skeleton.bones[bone].is_joint = true;
        for_each_listed_point(*cluster, "Weights", 1, faces.point_count,
                              [&](std::size_t point, const float* weight, std::size_t) {
                                  influences[point].push_back({joint, *weight});
                              });
    }
    if (mesh.joints.empty()) {
        part.role = Role::rigid;
        return bind_rigidly(mesh, unskinned);
    }

    std::vector<float> sums;
    const auto holders_joint = static_cast<std::uint32_t>(mesh.joints.size());
    std::size_t unweighted = 0;
    for (const std::uint32_t point : faces.points)
        unweighted += append_influences_or(holders_joint, mesh, influences[point], sums) ? 0 : 1;
    note_weight_sums(part, sums);
    if (unweighted > 0) {
        mesh.joints.push_back(unskinned);
        asset.warnings.push_back(unweighted_warning(part.name, unweighted, "its own node"));
    }
    if (!saved_world.empty())
        asset.warnings.push_back(
            fmt::format("\"{}\" lacks bind matrices, so it is taken as bound in the saved pose.", part.name));
    if (skins.size() > 1)
        asset.warnings.push_back(
            fmt::format("\"{}\" has {} skins; as in an engine, only the first is played.", part.name, skins.size()));
    read_dual_quaternion_shares(*skins[0], faces);
}

void read_fbx_shapes(const FbxObject& geometry, const std::string& node_label, FbxMesh& faces, FbxShapeTracks& tracks,
                     std::size_t& offset_count) {
    constexpr float percent = 0.01F;
    DistinctNames labels;
    for (const FbxObject* deformer : geometry.sources_of("Deformer", "BlendShape")) {
        for (const FbxObject* channel : deformer->sources_of("Deformer", "BlendShapeChannel")) {
            const std::vector<const FbxObject*> shapes = channel->sources_of("Geometry", "Shape");
            if (shapes.empty()) continue;
            const std::string name = shape_name(*deformer, *channel, *shapes.back());
            const std::string key = morph_channel(node_label, labels.take(name));
            tracks.emplace(channel, MorphTrack{name, {}, key});

            std::vector<float> full_weights = channel->record["FullWeights"].numbers<float>();
            for (float& weight : full_weights) weight = std::isfinite(weight) ? weight / 100 : 1;
            // Blender fills that array with the weights of the shape key's vertex group instead.
            std::vector<float> vertex_group;
            if (full_weights.size() != shapes.size())
                vertex_group = std::exchange(full_weights, std::vector<float>(shapes.size(), 1));
            const FbxRecord& saved = channel->record["DeformPercent"];
            const double saved_percent = channel->record["Properties70"]
                                             ? channel->number("DeformPercent", saved.value().real)
                                             : saved.value().real;

            for (std::size_t i = 0; i < shapes.size(); ++i) {
                require_within_limit(offset_count += 3 * faces.point_count + 3 * faces.points.size(),
                                     most_values_per_file, "values of morph targets");
                const std::vector<Vec3> offsets = read_offsets(*shapes[i], vertex_group, faces.point_count);
                faces.mesh.morphs.push_back({name, percent * static_cast<float>(saved_percent),
                                             gather(offsets, faces.points), key, response_of(i, full_weights)});
            }
        }
    }
}

}  // namespace fitgate
