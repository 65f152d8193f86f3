#include "qa/autoskin/decimate.h"

#include <algorithm>
#include <numeric>

#include <meshoptimizer.h>

#include "qa/geometry/mesh_transform.h"
#include "qa/geometry/triangle.h"

namespace fitgate {
namespace {

using Indices = std::vector<std::uint32_t>;

/// For each value, the number of the first that has the same bytes, counting only distinct ones.
template <class Value>
Indices number_distinct(const std::vector<Value>& values) {
    Indices numbers(values.size());
    meshopt_generateVertexRemap(numbers.data(), nullptr, values.size(), values.data(), values.size(), sizeof(Value));
    return numbers;
}

/// All parts as one mesh, whose vertices are split only where the UV, the material or the part changes.
struct Wedges {
    struct Source {
        std::uint32_t part;
        std::uint32_t vertex;
        std::uint32_t material;
    };
    std::vector<Vec3> points;
    std::vector<Source> sources;
    Indices indices;

    void add(const Mesh& mesh, std::uint32_t part) {
        struct Key {
            Vec3 point;
            Vec2 uv;
        };
        std::vector<Key> keys(mesh.positions.size());
        for (std::size_t i = 0; i < keys.size(); ++i)
            keys[i] = {mesh.positions[i] + Vec3::Zero(), mesh.uvs.empty() ? Vec2::Zero() : mesh.uvs[i]};
        const Indices welded = number_distinct(keys);
        // The latest wedge of each welded vertex, and for each wedge the one before it.
        Indices latest(keys.size(), no_triangle);
        Indices earlier(points.size());
        for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
            const std::uint32_t material = mesh.triangle_materials[face];
            for (const std::uint32_t vertex : mesh.triangles[face]) {
                std::uint32_t wedge = latest[welded[vertex]];
                while (wedge != no_triangle && sources[wedge].material != material) wedge = earlier[wedge];
                if (wedge == no_triangle) {
                    earlier.push_back(latest[welded[vertex]]);
                    wedge = latest[welded[vertex]] = static_cast<std::uint32_t>(points.size());
                    points.push_back(keys[vertex].point);
                    sources.push_back({part, vertex, material});
                }
                indices.push_back(wedge);
            }
        }
    }

    /// Makes the wedges of one part at one point into one, so that seams no longer hold the simplifier back.
    void give_up_seams() {
        struct Key {
            Vec3 point;
            std::uint32_t part;
        };
        std::vector<Key> keys;
        keys.reserve(indices.size());
        for (const std::uint32_t wedge : indices) keys.push_back({points[wedge], sources[wedge].part});
        const Indices welded = number_distinct(keys);
        // Unused wedges go too, since meshoptimizer takes any two at one point for a seam.
        Wedges joined;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            if (welded[i] < joined.points.size()) continue;
            joined.points.push_back(points[indices[i]]);
            joined.sources.push_back(sources[indices[i]]);
        }
        joined.indices = welded;
        *this = std::move(joined);
    }

    /// Returns the error.
    float simplify(std::size_t triangles, float error_share, bool keeps_topology) {
        const float* first = points[0].data();
        float error = 0;
        Indices kept(indices.size());
        kept.resize(keeps_topology
                        ? meshopt_simplify(kept.data(), indices.data(), indices.size(), first, points.size(),
                                           sizeof(Vec3), 3 * triangles, error_share, 0, &error)
                        : meshopt_simplifySloppy(kept.data(), indices.data(), indices.size(), first, points.size(),
                                                 sizeof(Vec3), 3 * triangles, error_share, &error));
        indices.assign(kept.begin(), kept.end());
        return error * meshopt_simplifyScale(first, points.size(), sizeof(Vec3));
    }
};

}  // namespace

Decimation decimate(std::vector<Part>& parts, std::size_t most_triangles) {
    std::size_t count = 0;
    for (const Part& part : parts) count += part.mesh.triangles.size();
    if (count <= most_triangles) return {};

    Wedges wedges;
    wedges.indices.reserve(3 * count);
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        Mesh& mesh = parts[part].mesh;
        mesh.normals = std::vector<Vec3>();
        wedges.add(mesh, part);
        mesh.triangles = std::vector<Triangle>();
        mesh.triangle_materials = Indices();
        mesh.source_faces = Indices();
    }

    // Seams are kept unless that costs more than this share of the figure's size. Thousands of loose pieces or faces
    // stop any simplifier that keeps topology, and are then merged on a grid.
    constexpr float fair_error = 0.01F;
    const auto is_over = [&] { return wedges.indices.size() > 3 * most_triangles; };
    Decimation done{wedges.simplify(most_triangles, fair_error, true)};
    if (is_over()) {
        wedges.give_up_seams();
        done.crossed_seams = true;
        done.error += wedges.simplify(most_triangles, 3 * fair_error, true);
    }
    if (is_over()) done.error += wedges.simplify(most_triangles, 1, false);

    for (std::size_t i = 0; i < wedges.indices.size(); i += 3) {
        const Wedges::Source& first = wedges.sources[wedges.indices[i]];
        Triangle triangle{};
        bool is_in_one_part = true;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Wedges::Source& source = wedges.sources[wedges.indices[i + corner]];
            triangle[corner] = source.vertex;
            is_in_one_part = is_in_one_part && source.part == first.part;
        }
        if (!is_in_one_part) continue;
        parts[first.part].mesh.triangles.push_back(triangle);
        parts[first.part].mesh.triangle_materials.push_back(first.material);
    }
    std::erase_if(parts, [](const Part& part) { return part.mesh.triangles.empty(); });
    for (Part& part : parts) {
        Indices all(part.mesh.triangles.size());
        std::iota(all.begin(), all.end(), 0);
        part.mesh = select_triangles(part.mesh, all);
        set_smooth_normals(part.mesh);
    }
    return done;
}

}  // namespace fitgate
