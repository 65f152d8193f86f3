#pragma once

#include "qa/analysis/analysed_frame.h"
#include "qa/model/image.h"

namespace fitgate {

/// One pose from the front and from behind, before and after a repair, with what pokes through in red.
Image draw_before_and_after(AnalysedFrame& before, AnalysedFrame& after, std::string_view title);

/// The resting cloth coloured by how far it has moved, and the body with its hidden faces marked.
/// The two characters have the same parts, vertices and triangles; `hidden` is empty for a part that loses no face.
Image draw_changes(const Character& before, const Character& after, std::span<const std::vector<bool>> hidden);

}  // namespace fitgate
