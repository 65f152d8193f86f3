#pragma once

#include <map>

#include "qa/io/detail/fbx_nodes.h"
#include "qa/io/files.h"
#include "qa/model/asset.h"

namespace fitgate {

/// A node's faces, and for each of their vertices the control point, by which deformers name it.
struct FbxMesh {
    Mesh mesh;
    std::vector<std::uint32_t> points;
    std::size_t point_count = 0;
};

FbxMesh read_fbx_mesh(const FbxObject& geometry, std::span<const Material> materials);

/// Every material of the file. Their textures are added to the asset's.
std::map<const FbxObject*, Material> read_fbx_materials(const FbxObjects& scene, const Path& folder, Asset& asset);

/// Gives the faces their joints and weights, and the part its role. `holder` is its node.
void read_fbx_skin(const FbxObject& geometry, const FbxNodes& nodes, BoneIndex holder, FbxMesh& faces, Part& part,
                   Asset& asset);

/// For each blend shape channel of a file, a track without keys for each mesh that it moves.
using FbxShapeTracks = std::multimap<const FbxObject*, MorphTrack>;

/// `offset_count` counts those of the whole file.
void read_fbx_shapes(const FbxObject& geometry, const std::string& node_label, FbxMesh& faces, FbxShapeTracks& tracks,
                     std::size_t& offset_count);

std::vector<Clip> read_fbx_clips(const FbxObjects& scene, const FbxNodes& nodes, const Skeleton& skeleton,
                                 const FbxShapeTracks& shapes);

}  // namespace fitgate
