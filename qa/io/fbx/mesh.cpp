#include <utility>

#include <fmt/format.h>

#include "qa/geometry/triangulation.h"
#include "qa/io/asset_file.h"
#include "qa/io/detail/fbx_parts.h"
#include "qa/io/detail/readers.h"

namespace fitgate {
namespace {

struct FbxCorner {
    std::size_t point;
    std::size_t polygon;
    std::size_t number;  ///< Counted through all polygons.
};

/// Normals, UVs, colours or materials, in any of the ways in which a file can assign them to corners.
template <int Width>
class FbxLayer {
public:
    using Value = Eigen::Matrix<float, Width, 1>;

    FbxLayer(const FbxRecord& element, const std::string& values, const std::string& indices)
        : mapping_(element["MappingInformationType"].value().text), numbers_(element[values].numbers<float>()) {
        if (element["ReferenceInformationType"].value().text != "Direct")
            indices_ = element[indices].numbers<std::int64_t>();
    }

    bool empty() const { return numbers_.empty(); }

    /// Exporters write -1 for a corner that has none.
    Value at(const FbxCorner& corner, const Value& fallback) const {
        std::size_t index = mapping_ == "ByPolygonVertex" ? corner.number
                            : mapping_ == "ByPolygon"     ? corner.polygon
                            : mapping_ == "AllSame"       ? 0
                                                          : corner.point;
        if (!indices_.empty()) index = index < indices_.size() ? indices_[index] : -1;
        if (index >= numbers_.size() / Width) return fallback;
        const Value value(&numbers_[index * Width]);
        return value.allFinite() ? value : fallback;
    }

private:
    std::string_view mapping_;
    std::vector<float> numbers_;
    std::vector<std::int64_t> indices_;
};

const FbxRecord& second_uv_element(const FbxRecord& geometry) {
    int seen = 0;
    for (const FbxRecord& child : geometry.children) {
        if (child.name == "LayerElementUV" && ++seen == 2) return child;
    }
    return geometry["no such record"];
}

class FbxMeshReader {
public:
    explicit FbxMeshReader(const FbxObject& geometry)
        : name_(geometry.name),
          coordinates_(geometry.record["Vertices"].numbers<float>()),
          corner_points_(geometry.record["PolygonVertexIndex"].numbers<std::int64_t>()),
          normals_(geometry.record["LayerElementNormal"], "Normals", "NormalsIndex"),
          uvs_(geometry.record["LayerElementUV"], "UV", "UVIndex"),
          second_uvs_(second_uv_element(geometry.record), "UV", "UVIndex"),
          colours_(geometry.record["LayerElementColor"], "Colors", "ColorIndex"),
          materials_(geometry.record["LayerElementMaterial"], "Materials", "no indices") {
        require_within_limit(coordinates_.size() / 3, most_vertices_per_file, "vertices");
        require_within_limit(corner_points_.size() / 3, most_triangles_per_file, "triangles");
    }

    FbxMesh read(std::span<const Material> materials) {
        FbxMesh faces{.point_count = coordinates_.size() / 3};
        last_vertices_.assign(faces.point_count, no_vertex);
        for (const auto& [material, polygons] : polygons_by_material(materials.size())) {
            Mesh piece;
            piece.materials = {material < materials.size() ? materials[material] : Material{.name = "DefaultMaterial"}};
            for (const Polygon& polygon : polygons) add_polygon(polygon, piece);
            for (const std::uint32_t point : points_) last_vertices_[point] = no_vertex;
            faces.points.insert(faces.points.end(), points_.begin(), points_.end());
            points_.clear();
            earlier_vertices_.clear();
            append_piece(faces.mesh, std::move(piece));
        }
        return faces;
    }

private:
    static constexpr std::uint32_t no_vertex = ~0U;
    struct Polygon {
        std::size_t number, first, end;
    };

