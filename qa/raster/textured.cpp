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

Image render_painted(std::span<const PaintedMesh> meshes, const Camera& camera) {
    Camera fine = camera;  // Four samples to a pixel.
    fine.width_px *= 2;
    fine.height_px *= 2;
    fine.pixel_m /= 2;
    std::vector<PaintedSample> samples(static_cast<std::size_t>(fine.width_px) * fine.height_px);
    for (const PaintedMesh& mesh : meshes) draw_painted(mesh, fine, samples);

    const Vec3 paper = to_linear(paper_colour);
    Image image(camera.width_px, camera.height_px, paper_colour);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            Vec3 sum = Vec3::Zero();
            int bare = 0;
            for (int i = 0; i < 4; ++i) {
                const PaintedSample& sample =
                    samples[static_cast<std::size_t>(2 * y + i / 2) * fine.width_px + 2 * x + i % 2];
                if (sample.mesh == nullptr) {
                    ++bare;
                    continue;
                }
                const Corners corners = corners_of(sample.mesh->points_m, sample.mesh->triangles[sample.triangle]);
                sum += light_on(corners, camera) * sample.mesh->colour_at(sample.triangle, sample.place).head<3>();
            }
            if (bare < 4) image.at(x, y) = to_srgb((sum + bare * paper) / 4);
        }
    }
    return image;
}

}  // namespace fitgate
