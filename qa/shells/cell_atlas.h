#pragma once

#include <optional>

#include "qa/model/image.h"
#include "qa/model/mesh.h"

namespace fitgate::shell {

// A texture in square cells, numbered along its rows. With a cell for each region, one mask serves every body, and the
// borders between regions are as sharp as the mesh's edges.

/// The mesh with one material, and each face in its cell: by its own UVs if it has any, else as seen from the front.
/// If `logo_m` is given, the second UVs span that much of the mesh's front, in X and Y.
Mesh lay_out_in_cells(const Mesh& mesh, std::span<const std::uint32_t> cell_of_face, int cells_across,
                      const std::optional<Box>& logo_m = {});

/// The last colour also fills the cells that are left over.
Image paint_cells(std::span<const Rgba> colours, int cells_across, int size_px);

/// White for region 0 alone, else the one channel of region 0 to 3.
Rgba mask_colour(std::size_t region, std::size_t region_count);

/// A square in the middle of the chest, from the spine forwards.
Box logo_place(const Skeleton& skeleton);

}  // namespace fitgate::shell
