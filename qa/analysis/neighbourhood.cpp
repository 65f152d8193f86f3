#include "qa/analysis/neighbourhood.h"

#include <algorithm>

namespace fitgate {
namespace {

/// A list reaches this far around its triangle.
constexpr float slide_margin_m = 0.01F;

/// How far a listed point may slide. Cloth that slides in unlisted before that crosses a neighbour that does list it,
/// and the search spreads from there.
float leeway_m(float away_m) {
    return 2 * slide_margin_m + 0.9F * std::max(away_m, 0.0F);
}

constexpr float rounding_m = 1e-5F;

/// X runs along one edge from its start, Y across the triangle, and Z along the normal.
EIGEN_ALWAYS_INLINE Eigen::Array44f plane_transform(const LaneCorners& corners) {
    const Lanes along = corners[1] - corners[0];
    const Lanes normal = cross_lanes(along, corners[2] - corners[0]);
    const Lanes across = cross_lanes(normal, along);
    const Lanes xy = shuffle<0, 1, 0, 1>(along, across);
    const Lanes x = shuffle<0, 2, 0, 0>(xy, normal);
    const Lanes y = shuffle<1, 3, 1, 1>(xy, normal);
    const Lanes z = shuffle<0, 2, 2, 2>(shuffle<2, 2, 2, 2>(along, across), normal);

    const Lanes scale = 1 / exact_sqrt(x * x + y * y + z * z);
    Eigen::Array44f transform;
    transform.col(0) = x * scale;
    transform.col(1) = y * scale;
    transform.col(2) = z * scale;
    transform.col(3) = -(x * spread<0>(corners[0]) + y * spread<1>(corners[0]) + z * spread<2>(corners[0])) * scale;
    return transform;
}

EIGEN_ALWAYS_INLINE Lanes on_plane(const Eigen::Array44f& transform, const Vec3& point) {
    return transform.col(0) * point.x() + transform.col(1) * point.y() + transform.col(2) * point.z() +
           transform.col(3);
}

EIGEN_ALWAYS_INLINE LaneCorners starting_at(const Corners& corners, int first) {
    return {to_lanes(corners[first]), to_lanes(corners[first == 2 ? 0 : first + 1]),
            to_lanes(corners[first == 0 ? 2 : first - 1])};
}

}  // namespace

Lanes Neighbourhoods::View::shadow_of(const Vec3& point) const {
    const Lanes placed = on_plane(to_plane, point);
    return shuffle<0, 1, 0, 1>(placed, -placed);
}

FITGATE_HOT_LOOP void Neighbourhoods::add(const Corners& inner, const Shape& wall, float reach_m) {
    List& list = lists_.emplace_back(
        List{static_cast<std::uint32_t>(points_.size()), static_cast<std::uint32_t>(faces_.size())});
    if (reach_m == 0) return;
    const Vec3 lengths_m((inner[1] - inner[0]).norm(), (inner[2] - inner[1]).norm(), (inner[0] - inner[2]).norm());
    list.length_m = lengths_m.maxCoeff(&list.long_edge);
    const Eigen::Array44f to_plane = plane_transform(starting_at(inner, list.long_edge));
    list.apex_m = on_plane(to_plane, inner[(list.long_edge + 2) % 3]).head<2>();

    const Vec3 normal = area_vector(inner).normalized();
    Box prism;
    for (const Vec3& corner : inner) prism.extend(corner + reach_m * normal).extend(corner - reach_m * normal);
    const Vec3 margin = Vec3::Constant(slide_margin_m);
    // The three sides of the inner triangle, as outward directions and distances from the origin.
    const Vec2 right = Vec2(list.apex_m.y(), list.length_m - list.apex_m.x()).normalized();
    const Vec2 left = Vec2(-list.apex_m.y(), list.apex_m.x()).normalized();
    const Lanes sides_x(0, right.x(), left.x(), 0);
    const Lanes sides_y(-1, right.y(), left.y(), 1);
    const Lanes sides_m = Lanes(0, right.x() * list.length_m, 0, list.apex_m.y()) + slide_margin_m;

    list.clearance_m = slide_margin_m;
    bool is_too_long = false;
    wall.tree->in_box(Box(prism.min() - margin, prism.max() + margin), [&](std::uint32_t triangle) {
        if (is_too_long) return;
        std::array<Lanes, 3> placed;
        Lanes beyond_sides = Lanes::Constant(1);
        for (int corner = 0; corner < 3; ++corner) {
            placed[corner] = on_plane(to_plane, wall.points_m[wall.triangles[triangle][corner]]);
            beyond_sides = beyond_sides.min(sides_x * placed[corner].x() + sides_y * placed[corner].y() - sides_m);
        }
        const Lanes low = placed[0].min(placed[1]).min(placed[2]);
        const Lanes high = placed[0].max(placed[1]).max(placed[2]);
        if (beyond_sides.maxCoeff() > 0 || low.z() > reach_m || high.z() < -reach_m || high.x() < -slide_margin_m ||
            low.x() > list.length_m + slide_margin_m)
            return;

        // The far side of a limb, and the cloth of the next limb, are never this triangle's own wall.
        constexpr float facing_away = -0.5F;
        const Vec3 wall_normal = wall.normal(triangle);
        if (wall_normal.dot(normal) < facing_away) return;
        // Any plane that parts the two bounds their distance: either one's own, or one through a side.
        float under_wall_m = std::numeric_limits<float>::max();
        for (const Vec3& corner : inner)
            under_wall_m = std::min(under_wall_m, wall_normal.dot(wall.points_m[wall.triangles[triangle][0]] - corner));
        list.clearance_m =
            std::min(list.clearance_m, std::max({low.z(), under_wall_m, beyond_sides.maxCoeff() + slide_margin_m}));

        Face& face = faces_.emplace_back(Face{triangle, {}});
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = wall.triangles[triangle][corner];
            const auto first = points_.begin() + list.first_point;
            const std::size_t index = std::find(first, points_.end(), vertex) - first;
            const float away_m =
                (sides_x * placed[corner].x() + sides_y * placed[corner].y() - sides_m).maxCoeff() + slide_margin_m;
            if (list.first_point + index == points_.size()) {
                points_.push_back(vertex);
                rest_m_.push_back(
                    make_lanes(placed[corner].x(), placed[corner].y(), placed[corner].z(), leeway_m(away_m)));
            }
            face.points[corner] = static_cast<std::uint8_t>(index);
            is_too_long |= index >= most_listed_points;
        }
    });
    if (is_too_long) {
        points_.resize(list.first_point);
        rest_m_.resize(list.first_point);
        faces_.resize(list.first_face);
    }
    std::sort(faces_.begin() + list.first_face, faces_.end(),
              [](const Face& a, const Face& b) { return a.triangle < b.triangle; });
    list.point_count = static_cast<std::uint16_t>(points_.size() - list.first_point);
    list.face_count = static_cast<std::uint16_t>(faces_.size() - list.first_face);
}

