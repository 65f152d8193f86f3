#include "qa/generate/cloth/solids.h"

#include <algorithm>
#include <cmath>

namespace fitgate::gen {

Point Anchor::at(float x, float y, float z) const {
    return {origin.position_m() + unit_m * (axes * Vec3(x, y, z)), origin.weights};
}

void add_strand(Sheet& sheet, const std::vector<Knot>& path, Zone zone, int sides, float flatness) {
    const float to_corner = sides == 4 ? std::numbers::sqrt2_v<float> : 1;
    std::vector<PointIndex> previous;
    for (std::size_t k = 0; k < path.size(); ++k) {
        const Knot& knot = path[k];
        const Vec3 along =
            (path[std::min(k + 1, path.size() - 1)].centre.base_m - path[k - (k > 0 ? 1 : 0)].centre.base_m)
                .normalized();
        Vec3 wide = knot.wide - knot.wide.dot(along) * along;
        // A strand that runs across the body is wide from top to bottom.
        if (std::abs((path.back().centre.base_m - path.front().centre.base_m).normalized().dot(knot.wide)) > 0.8F) {
            wide = Vec3::UnitY() - along.y() * along;
        }
        wide.normalize();
        std::vector<PointIndex> ring;
        for (int i = 0; i < (knot.radius_m > 0 ? sides : 1); ++i) {
            const float angle = 2 * pi * (i + (sides == 4 ? 0.5F : 0)) / sides;
            const Vec3 offset = std::cos(angle) * wide + flatness * std::sin(angle) * along.cross(wide);
            ring.push_back(sheet.add({knot.centre.base_m + to_corner * knot.radius_m * offset, knot.centre.weights}));
        }
        if (k > 0) sheet.bridge(previous, ring, zone);
        if (ring.size() > 1 && (k == 0 || k + 1 == path.size())) {
            Face& cap = sheet.faces.emplace_back(Face({}, zone));
            for (int i = 0; i < sides; ++i) cap.push(ring[k == 0 ? sides - 1 - i : i]);
        }
        previous = std::move(ring);
    }
}

void add_ball(Sheet& sheet, const Anchor& anchor, const Vec3& centre, float radius, Zone zone) {
    const auto slice = [&](float height, float width) {
        return anchor.knot(centre.x(), centre.y() + height * radius, centre.z(), width * radius);
    };
    add_strand(sheet, {slice(-0.9, 0.5), slice(-0.35, 1), slice(0.35, 1), slice(0.9, 0.5)}, zone, 7);
}

void add_loft(Sheet& sheet, std::span<const Course> courses) {
    std::vector<PointIndex> previous;
    for (const Course& course : courses) {
        std::vector<PointIndex> ring;
        ring.reserve(course.ring.size());
        for (const Point& point : course.ring) ring.push_back(sheet.add(point));
        if (!previous.empty()) sheet.bridge(previous, ring, course.zone);
        previous = std::move(ring);
    }
}

}  // namespace fitgate::gen
