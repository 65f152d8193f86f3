#include "qa/raster/textured.h"

#include <algorithm>
#include <utility>

#include "qa/geometry/triangle.h"
#include "qa/raster/id_buffer.h"
#include "qa/raster/shading.h"

namespace fitgate {
namespace {

/// `draw_triangles` is far quicker, but cannot see through a cut-out.
void draw_cut_out(IdBuffer& buffer, const PaintedMesh& mesh, std::span<const Vec3> screen, std::uint32_t triangle,
                  std::uint32_t id) {
    constexpr float slack = 1e-4F;
    const Box picture(Vec3(0, 0, -1e9F), Vec3(buffer.width - 1, buffer.height - 1, 1e9F));
    const Corners corners = corners_of(screen, mesh.triangles[triangle]);
    const Box box = Box(corners[0]).extend(corners[1]).extend(corners[2]).intersection(picture);
    Eigen::Matrix2f sides;
    sides << (corners[1] - corners[0]).head<2>(), (corners[2] - corners[0]).head<2>();
    if (box.isEmpty() || !std::isnormal(sides.determinant())) return;
    const Eigen::Matrix2f to_place = sides.inverse();
    for (auto y = static_cast<int>(box.min().y()); y <= box.max().y(); ++y) {
        for (auto x = static_cast<int>(box.min().x()); x <= box.max().x(); ++x) {
            const Vec2 place = to_place * (Vec2(x + 0.5F, y + 0.5F) - corners[0].head<2>());
            if (place.minCoeff() < -slack || place.sum() > 1 + slack) continue;
            const std::size_t at = buffer.index(x, y);
            const float nearness_m = point_on(corners, place).z();
            if (nearness_m <= buffer.nearness_m[at] || mesh.colour_at(triangle, place).w() < mesh.cutoffs[triangle])
                continue;
            buffer.nearness_m[at] = nearness_m;
            buffer.ids[at] = id;
        }
    }
}

void draw_painted(IdBuffer& buffer, const PaintedMesh& mesh, std::span<const Vec3> screen, std::uint32_t first_id) {
    std::uint32_t first = 0;
    for (std::uint32_t triangle = 0; triangle < mesh.cutoffs.size(); ++triangle) {
        if (mesh.cutoffs[triangle] == 0) continue;
        draw_triangles(buffer, screen, mesh.triangles.subspan(first, triangle - first), first_id + first, Sides::both);
        draw_cut_out(buffer, mesh, screen, triangle, first_id + triangle);
        first = triangle + 1;
    }
    draw_triangles(buffer, screen, mesh.triangles.subspan(first), first_id + first, Sides::both);
}

}  // namespace

Rgba texel(const Image& image, const Vec2& uv) {
    const auto index = [](float along, int size) {
        return std::isfinite(along) ? std::min(static_cast<int>((along - std::floor(along)) * size), size - 1) : 0;
    };
    return image.at(index(uv.x(), image.width), index(uv.y(), image.height));
}

Vec4 linear_texel(const Image& image, const Vec2& uv) {
    static const std::array<float, 256> light = [] {
        std::array<float, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i) table[i] = to_linear({static_cast<std::uint8_t>(i)}).x();
        return table;
    }();
    const Rgba colour = texel(image, uv);
    return {light[colour.r], light[colour.g], light[colour.b], colour.a / 255.0F};
}

FITGATE_HOT_LOOP Image render_painted(std::span<const PaintedMesh> meshes, const Camera& camera) {
    std::size_t triangle_count = 0;
    for (const PaintedMesh& mesh : meshes) triangle_count += mesh.triangles.size();
    const Camera fine = sampling_camera(camera, triangle_count);
    IdBuffer& buffer = sample_buffer(fine);
    std::vector<std::vector<Vec3>> screens;
    std::vector<std::uint32_t> first_ids{0};
    for (const PaintedMesh& mesh : meshes) {
        draw_painted(buffer, mesh, screens.emplace_back(project_all(fine, mesh.points_m)), first_ids.back());
        first_ids.push_back(first_ids.back() + static_cast<std::uint32_t>(mesh.triangles.size()));
    }
    FaceLight light(camera);
    std::uint32_t lit = IdBuffer::nothing;
    std::size_t mesh = 0;
    return resolve_samples(buffer, camera, paper_colour, [&](std::uint32_t id, const Vec2& point_px) -> Vec3 {
        if (std::exchange(lit, id) != id) {
            mesh = std::ranges::upper_bound(first_ids, id) - first_ids.begin() - 1;
            light.turn_to(meshes[mesh].triangles[id - first_ids[mesh]], meshes[mesh].points_m, meshes[mesh].normals,
                          screens[mesh]);
        }
        // Two looks at the texture keep a fine pattern from sparkling.
        const Vec2 aside_px = Vec2::Constant(camera.pixel_m / fine.pixel_m / 4);
        const auto colour_at = [&](const Vec2& at_px) -> Vec3 {
            return meshes[mesh].colour_at(id - first_ids[mesh], light.place_under(at_px)).head<3>();
        };
        return light.at(light.place_under(point_px)) *
               (colour_at(point_px - aside_px) + colour_at(point_px + aside_px)) / 2;
    });
}

}  // namespace fitgate
