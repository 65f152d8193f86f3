#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "qa/model/image.h"
#include "qa/model/mesh.h"
#include "qa/raster/id_buffer.h"

namespace fitgate {

/// Coloured triangles in world space, ready to draw.
struct Drawing {
    std::vector<Vec3> points_m;
    std::vector<Triangle> triangles;
    std::vector<Vec3> colours;  ///< Linear RGB, one per triangle.
    std::vector<Vec3> normals;  ///< For the first points; triangles on later ones are shaded flat.

    /// Adds a posed mesh in the colours of its materials and vertices. Textures are not sampled.
    void add(const Mesh& mesh, std::span<const Vec3> posed_m);
    void add(std::span<const Vec3> posed_m, std::span<const Triangle> more, const Vec3& colour);

    /// Shades all that has been added so far smoothly.
    void smooth();

    Box bounds() const;
};

Vec3 to_linear(Rgba colour);
Rgba to_srgb(const Vec3& linear);

inline constexpr Rgba paper_colour{244, 242, 238};

/// The light on one triangle of a picture, from either side. It is flat unless `normals` has its points', and a sharp
/// edge stays sharp.
class FaceLight {
public:
    explicit FaceLight(const Camera& camera);

    /// `screen` is the points as a camera projects them.
    void turn_to(const Triangle& triangle, std::span<const Vec3> points_m, std::span<const Vec3> normals,
                 std::span<const Vec3> screen);

    /// The place on the triangle that is under a point of that camera's picture, or near it.
    Vec2 place_under(const Vec2& point_px) const {
        const Vec2 place = (to_place_ * (point_px - origin_px_)).cwiseMax(0);
        return place / std::max(place.sum(), 1.0F);
    }

    /// The factor on its colour.
    float at(const Vec2& place) const {
        const Vec3 normal = (1 - place.sum()) * normals_[0] + place.x() * normals_[1] + place.y() * normals_[2];
        return 0.22F + (0.62F * std::max(normal.dot(key_light_), 0.0F) + 0.24F * std::max(normal.dot(toward_), 0.0F)) /
                           std::max(normal.norm(), 1e-6F);
    }

private:
    Vec3 toward_;
    Vec3 key_light_;
    std::array<Vec3, 3> normals_;
    Vec2 origin_px_;
    Eigen::Matrix2f to_place_;
};

/// The camera whose pixels are a picture's samples: three across each of its own, or two where the triangles are so
/// many that they are about as small as pixels.
Camera sampling_camera(const Camera& camera, std::size_t triangle_count);

/// Empty, and of the camera's size. There is one for each thread, so that its megabytes are not mapped again.
IdBuffer& sample_buffer(const Camera& fine);

/// Averages each pixel's samples. `shade(id, pixel's centre among the samples)` gives linear RGB, once for each
/// triangle in the pixel.
template <int samples_across, class Shade>
Image resolve_samples(const IdBuffer& buffer, Rgba background, Shade shade) {
    constexpr int samples = samples_across * samples_across;
    const Vec3 bare = to_linear(background);
    Image image(buffer.width / samples_across, buffer.height / samples_across, background);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            std::array<std::uint32_t, samples> ids{};
            const std::size_t first = buffer.index(samples_across * x, samples_across * y);
            for (int row = 0; row < samples_across; ++row) {
                for (int column = 0; column < samples_across; ++column)
                    ids[row * samples_across + column] = buffer.id_at(first + buffer.index(column, row));
            }
            const auto same_as = [&](std::uint32_t id) {
                unsigned bits = 0;
                for (int i = 0; i < samples; ++i) bits |= static_cast<unsigned>(ids[i] == id) << i;
                return bits;
            };
            unsigned left = ~same_as(IdBuffer::nothing) & ((1U << samples) - 1);
            if (left == 0) continue;
            Vec3 sum = static_cast<float>(samples - std::popcount(left)) * bare;
            while (left != 0) {
                const std::uint32_t id = ids[std::countr_zero(left)];
                const unsigned same = same_as(id);
                sum += static_cast<float>(std::popcount(same)) * shade(id, samples_across * Vec2(x + 0.5F, y + 0.5F));
                left &= ~same;
            }
            image.at(x, y) = to_srgb(sum / samples);
        }
    }
    return image;
}

template <class Shade>
Image resolve_samples(const IdBuffer& buffer, const Camera& camera, Rgba background, Shade shade) {
    return buffer.width == 2 * camera.width_px ? resolve_samples<2>(buffer, background, shade)
                                               : resolve_samples<3>(buffer, background, shade);
}

/// An anti-aliased picture, lit from the viewer's upper left. Both sides of a triangle are drawn.
Image render(const Drawing& drawing, const Camera& camera, Rgba background = paper_colour);

}  // namespace fitgate
