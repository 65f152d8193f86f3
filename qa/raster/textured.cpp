#include "qa/raster/textured.h"

#include <algorithm>

#include "qa/geometry/triangle.h"
#include "qa/raster/id_buffer.h"
#include "qa/raster/shading.h"

namespace fitgate {
namespace {

struct PaintedSample {
    float nearness_m = std::numeric_limits<float>::lowest();
    const PaintedMesh* mesh = nullptr;
    std::uint32_t triangle = 0;
    Vec2 place = Vec2::Zero();
};

/// `draw_triangles` is far quicker, but cannot see through a cut-out.
void draw_painted(const PaintedMesh& mesh, const Camera& camera, std::vector<PaintedSample>& samples) {
    constexpr float slack = 1e-4F;
    const std::vector<Vec3> screen = project_all(camera, mesh.points_m);
    const Box picture(Vec3(0, 0, -1e9F), Vec3(camera.width_px - 1, camera.height_px - 1, 1e9F));
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const Corners corners = corners_of(screen, mesh.triangles[triangle]);
        const Box box = Box(corners[0]).extend(corners[1]).extend(corners[2]).intersection(picture);
        Eigen::Matrix2f sides;
        sides << (corners[1] - corners[0]).head<2>(), (corners[2] - corners[0]).head<2>();
        if (box.isEmpty() || !std::isnormal(sides.determinant())) continue;
        const Eigen::Matrix2f to_place = sides.inverse();
        const float cutoff = mesh.cutoffs.empty() ? 0 : mesh.cutoffs[triangle];
        for (auto y = static_cast<int>(box.min().y()); y <= box.max().y(); ++y) {
            for (auto x = static_cast<int>(box.min().x()); x <= box.max().x(); ++x) {
                const Vec2 place = to_place * (Vec2(x + 0.5F, y + 0.5F) - corners[0].head<2>());
                if (place.minCoeff() < -slack || place.sum() > 1 + slack) continue;
                PaintedSample& sample = samples[static_cast<std::size_t>(y) * camera.width_px + x];
                const float nearness_m = point_on(corners, place).z();
                if (nearness_m > sample.nearness_m && (cutoff == 0 || mesh.colour_at(triangle, place).w() >= cutoff))
                    sample = {nearness_m, &mesh, triangle, place};
            }
        }
    }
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

Image render_painted(std::span<const PaintedMesh> meshes, const Camera& camera) {
    constexpr int count = samples_across * samples_across;
    const Camera fine = sampling_camera(camera);
    std::vector<PaintedSample> samples(static_cast<std::size_t>(fine.width_px) * fine.height_px);
    for (const PaintedMesh& mesh : meshes) draw_painted(mesh, fine, samples);

    const Vec3 paper = to_linear(paper_colour);
    Image image(camera.width_px, camera.height_px, paper_colour);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            Vec3 sum = Vec3::Zero();
            int bare = 0;
            const PaintedSample* shaded = nullptr;
            Vec3 shade = Vec3::Zero();
            for (int i = 0; i < count; ++i) {
                const std::size_t row = samples_across * y + i / samples_across;
                const PaintedSample& sample = samples[row * fine.width_px + samples_across * x + i % samples_across];
                if (sample.mesh == nullptr) {
                    ++bare;
                    continue;
                }
                // Every other sample of a triangle is enough for its texture.
                if (i % 2 == 0 || shaded == nullptr || shaded->mesh != sample.mesh ||
                    shaded->triangle != sample.triangle) {
                    const PaintedMesh& mesh = *sample.mesh;
                    shade =
                        light_on(mesh.points_m, mesh.normals, mesh.triangles[sample.triangle], sample.place, camera) *
                        mesh.colour_at(sample.triangle, sample.place).head<3>();
                    shaded = &sample;
                }
                sum += shade;
            }
            if (bare < count) image.at(x, y) = to_srgb((sum + bare * paper) / count);
        }
    }
    return image;
}

}  // namespace fitgate
