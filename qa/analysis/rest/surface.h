#pragma once

#include "qa/geometry/polygon.h"
#include "qa/geometry/topology.h"
#include "qa/model/character.h"
#include "qa/outfit/landmarks.h"
#include "qa/outfit/tolerances.h"

namespace fitgate {

using PartIndex = std::int32_t;
inline constexpr PartIndex no_part = -1;

/// What the gates know of one part from its rest pose: welded, wound outwards, and with its wall told from its lining.
struct Surface {
    Tolerances tolerances;
    std::vector<std::uint32_t> vertices;  ///< For each point, the mesh's vertex that it stands for.
    std::vector<Vec3> rest_m;
    std::vector<Triangle> triangles;   ///< The wall, then the lining. All of the skin is wall.
    std::vector<std::uint32_t> faces;  ///< For each triangle, its number in the mesh.
    std::uint32_t wall_size = 0;
    BoxTree rest_lining_tree;
    /// For each triangle of a garment as it was welded, the normal of the skin under it, or of the skin that
    /// would be there.
    std::vector<Vec3> skin_normals;

    // The rest describe the wall.
    std::vector<Triangle> neighbours;
    /// False for the turn of a thick hem, the underside of a brim, and the like. True for all skin.
    std::vector<bool> lies_along_skin;
    /// Of a small whole piece of a garment, such as a button.
    std::vector<bool> is_stud;
    /// Its material has no back, and its front faces the body, so an engine draws nothing there.
    std::vector<bool> is_inside_out;
    BoxTree rest_tree;
    /// Where a garment ends: rims, and the turns of thick hems. Each is a triangle whose last two corners are one.
    std::vector<Triangle> edges;
    BoxTree rest_edge_tree;
    /// Triangles are examined in tiles, so that a coarse mesh is seen as finely as a dense one.
    std::vector<Tile> tiles;
    std::vector<std::uint32_t> tile_starts;  ///< One more than there are triangles.

    std::span<const Triangle> wall() const { return std::span(triangles).first(wall_size); }
    Shape rest_wall() const { return {rest_m, wall(), &rest_tree}; }
    Shape rest_lining() const { return {rest_m, std::span(triangles).subspan(wall_size), &rest_lining_tree}; }
    Shape rest_edges() const { return {rest_m, edges, &rest_edge_tree}; }
};

/// One surface per part. `known` is empty, or has for each part null or a surface that was made of just such a part.
/// That is copied if the skin around the two makes no difference, and set to null if the two come out different.
std::vector<Surface> make_surfaces(const Character& character, const Landmarks& landmarks, const Tolerances& tolerances,
                                   std::span<const Surface*> known = {});

}  // namespace fitgate