FITGATE_HOT_LOOP Neighbourhoods::Outlook Neighbourhoods::look(std::uint32_t index, const Corners& inner,
                                                              const Shape& wall, View& view) const {
    const List& list = lists_[index];
    if (list.point_count == 0) return Outlook::unknown;
    const Eigen::Array44f to_plane = plane_transform(starting_at(inner, list.long_edge));
    view.to_plane = to_plane;
    Lanes moved_m = Lanes::Zero();
    Lanes overrun_m = Lanes::Constant(-1);
    Lanes lowest_m = Lanes::Constant(1);
    Lanes* placed_points = view.points.data();
    const Lanes* rest_m = &rest_m_[list.first_point];
    const Vec3* wall_points = wall.points_m.data();
    for (const std::uint32_t point : std::span(&points_[list.first_point], list.point_count)) {
        const Lanes placed = on_plane(to_plane, wall_points[point]);
        const Lanes shift_m = (placed - *rest_m).abs();
        moved_m = moved_m.max(shift_m);
        overrun_m = overrun_m.max(shift_m - spread<3>(*rest_m++));
        lowest_m = lowest_m.min(placed);
        *placed_points++ = placed;
    }
    // The inner triangle must not have stretched out from under its list either.
    const Lanes end_m = on_plane(to_plane, inner[(list.long_edge + 1) % 3]);
    const Lanes apex_m = on_plane(to_plane, inner[(list.long_edge + 2) % 3]);
    const Lanes stretch_m =
        (shuffle<0, 1, 0, 1>(end_m, apex_m) - make_lanes(list.length_m, 0, list.apex_m.x(), list.apex_m.y())).abs();
    const Lanes closing_m =
        moved_m + shuffle<0, 1, 0, 0>(stretch_m.max(shuffle<2, 3, 2, 3>(stretch_m, stretch_m)), Lanes::Zero());
    if (std::sqrt(sums_of(closing_m.square(), closing_m, closing_m)[0]) < list.clearance_m) return Outlook::clear;
    const bool holds = (lanes_at_most(overrun_m, Lanes::Zero()) & 3U) == 3U &&
                       lanes_at_most(stretch_m, Lanes::Constant(slide_margin_m)) == all_lanes;
    return !holds ? Outlook::unknown : lowest_m.z() > 0 ? Outlook::clear : Outlook::mixed;
}

FITGATE_HOT_LOOP void Neighbourhoods::list_blades(std::uint32_t index, const View& view,
                                                  std::vector<std::uint32_t>& blades) const {
    const List& list = lists_[index];
    const auto faces = std::span(&faces_[list.first_face], list.face_count);
    blades.resize(faces.size());
    std::size_t count = 0;
    for (const Face& face : faces) {
        const LaneCorners corners{view.points[face.points[0]], view.points[face.points[1]],
                                  view.points[face.points[2]]};
        // No branch: which faces qualify is too irregular to predict.
        const Lanes heights = shuffle<0, 2, 2, 2>(shuffle<2, 2, 2, 2>(corners[0], corners[1]), corners[2]);
        const unsigned straddles =
            lanes_at_most(heights, Lanes::Constant(rounding_m)) * lanes_at_most(Lanes::Constant(-rounding_m), heights);
        blades[count] = face.triangle;
        count += straddles != 0 ? 1 : 0;
    }
    blades.resize(count);
}

FITGATE_HOT_LOOP void Neighbourhoods::list_nearby(std::uint32_t index, View& view) const {
    const List& list = lists_[index];
    view.nearby.resize(list.face_count);
    for (int i = 0; i < list.face_count; ++i) {
        const Face& face = faces_[list.first_face + i];
        const Lanes low = view.points[face.points[0]].min(view.points[face.points[1]]).min(view.points[face.points[2]]);
        const Lanes high =
            view.points[face.points[0]].max(view.points[face.points[1]]).max(view.points[face.points[2]]);
        view.nearby[i].shadow = shuffle<0, 1, 0, 1>(low, -high) - rounding_m;
        view.nearby[i].triangle = face.triangle;
    }
}

}  // namespace fitgate
