#include "qa/generate/wardrobe/dressing.h"

#include <algorithm>

namespace fitgate::gen {
namespace {

bool lies_within(const Vec3& place_m, const Face& face, const Point* points) {
    constexpr float margin_m = 0.001F;
    const Vec3& first = points[face.corners[0]].base_m;
    Vec3 normal = Vec3::Zero();
    for (int i = 1; i + 1 < face.size; ++i) {
        normal += area_vector({first, points[face.corners[i]].base_m, points[face.after(i)].base_m});
    }
    for (int i = 0; i < face.size; ++i) {
        const Vec3& from = points[face.corners[i]].base_m;
        const Vec3 inwards = normal.cross(points[face.after(i)].base_m - from).normalized();
        if (inwards.dot(place_m - from) < -margin_m) return false;
    }
    return true;
}

}  // namespace

Dressing::Dressing(const Body& body)
    : is_covered(body.surface.faces.size(), false),
      heights_m_(body.surface.faces.size(), 0),
      first_covering_(body.surface.faces.size(), -1) {}

void Dressing::put_on(Sheet garment) {
    const Sheet& cloth = garments_.emplace_back(std::move(garment));
    for (const Face& face : cloth.faces) {
        if (face.source == no_source) continue;
        float& height_m = heights_m_[face.source];
        for (const PointIndex point : face) height_m = std::max(height_m, cloth.points[point].lift_m);
        covering_.push_back({cloth.points.data(), &face, first_covering_[face.source]});
        first_covering_[face.source] = static_cast<int>(covering_.size() - 1);
    }
}

float Dressing::height_at_m(const Point& point, int body_face) const {
    float height_m = 0;
    for (int index = first_covering_[body_face]; index >= 0; index = covering_[index].next) {
        const CoveringFace& over = covering_[index];
        const auto lift_m = [&](PointIndex corner) { return over.points[corner].lift_m; };
        const float lowest_m = lift_m(*std::ranges::min_element(*over.face, {}, lift_m));
        if (lowest_m > height_m && lies_within(point.base_m, *over.face, over.points)) height_m = lowest_m;
    }
    return height_m;
}

}  // namespace fitgate::gen
