#include "qa/io/detail/scan.h"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "qa/geometry/triangulation.h"
#include "qa/io/asset_file.h"

namespace fitgate {
namespace {

/// Past this a mesh is decimated and gets new normals, and flat-shaded ones would multiply its vertices by six.
constexpr std::size_t most_points_with_normals = 500'000;

}  // namespace

void Scan::add_point(const Vec3& point) {
    constexpr float largest_coordinate = 1e8F;
    if (!(point.array().abs() < largest_coordinate).all())
        throw DamagedFile(fmt::format("vertex {} is NaN, infinite or absurdly large", points_.size()));
    require_within_limit(points_.size() + 1, most_vertices_per_file, "vertices");
    points_.push_back(point);
    first_wedges_.push_back(not_listed);
}

void Scan::colour_point(const Vec3& srgb) {
    colours_.resize(points_.size(), Vec4::Ones());
    colours_.back().head<3>() = srgb.unaryExpr([](float value) {
        return !(value > 0)        ? 0
               : value <= 0.04045F ? value / 12.92F
                                   : std::min(std::pow((value + 0.055F) / 1.055F, 2.4F), 1.0F);
    });
}

std::uint32_t Scan::wedge_of(ScanCorner corner) {
    if (corner.point >= points_.size() || (corner.uv != not_listed && corner.uv >= uvs.size()) ||
        (corner.normal != not_listed && corner.normal >= normals.size())) {
        throw DamagedFile("a face names a vertex, UV or normal that does not exist");
    }
    if (points_.size() > most_points_with_normals) corner.normal = not_listed;
    const auto is_same = [](const auto& table, std::uint32_t a, std::uint32_t b) {
        return a == b || (a != not_listed && b != not_listed && table[a] == table[b]);
    };
    // The tip of a flat-shaded cone has a wedge for every face.
    constexpr int most_compared = 32;
    std::uint32_t& first = first_wedges_[corner.point];
    std::uint32_t wedge = first;
    for (int compared = 0; wedge != not_listed && compared < most_compared; ++compared, wedge = wedges_[wedge].next) {
        const ScanCorner& known = wedges_[wedge].corner;
        if (is_same(uvs, known.uv, corner.uv) && is_same(normals, known.normal, corner.normal)) return wedge;
    }
    wedges_.push_back({corner, first});
    return first = static_cast<std::uint32_t>(wedges_.size() - 1);
}

void Scan::add_polygon(std::span<const ScanCorner> corners, std::uint32_t material) {
    if (corners.size() == 3) {
        triangles_.push_back({wedge_of(corners[0]), wedge_of(corners[1]), wedge_of(corners[2])});
    } else {
        std::vector<std::uint32_t> ring;
        std::vector<Vec3> outline;
        for (const ScanCorner& corner : corners) {
            ring.push_back(wedge_of(corner));
            outline.push_back(points_[corner.point]);
        }
        for (const Triangle& face : triangulate(std::move(outline)))
            triangles_.push_back({ring[face[0]], ring[face[1]], ring[face[2]]});
    }
    triangle_materials_.resize(triangles_.size(), material);
}

void Scan::start_object(const std::string& name) {
    objects_.emplace_back(name, triangles_.size());
}

/// Vertices follow the order of the points.
Mesh Scan::whole_mesh() {
    const bool has_uvs = std::ranges::any_of(wedges_, [](const Wedge& wedge) { return wedge.corner.uv != not_listed; });
    const bool has_normals = std::ranges::all_of(wedges_, [&](const Wedge& wedge) {
        return wedge.corner.normal != not_listed && std::isnormal(normals[wedge.corner.normal].squaredNorm());
    });
    if (!colours_.empty()) colours_.resize(points_.size(), Vec4::Ones());
    Mesh mesh;
    std::vector<std::uint32_t> vertex_of_wedge(wedges_.size());
    for (const std::uint32_t first : first_wedges_) {
        for (std::uint32_t wedge = first; wedge != not_listed; wedge = wedges_[wedge].next) {
            const ScanCorner& corner = wedges_[wedge].corner;
            vertex_of_wedge[wedge] = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.push_back(points_[corner.point]);
            if (!colours_.empty()) mesh.colours.push_back(colours_[corner.point]);
            if (has_normals) mesh.normals.push_back(normals[corner.normal].normalized());
            const Vec2 uv = corner.uv != not_listed && uvs[corner.uv].allFinite() ? uvs[corner.uv] : Vec2::Zero();
            if (has_uvs) mesh.uvs.emplace_back(uv.x(), 1 - uv.y());
        }
    }
    mesh.triangles = std::move(triangles_);
    for (Triangle& triangle : mesh.triangles) {
        for (std::uint32_t& corner : triangle) corner = vertex_of_wedge[corner];
    }
    if (materials.size() > 1 && std::ranges::count(triangle_materials_, 0U) == 0) {
        materials.erase(materials.begin());
        for (std::uint32_t& material : triangle_materials_) --material;
    }
    mesh.triangle_materials = std::move(triangle_materials_);
    mesh.materials = std::move(materials);
    bind_rigidly(mesh, {0});
    return mesh;
}

Character Scan::finish(const std::string& name, std::size_t most_parts) && {
    Character character{name, {{{name, no_bone, {}, false}}}};
    Mesh whole = whole_mesh();
    if (whole.triangles.empty()) return character;

    if (objects_.size() > most_parts) objects_.clear();
    if (objects_.empty() || objects_[0].second > 0) objects_.insert(objects_.begin(), {name, 0});
    std::map<std::string, int> uses;
    for (std::size_t i = 0; i < objects_.size(); ++i) {
        auto& [label, first] = objects_[i];
        const std::size_t end = i + 1 < objects_.size() ? objects_[i + 1].second : whole.triangles.size();
        if (first == end) continue;
        if (label.empty()) label = name;
        if (const int use = ++uses[label]; use > 1) label += fmt::format("#{}", use);
        Part& part = character.parts.emplace_back(Part{.name = label, .mesh_name = label, .role = Role::rigid});
        if (end - first == whole.triangles.size()) {
            part.mesh = std::move(whole);
            break;
        }
        std::vector<std::uint32_t> triangles(end - first);
        std::iota(triangles.begin(), triangles.end(), first);
        part.mesh = select_triangles(whole, triangles);
    }
    return character;
}

}  // namespace fitgate
