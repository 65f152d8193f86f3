#include "qa/outfit/cut_outs.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace fitgate {
namespace {

/// Adds the vertex halfway between two others.
void append_midpoint(Mesh& mesh, std::uint32_t a, std::uint32_t b) {
    const auto extend = [&](auto& values) {
        if (!values.empty()) values.push_back(((values[a] + values[b]) / 2).eval());
    };
    extend(mesh.positions);
    extend(mesh.normals);
    extend(mesh.uvs);
    extend(mesh.second_uvs);
    extend(mesh.colours);
    for (MorphTarget& morph : mesh.morphs) extend(morph.offsets);
    if (!mesh.source_vertices.empty()) mesh.source_vertices.push_back(mesh.source_vertices[a]);
    std::vector<Influence> influences(mesh.influences_of(a).begin(), mesh.influences_of(a).end());
    influences.insert(influences.end(), mesh.influences_of(b).begin(), mesh.influences_of(b).end());
    append_influences(mesh, influences);
}

class ClothCutter {
public:
    ClothCutter(Mesh mesh, std::vector<Vec3> rest_m, std::span<const Image* const> textures)
        : mesh_(std::move(mesh)), rest_m_(std::move(rest_m)), textures_(textures) {
        for (std::uint32_t face = 0; face < mesh_.triangles.size(); ++face) clear_shares_.push_back(clear_share(face));
    }

    /// Halves the long edges of every triangle that is partly clear, unless that would make more than `most` triangles.
    bool refine(std::size_t most) {
        std::set<Place> marked;
        for (std::uint32_t face = 0; face < mesh_.triangles.size(); ++face) {
            if (clear_shares_[face] == 0 || clear_shares_[face] == 1) continue;
            const float shortest_split_m = std::max(cut_out_edge_m, 0.6F * longest_edge_m(face));
            for (int edge = 0; edge < 3; ++edge) {
                if (edge_length_m(face, edge) > shortest_split_m) marked.insert(place_of(face, edge));
            }
        }
        if (marked.empty() || mesh_.triangles.size() + 2 * marked.size() > most) return false;
        midpoints_.clear();
        for (std::uint32_t face = 0; face < mesh_.triangles.size(); ++face) {
            bool is_split = false;
            for (int edge = edge_to_split(face, marked); edge >= 0; edge = edge_to_split(face, marked)) {
                split(face, edge);
                is_split = true;
            }
            if (is_split || std::isnan(clear_shares_[face])) clear_shares_[face] = clear_share(face);
        }
        return true;
    }

    Mesh solid_part() const {
        std::vector<std::uint32_t> solid;
        for (std::uint32_t face = 0; face < mesh_.triangles.size(); ++face) {
            if (clear_shares_[face] <= 0.5F) solid.push_back(face);
        }
        return select_triangles(mesh_, solid);
    }

private:
    /// An edge by where its ends are, so that both sides of a UV seam are split alike.
    using Place = std::pair<std::array<float, 3>, std::array<float, 3>>;

    std::pair<std::uint32_t, std::uint32_t> ends_of(std::uint32_t face, int edge) const {
        return {mesh_.triangles[face][edge], mesh_.triangles[face][(edge + 1) % 3]};
    }

    Place place_of(std::uint32_t face, int edge) const {
        const auto point = [&](std::uint32_t vertex) {
            return std::array{mesh_.positions[vertex].x(), mesh_.positions[vertex].y(), mesh_.positions[vertex].z()};
        };
        const auto [a, b] = ends_of(face, edge);
        return std::minmax({point(a), point(b)});
    }

    float edge_length_m(std::uint32_t face, int edge) const {
        const auto [a, b] = ends_of(face, edge);
        return (rest_m_[a] - rest_m_[b]).norm();
    }

    float longest_edge_m(std::uint32_t face) const {
        return std::max({edge_length_m(face, 0), edge_length_m(face, 1), edge_length_m(face, 2)});
    }

