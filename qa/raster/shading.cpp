#include "qa/raster/shading.h"

#include <algorithm>
#include <cmath>

#include "qa/raster/id_buffer.h"

namespace fitgate {
namespace {

Rgba shade(const Drawing& drawing, std::uint32_t triangle, const Camera& camera) {
    const Triangle& vertices = drawing.triangles[triangle];
    const Corners corners{drawing.points_m[vertices[0]], drawing.points_m[vertices[1]], drawing.points_m[vertices[2]]};
    return to_srgb(light_on(corners, camera) * drawing.colours[triangle]);
}

}  // namespace

float light_on(const Corners& corners, const Camera& camera) {
    Vec3 normal = area_vector(corners).normalized();
    if (normal.dot(camera.toward) < 0) normal = -normal;
    const Vec3 key_light = (0.7F * camera.toward + 0.6F * camera.up - 0.4F * camera.right).normalized();
    return 0.22F + 0.62F * std::max(normal.dot(key_light), 0.0F) + 0.24F * normal.dot(camera.toward);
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
    Camera fine = camera;  // Four samples to a pixel.
    fine.width_px *= 2;
    fine.height_px *= 2;
    fine.pixel_m /= 2;
    IdBuffer buffer;
    buffer.reset(fine.width_px, fine.height_px);
    draw_triangles(buffer, project_all(fine, drawing.points_m), drawing.triangles, 0, Sides::both);

    constexpr Rgba not_yet_shaded{0, 0, 0, 0};
    std::vector<Rgba> shades(drawing.triangles.size(), not_yet_shaded);
    Image image(camera.width_px, camera.height_px);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            std::array<int, 3> sum{};
            for (int sample = 0; sample < 4; ++sample) {
                const std::uint32_t id = buffer.id_at(2 * x + sample % 2, 2 * y + sample / 2);
                if (id != IdBuffer::nothing && shades[id].a == 0) shades[id] = shade(drawing, id, camera);
                const Rgba colour = id == IdBuffer::nothing ? background : shades[id];
                sum = {sum[0] + colour.r, sum[1] + colour.g, sum[2] + colour.b};
            }
            image.at(x, y) = {static_cast<std::uint8_t>(sum[0] / 4), static_cast<std::uint8_t>(sum[1] / 4),
                              static_cast<std::uint8_t>(sum[2] / 4)};
        }
    }
    return image;
}

}  // namespace fitgate
