#pragma once

#include <optional>
#include <span>

#include "qa/model/finding.h"

namespace fitgate {

// The figures that go with a footprint. Unlike `area_mm2`, they do not depend on which frame is the deepest.
/// Its largest patch in any frame.
inline constexpr std::string_view peak_area_figure = "max_area_mm2";
/// All its patches, averaged over the clip. The pieces of a fault add up to the whole.
inline constexpr std::string_view mean_area_figure = "mean_area_mm2";

Footprint footprint_of(std::span<const Corners> faces_at_rest, float figure_size);

/// Whether the point is in one of the cubes, or in a neighbour of one.
bool is_near(const Footprint& footprint, const Vec3& point_m);

/// The share of the cubes of `some` that are near any of `others`.
double share_near(const Footprint& some, std::span<const Footprint* const> others);

/// On the grid of the first.
Footprint united(Footprint first, const Footprint& second);

std::vector<Footprint> connected_pieces(const Footprint& footprint);

/// Whole numbers with spaces between: the cubes' edge, the least x, y and z, the depth and height of the box around
/// them, and then by turns how many cubes are out and in, with y running fastest and x slowest.
std::string footprint_text(const Footprint& footprint);

/// Nothing if the text is no footprint.
std::optional<Footprint> parse_footprint(std::string_view text);

}  // namespace fitgate
