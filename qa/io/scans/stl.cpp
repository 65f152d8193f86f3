#include <cstring>

#include <meshoptimizer.h>

#include "qa/io/detail/scan.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

std::vector<Vec3> read_stl_corners(const Path& path) {
    constexpr std::size_t header_bytes = 84;
    constexpr std::size_t facet_bytes = 50;
    std::string bytes = read_file(path);
    std::uint32_t facets = 0;
    if (bytes.size() >= header_bytes) std::memcpy(&facets, &bytes[header_bytes - sizeof facets], sizeof facets);
    std::vector<Vec3> corners;
    // Many binary files begin with "solid" too, but no text is as long as its 81st to 84th letters would claim.
    if (facets > 0 && bytes.size() >= header_bytes + facet_bytes * facets) {
        corners.resize(std::size_t{3} * facets);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const std::size_t at = header_bytes + i / 3 * facet_bytes + (1 + i % 3) * sizeof(Vec3);
            std::memcpy(corners[i].data(), &bytes[at], sizeof(Vec3));
        }
        return corners;
    }
    const std::string text = decode_text(std::move(bytes));
    bool is_whole = false;
    for (Words lines{text}; !lines.text.empty();) {
        Words line{lines.line()};
        const std::string_view key = line.word();
        if (key == "vertex" || key == "VERTEX") corners.push_back(line.vector());
        if (!key.empty()) is_whole = key == "endsolid" || key == "ENDSOLID";
    }
    if (!is_whole || corners.size() % 3 != 0) throw DamagedFile("it ends before its last facet");
    return corners;
}

}  // namespace

Scan read_stl_scan(const Path& path) {
    std::vector<Vec3> corners = read_stl_corners(path);
    for (Vec3& corner : corners) corner += Vec3::Zero();  // Points are compared by their bits, and -0 becomes 0.
    std::vector<std::uint32_t> points(corners.size());
    meshopt_generateVertexRemap(points.data(), nullptr, corners.size(), corners.data(), corners.size(), sizeof(Vec3));
    Scan scan;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (points[i] == scan.point_count()) scan.add_point(corners[i]);
        if (i % 3 == 2) scan.add_polygon(std::array<ScanCorner, 3>{{{points[i - 2]}, {points[i - 1]}, {points[i]}}});
    }
    return scan;
}

}  // namespace fitgate
