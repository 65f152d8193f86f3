#include "qa/outfit/pieces.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "qa/geometry/topology.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

float weight_on(const Mesh& mesh, const Triangle& face, const std::vector<bool>& bones) {
    float weight = 0;
    for (const std::uint32_t vertex : face) {
        for (const Influence& influence : mesh.influences_of(vertex))
            weight += bones[mesh.joints[influence.joint].bone] ? influence.weight / 3 : 0;
    }
    return weight;
}

Vec3 texel_at(const Image& image, const Vec2& uv) {
    const auto wrap = [](float place, int size) {
        return std::isfinite(place)
                   ? std::min(static_cast<int>((place - std::floor(place)) * static_cast<float>(size)), size - 1)
                   : 0;
    };
    const Rgba texel = image.at(wrap(uv.x(), image.width), wrap(uv.y(), image.height));
    constexpr float gamma = 2.2F;
    return (Vec3(texel.r, texel.g, texel.b) / 255).array().pow(gamma);
}

}  // namespace

Piece::Piece(const Part& whole, std::uint32_t material_number, std::span<const Vec3> rest_m, const Landmarks& landmarks)
    : part(&whole), material(&whole.mesh.materials[material_number]) {
    const Mesh& mesh = whole.mesh;
    std::vector<std::uint32_t> points(rest_m.size(), no_triangle);
    for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
        if (mesh.triangle_materials[face] != material_number) continue;
        Triangle triangle = mesh.triangles[face];
        const float face_m2 = area_of(corners_of(rest_m, triangle));
        const float on_hand = weight_on(mesh, triangle, landmarks.is_of_hand);
        faces.push_back(face);
        is_of_hand_.push_back(on_hand > 0.5F);
        area_m2 += face_m2;
        hand_area_m2 += on_hand * face_m2;
        head_area_m2 += weight_on(mesh, triangle, landmarks.is_of_head) * face_m2;
        for (std::uint32_t& corner : triangle) {
            if (points[corner] == no_triangle) {
                points[corner] = static_cast<std::uint32_t>(soup_.points_m.size());
                soup_.points_m.push_back(rest_m[corner]);
            }
            corner = points[corner];
        }
        soup_.triangles.push_back(triangle);
    }
}

Shape Piece::shape() const {
    if (!std::exchange(has_tree_, true)) soup_.build_tree();
    return soup_.shape();
}

bool Piece::shares_material_with(const Piece& other) const {
    const std::string name = to_lower(material->name);
    const bool is_stand_in = name.empty() || name.starts_with("default") || name == "material" || name == "lambert1";
    return !is_stand_in && material->name == other.material->name;
}

std::vector<std::uint32_t> Piece::sample_faces() const {
    constexpr float sample_count = 128;
    std::vector<std::uint32_t> samples;
    float passed_m2 = 0;
    for (std::uint32_t face = 0; face < faces.size() && area_m2 > 0; ++face) {
        passed_m2 += area_of(corners_of(soup_.points_m, soup_.triangles[face]));
        while (static_cast<float>(samples.size()) + 0.5F < std::min(passed_m2 / area_m2, 1.0F) * sample_count)
            samples.push_back(face);
    }
    return samples;
}

float Piece::share_over(const Piece& other, const Landmarks& landmarks, float reach_m) const {
    const std::vector<std::uint32_t> samples = sample_faces();
    const auto is_over = [&](std::uint32_t face) {
        const Corners corners = corners_of(soup_.points_m, soup_.triangles[face]);
        const Vec3 point = centre_of(corners);
        const Vec3 outward = landmarks.core.empty() ? area_vector(corners).normalized() : landmarks.outward_at(point);
        return other.shape().is_pierced(point, outward, -reach_m, 0) &&
               !other.shape().is_pierced(point, outward, 0, reach_m);
    };
    return static_cast<float>(std::ranges::count_if(samples, is_over)) /
           std::max(static_cast<float>(samples.size()), 1.0F);
}

std::vector<std::uint32_t> Piece::welded_points() const {
    std::map<std::array<float, 3>, std::uint32_t> first_at;
    std::vector<std::uint32_t> welded;
    for (const Vec3& point : soup_.points_m)
        welded.push_back(first_at.try_emplace({point.x(), point.y(), point.z()}, welded.size()).first->second);
    return welded;
}

std::vector<Vec3> Piece::border_m() const {
    const std::vector<std::uint32_t> welded = welded_points();
    std::vector<Triangle> triangles;
    triangles.reserve(faces.size());
    for (const auto& [a, b, c] : soup_.triangles) triangles.push_back({welded[a], welded[b], welded[c]});
    const std::vector<Triangle> neighbours = find_neighbours(triangles);
    std::vector<Vec3> border;
    for (std::size_t face = 0; face < triangles.size(); ++face) {
        for (int edge = 0; edge < 3; ++edge) {
            if (neighbours[face][edge] == no_triangle) border.push_back(soup_.points_m[triangles[face][edge]]);
        }
    }
    return border;
}

std::size_t Piece::count_islands() const {
    const std::vector<std::uint32_t> welded = welded_points();
    DisjointSets islands(welded.size());
    for (const auto& [a, b, c] : soup_.triangles) {
        islands.unite(welded[a], welded[b]);
        islands.unite(welded[a], welded[c]);
    }
    std::size_t count = 0;
    for (std::uint32_t point = 0; point < welded.size(); ++point)
        count += welded[point] == point && islands.find(point) == point ? 1 : 0;
    return count;
}

std::optional<Vec3> Piece::colour(TextureCache& textures, bool of_hands) const {
    const Mesh& mesh = part->mesh;
    const Image* image = material->base_colour_texture ? textures.image_of(*material->base_colour_texture) : nullptr;
    if (material->base_colour_texture && (image == nullptr || mesh.uvs.empty())) return std::nullopt;
    std::vector<Vec3> colours;
    for (const std::uint32_t face : sample_faces()) {
        if (of_hands && !is_of_hand_[face]) continue;
        const auto& [a, b, c] = mesh.triangles[faces[face]];
        Vec3& found = colours.emplace_back(material->base_colour.head<3>());
        if (image != nullptr)
            found = found.cwiseProduct(texel_at(*image, (mesh.uvs[a] + mesh.uvs[b] + mesh.uvs[c]) / 3));
    }
    if (colours.empty()) return std::nullopt;
    std::ranges::stable_sort(colours, {}, [](const Vec3& found) { return found.sum(); });
    return colours[colours.size() / 2];
}

}  // namespace fitgate
