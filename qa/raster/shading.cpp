#include "qa/raster/shading.h"

#include <algorithm>
#include <cmath>

#include "qa/geometry/points.h"
#include "qa/geometry/triangle.h"
#include "qa/raster/id_buffer.h"

namespace fitgate {
namespace {

/// The place on a triangle that is under a point of the picture, or near it.
Vec2 place_under(const Corners& on_screen, const Vec2& point_px) {
    Eigen::Matrix2f sides;
    sides << (on_screen[1] - on_screen[0]).head<2>(), (on_screen[2] - on_screen[0]).head<2>();
    if (!std::isnormal(sides.determinant())) return Vec2::Zero();
    const Vec2 place = (sides.inverse() * (point_px - on_screen[0].head<2>())).cwiseMax(0);
    return place / std::max(place.sum(), 1.0F);
}

}  // namespace

float light_on(std::span<const Vec3> points_m, std::span<const Vec3> normals, const Triangle& triangle,
               const Vec2& place, const Camera& camera) {
    constexpr float cos_40_deg = 0.766F;
    const Vec3 flat = area_vector(corners_of(points_m, triangle)).normalized();
    Corners at_corners{flat, flat, flat};
    for (std::size_t i = 0; i < 3; ++i) {
        if (triangle[i] < normals.size() && normals[triangle[i]].dot(flat) > cos_40_deg)
            at_corners[i] = normals[triangle[i]];
    }
    const Vec3 normal = (flat.dot(camera.toward) < 0 ? -1 : 1) * point_on(at_corners, place).normalized();
    const Vec3 key_light = (0.7F * camera.toward + 0.6F * camera.up - 0.4F * camera.right).normalized();
    return 0.22F + 0.62F * std::max(normal.dot(key_light), 0.0F) + 0.24F * std::max(normal.dot(camera.toward), 0.0F);
}

Camera sampling_camera(const Camera& camera) {
    Camera fine = camera;
    fine.width_px *= samples_across;
    fine.height_px *= samples_across;
    fine.pixel_m /= samples_across;
    return fine;
}

void Drawing::smooth() {
    normals = normals_by_area(points_m, triangles);
}

void Drawing::add(std::span<const Vec3> posed_m, std::span<const Triangle> more, const Vec3& colour) {
    const auto first = static_cast<std::uint32_t>(points_m.size());
    points_m.insert(points_m.end(), posed_m.begin(), posed_m.end());
    for (const Triangle& triangle : more)
        triangles.push_back({first + triangle[0], first + triangle[1], first + triangle[2]});
    colours.resize(triangles.size(), colour);
}

void Drawing::add(const Mesh& mesh, std::span<const Vec3> posed_m) {
    const std::size_t first = triangles.size();
    add(posed_m, mesh.triangles, Vec3::Ones());
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        Vec4 colour = mesh.materials[mesh.triangle_materials[i]].base_colour;
        if (!mesh.colours.empty()) colour = colour.cwiseProduct(mesh.colours[mesh.triangles[i][0]]);
        colours[first + i] = colour.head<3>();
    }
}

Box Drawing::bounds() const {
    Box box;
    for (const Vec3& point : points_m) box.extend(point);
    return box;
}

Vec3 to_linear(Rgba colour) {
    const auto decode = [](std::uint8_t byte) {
        const float value = byte / 255.0F;
        return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    };
    return {decode(colour.r), decode(colour.g), decode(colour.b)};
}

Rgba to_srgb(const Vec3& linear) {
    const auto encode = [](float light) {
        const float value = std::clamp(light, 0.0F, 1.0F);
        const float curved = value <= 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
        return static_cast<std::uint8_t>(std::lround(255 * curved));
    };
    return {encode(linear.x()), encode(linear.y()), encode(linear.z())};
}

Image render(const Drawing& drawing, const Camera& camera, Rgba background) {
    constexpr int samples = samples_across * samples_across;
    const Camera fine = sampling_camera(camera);
    const std::vector<Vec3> screen = project_all(fine, drawing.points_m);
    IdBuffer buffer;
    buffer.reset(fine.width_px, fine.height_px);
    draw_triangles(buffer, screen, drawing.triangles, 0, Sides::both);

    Image image(camera.width_px, camera.height_px, background);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            std::array<std::uint32_t, samples> ids{};
            for (int i = 0; i < samples; ++i)
                ids[i] = buffer.id_at(samples_across * x + i % samples_across, samples_across * y + i / samples_across);
            const auto bare = static_cast<float>(std::ranges::count(ids, IdBuffer::nothing));
            if (bare == samples) continue;
            // A triangle is shaded once for all its samples in the pixel.
            std::ranges::sort(ids);
            Vec3 sum = bare == 0 ? Vec3::Zero() : Vec3(bare * to_linear(background));
            Vec3 shade = Vec3::Zero();
            for (int i = 0; i < samples && ids[i] != IdBuffer::nothing; ++i) {
                if (i == 0 || ids[i] != ids[i - 1]) {
                    const Triangle& triangle = drawing.triangles[ids[i]];
                    const Vec2 place =
                        place_under(corners_of(screen, triangle), samples_across * Vec2(x + 0.5F, y + 0.5F));
                    shade =
                        light_on(drawing.points_m, drawing.normals, triangle, place, camera) * drawing.colours[ids[i]];
                }
                sum += shade;
            }
            image.at(x, y) = to_srgb(sum / samples);
        }
    }
    return image;
}

}  // namespace fitgate
