#include "qa/geometry/triangulation.h"

#include <algorithm>
#include <numeric>

namespace fitgate {
namespace {

/// The first corner that can be cut off without covering another, or 1 if there is none.
std::size_t find_ear(std::span<const Vec3> outline) {
    const std::size_t count = outline.size();
    Vec3 normal = Vec3::Zero();
    for (std::size_t i = 2; i < count; ++i) normal += area_vector({outline[0], outline[i - 1], outline[i]});
    const auto turns_left = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
        return area_vector({a, b, c}).dot(normal) > 0;
    };
    for (std::size_t tip = 1; tip < count; ++tip) {
        const Corners ear{outline[tip - 1], outline[tip], outline[(tip + 1) % count]};
        const auto is_covered = [&](const Vec3& point) {
            return std::find(ear.begin(), ear.end(), point) == ear.end() && !turns_left(ear[1], ear[0], point) &&
                   !turns_left(ear[2], ear[1], point) && !turns_left(ear[0], ear[2], point);
        };
        if (turns_left(ear[0], ear[1], ear[2]) && std::none_of(outline.begin(), outline.end(), is_covered)) return tip;
    }
    return 1;
}

}  // namespace

std::vector<Triangle> triangulate(std::vector<Vec3> outline) {
    constexpr std::size_t most_corners_with_ears = 256;
    std::vector<Triangle> triangles;
    if (outline.size() == 3 || outline.size() > most_corners_with_ears) {
        for (std::uint32_t i = 2; i < outline.size(); ++i) triangles.push_back({0, i - 1, i});
        return triangles;
    }
    std::vector<std::uint32_t> ring(outline.size());
    std::iota(ring.begin(), ring.end(), 0);
    while (ring.size() >= 3) {
        const std::size_t tip = ring.size() == 3 ? 1 : find_ear(outline);
        triangles.push_back({ring[tip - 1], ring[tip], ring[(tip + 1) % ring.size()]});
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(tip));
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(tip));
    }
    return triangles;
}

}  // namespace fitgate