    /// The longest marked edge, or -1.
    int edge_to_split(std::uint32_t face, const std::set<Place>& marked) const {
        int chosen = -1;
        for (int edge = 0; edge < 3; ++edge) {
            const bool is_longer = chosen < 0 || edge_length_m(face, edge) > edge_length_m(face, chosen);
            const auto [a, b] = ends_of(face, edge);
            const bool is_from_this_round = std::max(a, b) >= mesh_.positions.size() - midpoints_.size();
            if (is_longer && !is_from_this_round && marked.contains(place_of(face, edge))) chosen = edge;
        }
        return chosen;
    }

    void split(std::uint32_t face, int edge) {
        const auto [a, b] = ends_of(face, edge);
        const auto [midpoint, is_new] =
            midpoints_.try_emplace(std::minmax(a, b), static_cast<std::uint32_t>(rest_m_.size()));
        if (is_new) {
            append_midpoint(mesh_, a, b);
            rest_m_.push_back(((rest_m_[a] + rest_m_[b]) / 2).eval());
        }
        Triangle other = mesh_.triangles[face];
        other[edge] = midpoint->second;
        mesh_.triangles[face][(edge + 1) % 3] = midpoint->second;
        mesh_.triangles.push_back(other);
        mesh_.triangle_materials.push_back(mesh_.triangle_materials[face]);
        if (!mesh_.source_faces.empty()) mesh_.source_faces.push_back(mesh_.source_faces[face]);
        clear_shares_.push_back(NAN);  // Measured when its turn comes.
    }

    float alpha_at(std::uint32_t face, const Vec3& weights) const {
        const Triangle& corners = mesh_.triangles[face];
        const auto blend = [&](const auto& values) {
            return (weights[0] * values[corners[0]] + weights[1] * values[corners[1]] + weights[2] * values[corners[2]])
                .eval();
        };
        const std::uint32_t material = mesh_.triangle_materials[face];
        const float alpha =
            mesh_.materials[material].base_colour.w() * (mesh_.colours.empty() ? 1 : blend(mesh_.colours).w());
        const Image* texture = textures_[material];
        if (texture == nullptr || mesh_.uvs.empty()) return alpha;
        const auto texel = [](float along, int size) {
            return std::isfinite(along) ? std::min(static_cast<int>((along - std::floor(along)) * size), size - 1) : 0;
        };
        const Vec2 uv = blend(mesh_.uvs);
        return alpha * texture->at(texel(uv.x(), texture->width), texel(uv.y(), texture->height)).a / 255;
    }

    float clear_share(std::uint32_t face) const {
        const Material& material = mesh_.materials[mesh_.triangle_materials[face]];
        if (material.alpha_mode != AlphaMode::mask) return 0;
        constexpr float most_steps = 200;
        const int steps = 3 + static_cast<int>(std::fmin(longest_edge_m(face) / cut_out_edge_m * 2, most_steps));
        int clear = 0;
        for (int i = 0; i < steps; ++i) {
            for (int j = 0; i + j < steps; ++j) {
                const Vec3 weights = (Vec3(i, j, steps - 1 - i - j) + Vec3::Constant(1 / 3.0F)) / steps;
                clear += alpha_at(face, weights) < material.alpha_cutoff ? 1 : 0;
            }
        }
        return static_cast<float>(2 * clear) / static_cast<float>(steps * (steps + 1));
    }

    Mesh mesh_;
    std::vector<Vec3> rest_m_;
    std::span<const Image* const> textures_;
    std::vector<float> clear_shares_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> midpoints_;  ///< Of this round.
};

}  // namespace

Mesh without_clear_cloth(Mesh mesh, std::vector<Vec3> rest_m, std::span<const Image* const> textures) {
    constexpr std::size_t most_added_triangles = 30'000;
    const std::size_t most = mesh.triangles.size() + most_added_triangles;
    ClothCutter cutter(std::move(mesh), std::move(rest_m), textures);
    while (cutter.refine(most)) {
    }
    return cutter.solid_part();
}

}  // namespace fitgate
