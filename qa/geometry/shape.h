#pragma once

#include "qa/geometry/box_tree.h"
#include "qa/geometry/triangle.h"

namespace fitgate {

/// A place on one of a shape's triangles, and how far it is from the point that asked.
struct Spot {
    std::uint32_t triangle = no_triangle;
    Vec2 place = Vec2::Zero();
    float distance_m = 0;

    explicit operator bool() const { return triangle != no_triangle; }
};

/// Triangles in one pose, with the tree that fits them. It owns nothing.
struct Shape {
    std::span<const Vec3> points_m;
    std::span<const Triangle> triangles;
    const BoxTree* tree = nullptr;

    Corners corners(std::uint32_t triangle) const { return corners_of(points_m, triangles[triangle]); }
    LaneCorners lane_corners(std::uint32_t triangle) const { return lane_corners_of(points_m, triangles[triangle]); }
    Vec3 normal(std::uint32_t triangle) const { return area_vector(corners(triangle)).normalized(); }
    Vec3 point(const Spot& spot) const { return point_on(corners(spot.triangle), spot.place); }

    /// The nearest spot within reach for which `accept(spot)` holds. Ties go to the lowest triangle.
    template <class Accept>
    Spot nearest(const Vec3& to, float reach_m, Accept accept) const {
        Spot best;
        float best_m2 = reach_m * reach_m;
        tree->near_point(to, best_m2, [&](std::uint32_t triangle) {
            const Corners candidate = corners(triangle);
            const Vec2 place = nearest_place(candidate, to);
            const float distance_m2 = (point_on(candidate, place) - to).squaredNorm();
            const bool is_nearer = distance_m2 < best_m2 || (distance_m2 == best_m2 && triangle < best.triangle);
            if (is_nearer && accept(Spot{triangle, place, 0})) {
                best = {triangle, place, 0};
                best_m2 = distance_m2;
            }
            return best_m2;
        });
        best.distance_m = std::sqrt(best_m2);
        return best;
    }

    Spot nearest(const Vec3& to, float reach_m) const {
        return nearest(to, reach_m, [](const Spot&) { return true; });
    }

    /// Calls `visit(spot, facing)`, in no order, wherever the line meets a triangle between two signed distances.
    /// `facing` is the cosine between the unit direction and the triangle's normal.
    template <class Visit>
    void pierce(const Vec3& origin, const Vec3& direction, float from_m, float to_m, Visit visit) const {
        const Lanes start = to_lanes(origin);
        const Lanes along = to_lanes(direction);
        tree->along_line(origin, direction, from_m, to_m,
                         [&](std::uint32_t triangle) { pierce_triangle(triangle, start, along, from_m, to_m, visit); });
    }

    template <class Visit>
    EIGEN_ALWAYS_INLINE void pierce_triangle(std::uint32_t triangle, const Lanes& origin, const Lanes& direction,
                                             float from_m, float to_m, Visit& visit) const {
        const std::optional<LineHit> hit = hit_line(lane_corners(triangle), origin, direction);
        if (hit && hit->distance >= from_m && hit->distance <= to_m)
            visit(Spot{triangle, hit->place, hit->distance}, hit->facing);
    }

    /// As `pierce`, roughly from the near end on. `visit` returns the new `to_m`; one before `from_m` ends the search.
    template <class Visit>
    void pierce_in_turn(const Vec3& origin, const Vec3& direction, float from_m, float to_m, Visit visit) const {
        const Lanes start = to_lanes(origin);
        const Lanes along = to_lanes(direction);
        const auto shorten = [&](const Spot& spot, float facing) { to_m = visit(spot, facing); };
        tree->along_ray(BoxRay(origin + from_m * direction, direction), to_m - from_m, [&](std::uint32_t triangle) {
            pierce_triangle(triangle, start, along, from_m, to_m, shorten);
            return to_m - from_m;
        });
    }

    /// By a triangle whose `facing` is above the least.
    bool is_pierced(const Vec3& origin, const Vec3& direction, float from_m, float to_m,
                    float least_facing = -2) const {
        bool pierced = false;
        pierce_in_turn(origin, direction, from_m, to_m, [&](const Spot&, float facing) {
            pierced = facing > least_facing;
            return pierced ? from_m - 1 : to_m;
        });
        return pierced;
    }
};

/// Triangles that own their points and tree.
struct Soup {
    std::vector<Vec3> points_m;
    std::vector<Triangle> triangles;
    BoxTree tree;

    void add(std::span<const Vec3> more_points_m, std::span<const Triangle> more_triangles) {
        const auto first = static_cast<std::uint32_t>(points_m.size());
        points_m.insert(points_m.end(), more_points_m.begin(), more_points_m.end());
        for (const Triangle& triangle : more_triangles)
            triangles.push_back({first + triangle[0], first + triangle[1], first + triangle[2]});
    }
    void build_tree() { tree = BoxTree(points_m, triangles); }
    Shape shape() const { return {points_m, triangles, &tree}; }
};

}  // namespace fitgate
