#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/fbx_parts.h"
#include "qa/io/detail/readers.h"
#include "qa/io/text.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

void require_version_7(const FbxFile& file, const Path& path) {
    if (file.version == 0 || (file.version / 1000 == 7 && !file.root["Connections"]))
        throw DamagedFile(file.version == 0 ? "it is not the format that its name says"
                                            : "it ends before its connections");
    if (file.version / 1000 == 7) return;
    throw InputError(
        fmt::format("{}: it is FBX {:.1f}, and fitgate reads FBX 7.\nExport it as FBX 2011 or later, or as glTF.",
                    path.string(), static_cast<double>(file.version) / 1000));
}

/// Skins name only bones that carry weight. Their descendants without meshes, such as fingertips, are joints too.
void mark_fbx_tips(const FbxNodes& nodes, Character& character) {
    Skeleton& skeleton = character.skeleton;
    // A take may have a few rigid meshes and no skin.
    const bool has_only_rigid_parts = !character.parts.empty() && joint_names(skeleton).empty();
    for (BoneIndex bone = 1; bone < skeleton.size(); ++bone) {
        if (has_only_rigid_parts && nodes.nodes[bone].object->is("Model", "LimbNode"))
            skeleton.bones[bone].is_joint = true;
        if (skeleton[skeleton[bone].parent].is_joint && nodes.nodes[bone].object->sources_of("Geometry").empty())
            skeleton.bones[bone].is_joint = true;
    }
}

}  // namespace

Asset read_fbx(const Path& path, const std::string& bytes) {
    const std::string text = is_binary_fbx(bytes) ? "" : decode_text(bytes);
    const FbxFile file = parse_fbx(text.empty() ? bytes : text);
    require_version_7(file, path);
    const FbxObjects scene(file);

    Asset asset;
    Skeleton& skeleton = asset.character.skeleton;
    const FbxNodes nodes(scene, skeleton);
    const std::map<const FbxObject*, Material> materials = read_fbx_materials(scene, path.parent_path(), asset);
    FbxShapeTracks shapes;
    DistinctNames labels;
    std::size_t vertex_count = 0;
    std::size_t offset_count = 0;
    std::string cached;
    for (BoneIndex bone = 1; bone < skeleton.size(); ++bone) {
        const FbxObject& model = *nodes.nodes[bone].object;
        for (const FbxObject* geometry : model.sources_of("Geometry")) {
            if (geometry->is("Geometry", "NurbsSurface") || geometry->is("Geometry", "TrimNurbsSurface") ||
                geometry->is("Geometry", "Patch"))
                asset.warnings.push_back(fmt::format("\"{}\" is a NURBS surface, and is left out.", model.name));
            if (!geometry->is("Geometry", "Mesh")) continue;
            std::vector<Material> own_materials;
            for (const FbxObject* material : model.sources_of("Material"))
                own_materials.push_back(materials.at(material));
            FbxMesh faces = read_fbx_mesh(*geometry, own_materials);
            require_within_limit(vertex_count += std::max(faces.points.size(), faces.point_count),
                                 most_vertices_per_file, "vertices");
            if (faces.mesh.triangles.empty()) continue;

            Part part{.name = model.name, .mesh_name = geometry->name.empty() ? model.name : geometry->name};
            read_fbx_skin(*geometry, nodes, bone, faces, part, asset);
            read_fbx_shapes(*geometry, labels.take(model.name), faces, shapes, offset_count);
            part.mesh = std::move(faces.mesh);
            asset.character.parts.push_back(std::move(part));
            if (geometry->sources_of("Deformer", "VertexCacheDeformer").empty()) continue;
            cached = fmt::format("\"{}\" moves by a geometry cache, which is not played.", model.name);
            asset.warnings.push_back(cached);
        }
    }
    mark_fbx_tips(nodes, asset.character);
    asset.clips = read_fbx_clips(scene, nodes, skeleton, shapes);
    for (Clip& clip : asset.clips) {
        if (!cached.empty())
            clip.refusal = cached + "\nBake its motion to bones or blend shapes, or export without it.";
    }
    return asset;
}

}  // namespace fitgate
