#include "qa/raster/shading.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "qa/geometry/points.h"
#include "qa/geometry/triangle.h"

namespace fitgate {

FaceLight::FaceLight(const Camera& camera)
    : toward_(camera.toward),
      key_light_((0.7F * camera.toward + 0.6F * camera.up - 0.4F * camera.right).normalized()) {}

FITGATE_HOT_LOOP void FaceLight::turn_to(const Triangle& triangle, std::span<const Vec3> points_m,
                                         std::span<const Vec3> normals, std::span<const Vec3> screen) {
    constexpr float cos_40_deg = 0.766F;
    const Vec3 flat = area_vector(corners_of(points_m, triangle)).normalized();
    const float side = flat.dot(toward_) < 0 ? -1 : 1;
    for (std::size_t i = 0; i < 3; ++i) {
        const bool is_smooth = triangle[i] < normals.size() && normals[triangle[i]].dot(flat) > cos_40_deg;
        normals_[i] = side * (is_smooth ? normals[triangle[i]] : flat);
    }
    origin_px_ = screen[triangle[0]].head<2>();
    Eigen::Matrix2f sides;
    sides.col(0) = screen[triangle[1]].head<2>() - origin_px_;
    sides.col(1) = screen[triangle[2]].head<2>() - origin_px_;
    to_place_ = std::isnormal(sides.determinant()) ? Eigen::Matrix2f(sides.inverse()) : Eigen::Matrix2f::Zero();
}

IdBuffer& sample_buffer(const Camera& fine) {
    thread_local IdBuffer buffer;
    buffer.reset(fine.width_px, fine.height_px);
    return buffer;
}

Camera sampling_camera(const Camera& camera, std::size_t triangle_count) {
    const int samples_across = triangle_count > 100000 ? 2 : 3;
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
    // Steps of the square root are fine enough in the dark too.
    constexpr int steps = 8192;
    static const std::array<std::uint8_t, steps + 1> bytes = [] {
        std::array<std::uint8_t, steps + 1> table{};
        for (int step = 0; step <= steps; ++step) {
            const float value = static_cast<float>(step * step) / (steps * steps);
            const float curved = value <= 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
            table[step] = static_cast<std::uint8_t>(std::lround(255 * curved));
        }
        return table;
    }();
    const auto encode = [](float light) {
        return bytes[static_cast<int>(steps * std::sqrt(light > 0 ? std::min(light, 1.0F) : 0))];
    };
    return {encode(linear.x()), encode(linear.y()), encode(linear.z())};
}

FITGATE_HOT_LOOP Image render(const Drawing& drawing, const Camera& camera, Rgba background) {
    const Camera fine = sampling_camera(camera, drawing.triangles.size());
    const std::vector<Vec3> screen = project_all(fine, drawing.points_m);
    IdBuffer& buffer = sample_buffer(fine);
    draw_triangles(buffer, screen, drawing.triangles, 0, Sides::both);
    FaceLight light(camera);
    std::uint32_t lit = IdBuffer::nothing;
    return resolve_samples(buffer, camera, background, [&](std::uint32_t id, const Vec2& point_px) -> Vec3 {
        if (std::exchange(lit, id) != id)
            light.turn_to(drawing.triangles[id], drawing.points_m, drawing.normals, screen);
        return light.at(light.place_under(point_px)) * drawing.colours[id];
    });
}

}  // namespace fitgate
