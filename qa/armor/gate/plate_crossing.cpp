#include "qa/armor/gate/plate_crossing.h"

#include <algorithm>
#include <queue>
#include <set>

namespace fitgate {
namespace {

/// Finds the deepest point on one side of a wall by branch and bound: depth changes about as fast as a point moves,
/// so a triangle is split only while it could hide a deeper point.
class DeepestPointSearch {
public:
    DeepestPointSearch(const PosedPlate& wall, float side) : wall_(wall), side_(side) {}

    Penetration run(const PosedPlate& plate, std::span<const std::uint32_t> cut) {
        std::set<std::uint32_t> reached(cut.begin(), cut.end());
        std::vector<std::uint32_t> waiting(reached.begin(), reached.end());
        std::set<std::uint32_t> tried_points;
        while (!waiting.empty()) {
            const std::uint32_t triangle = waiting.back();
            waiting.pop_back();
            offer(plate.shape.corners(triangle));
            for (const std::uint32_t point : plate.plate.triangles[triangle]) {
                if (!tried_points.insert(point).second || depth_at(plate.shape.points_m[point]) <= 0) continue;
                for (const std::uint32_t next : plate.plate.fans.at(point)) {
                    if (reached.insert(next).second) waiting.push_back(next);
                }
            }
        }
        while (!open_.empty() && may_be_deeper(open_.top().bound_m)) {
            const Corners corners = open_.top().corners;
            open_.pop();
            split(corners);
        }
        return deepest_;
    }

private:
    struct Candidate {
        float bound_m;
        Corners corners;

        bool operator<(const Candidate& other) const { return bound_m < other.bound_m; }
    };

    bool may_be_deeper(float bound_m) const {
        return bound_m > deepest_.depth_m + std::max(penetration_tolerance_m, deepest_.depth_m / 20);
    }

    float depth_at(const Vec3& point_m) {
        const float depth_m = offset_from(wall_, point_m).depth_m(side_);
        if (depth_m > deepest_.depth_m) deepest_ = {depth_m, point_m};
        return depth_m;
    }

    void offer(const Corners& corners) {
        const Vec3 centre_m = centre_of(corners);
        float radius_m = 0;
        for (const Vec3& corner : corners) radius_m = std::max(radius_m, (corner - centre_m).norm());
        const float bound_m = depth_at(centre_m) + radius_m;
        if (may_be_deeper(bound_m)) open_.push({bound_m, corners});
    }

    void split(Corners corners) {
        const auto edge_m2 = [&](int i) { return (corners[(i + 1) % 3] - corners[i]).squaredNorm(); };
        int longest = 0;
        for (const int edge : {1, 2}) longest = edge_m2(edge) > edge_m2(longest) ? edge : longest;
        std::rotate(corners.begin(), corners.begin() + longest, corners.end());
        const Vec3 middle_m = (corners[0] + corners[1]) / 2;
        offer({corners[0], middle_m, corners[2]});
        offer({middle_m, corners[1], corners[2]});
    }

    const PosedPlate& wall_;
    float side_;
    Penetration deepest_;
    std::priority_queue<Candidate> open_;
};

}  // namespace

PlateCut cut_plates(const PosedPlate& first, const PosedPlate& second) {
    PlateCut found;
    first.shape.tree->overlaps(*second.shape.tree, [&](std::uint32_t own, std::uint32_t other) {
        if (!may_cut(first.shape.lane_corners(own), second.shape.lane_corners(other))) return;
        const Corners corners = first.shape.corners(own);
        const std::optional<Cut> cut = cut_through(corners, second.shape.corners(other));
        if (!cut) return;
        found.position_m = point_on(corners, cut->from);
        found.length_m += (point_on(corners, cut->to) - found.position_m).norm();
        found.triangles[0].push_back(own);
        found.triangles[1].push_back(other);
    });
    return found;
}

float home_side(const PosedPlate& plate, const PosedPlate& wall) {
    if (wall.plate.rim.empty()) return 1;
    if (!plate.shape.tree->bounds().intersects(wall.shape.tree->bounds())) return 0;
    constexpr float clear_depth_m = 0.003F;
    constexpr float clear_majority = 2;
    const float tile_m = std::max(0.01F, plate.shape.tree->bounds().diagonal().norm() / 30);
    std::array<float, 2> areas_m2{};
    std::vector<Tile> tiles;
    for (std::uint32_t triangle = 0; triangle < plate.plate.triangles.size(); ++triangle) {
        const Corners corners = plate.shape.corners(triangle);
        tiles.clear();
        append_tiles(corners, tile_m, tiles);
        for (const Tile& tile : tiles) {
            const PlateOffset offset = offset_from(wall, point_on(corners, middle_of(tile)));
            if (offset.margin_m > clear_depth_m)
                areas_m2[offset.height_m > 0 ? 0 : 1] += area_of(corners) * std::abs(to_polygon(tile).share());
        }
    }
    if (areas_m2[0] > clear_majority * areas_m2[1]) return 1;
    return areas_m2[1] > clear_majority * areas_m2[0] ? -1 : 0;
}

Penetration penetration_of(const PosedPlate& plate, std::span<const std::uint32_t> cut, const PosedPlate& wall,
                           float home) {
    if (home != 0) return DeepestPointSearch(wall, -home).run(plate, cut);
    const Penetration outside = DeepestPointSearch(wall, 1).run(plate, cut);
    const Penetration inside = DeepestPointSearch(wall, -1).run(plate, cut);
    return outside.depth_m < inside.depth_m ? outside : inside;
}

}  // namespace fitgate
