#include "qa/analysis/patches/patch.h"

namespace fitgate {

std::string_view to_string(PatchClass shown) {
    constexpr std::array<std::string_view, patch_class_count> names{
        "island", "bite", "buried", "stump", "tuck", "opening", "overlap", "stud", "hair", "adrift", "unseen"};
    return names[static_cast<std::size_t>(shown)];
}

std::vector<Corners> patch_triangles(Frame& frame, const Patch& patch) {
    const Shape inner{frame.points(patch.cover->inner), frame.fitting().surfaces[patch.cover->inner].wall()};
    std::vector<Corners> triangles;
    for (const Cell& cell : patch.cells) {
        const Corners corners = inner.corners(cell.triangle);
        const std::span<const Vec2> places = cell.outline.places();
        for (std::size_t i = 2; i < places.size(); ++i) {
            triangles.push_back(
                {point_on(corners, places[0]), point_on(corners, places[i - 1]), point_on(corners, places[i])});
        }
    }
    return triangles;
}

std::vector<std::uint32_t> triangles_of(std::span<const Cell> cells) {
    std::vector<std::uint32_t> triangles;
    for (const Cell& cell : cells) {
        if (triangles.empty() || triangles.back() != cell.triangle) triangles.push_back(cell.triangle);
    }
    return triangles;
}

}  // namespace fitgate