    /// In the order in which they first appear. A polygon's last corner has its bits flipped.
    std::vector<std::pair<std::size_t, std::vector<Polygon>>> polygons_by_material(std::size_t material_count) const {
        std::vector<std::pair<std::size_t, std::vector<Polygon>>> groups;
        std::map<std::size_t, std::size_t> group_of;
        Polygon polygon{0, 0, 0};
        for (const std::int64_t point : corner_points_) {
            ++polygon.end;
            if (point >= 0) continue;
            const float given = materials_.at({0, polygon.number, polygon.first}, FbxLayer<1>::Value(0.0F))[0];
            const std::size_t material = given >= 0 && given < static_cast<float>(material_count)
                                             ? static_cast<std::size_t>(given)
                                             : material_count;
            if (polygon.end - polygon.first >= 3) {
                if (group_of.emplace(material, groups.size()).second) groups.push_back({material, {}});
                groups[group_of[material]].second.push_back(polygon);
            }
            polygon = {polygon.number + 1, polygon.end, polygon.end};
        }
        return groups;
    }

    void add_polygon(const Polygon& polygon, Mesh& piece) {
        std::vector<std::uint32_t> ring;
        std::vector<Vec3> outline;
        for (std::size_t corner = polygon.first; corner < polygon.end; ++corner) {
            const std::int64_t written = corner_points_[corner];
            const auto point = static_cast<std::size_t>(written < 0 ? -(written + 1) : written);
            if (point >= last_vertices_.size())
                throw DamagedFile(fmt::format("a face of \"{}\" names a vertex that does not exist", name_));
            ring.push_back(vertex_of({point, polygon.number, corner}, piece));
            outline.push_back(piece.positions[ring.back()]);
        }
        for (const Triangle& face : triangulate(std::move(outline)))
            piece.triangles.push_back({ring[face[0]], ring[face[1]], ring[face[2]]});
    }

    /// Corners that agree in everything share a vertex, as in an engine.
    std::uint32_t vertex_of(const FbxCorner& corner, Mesh& piece) {
        // glTF's V runs from the top.
        const auto flipped = [](const Vec2& uv) { return Vec2(uv.x(), 1 - uv.y()); };
        const Vec3 normal = normals_.at(corner, Vec3::UnitY());
        const Vec2 uv = flipped(uvs_.at(corner, Vec2::Zero()));
        const Vec2 second_uv = flipped(second_uvs_.at(corner, Vec2::Zero()));
        const Vec4 colour = colours_.at(corner, Vec4::Ones());
        // The tip of a flat-shaded cone has a vertex for every face.
        constexpr int most_compared = 32;
        std::uint32_t vertex = last_vertices_[corner.point];
        for (int compared = 0; vertex != no_vertex && compared < most_compared;
             ++compared, vertex = earlier_vertices_[vertex]) {
            const auto agrees = [&](const auto& values, const auto& value) {
                return values.empty() || values[vertex] == value;
            };
            if (agrees(piece.normals, normal) && agrees(piece.uvs, uv) && agrees(piece.second_uvs, second_uv) &&
                agrees(piece.colours, colour))
                return vertex;
        }
        vertex = static_cast<std::uint32_t>(piece.positions.size());
        earlier_vertices_.push_back(std::exchange(last_vertices_[corner.point], vertex));
        points_.push_back(static_cast<std::uint32_t>(corner.point));
        piece.positions.emplace_back(&coordinates_[3 * corner.point]);
        if (!normals_.empty()) piece.normals.push_back(normal);
        if (!uvs_.empty()) piece.uvs.push_back(uv);
        if (!second_uvs_.empty()) piece.second_uvs.push_back(second_uv);
        if (!colours_.empty()) piece.colours.push_back(colour);
        return vertex;
    }

    std::string name_;
    std::vector<float> coordinates_;
    std::vector<std::int64_t> corner_points_;
    FbxLayer<3> normals_;
    FbxLayer<2> uvs_;
    FbxLayer<2> second_uvs_;
    FbxLayer<4> colours_;
    FbxLayer<1> materials_;
    // Of the piece in hand: each point's vertices as a linked list, and each vertex's point.
    std::vector<std::uint32_t> last_vertices_;
    std::vector<std::uint32_t> earlier_vertices_;
    std::vector<std::uint32_t> points_;
};

}  // namespace

FbxMesh read_fbx_mesh(const FbxObject& geometry, std::span<const Material> materials) {
    return FbxMeshReader(geometry).read(materials);
}

}  // namespace fitgate
