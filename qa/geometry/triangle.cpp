#include "qa/geometry/triangle.h"

#include <algorithm>

namespace fitgate {
namespace {

/// How far along an edge the nearest point lies, and how much nearer it is than the edge's start (squared).
std::pair<float, float> nearest_on_edge(float edge_dot_offset, float edge_length2) {
    const float along = edge_length2 > 0 ? std::clamp(edge_dot_offset / edge_length2, 0.0F, 1.0F) : 0.0F;
    return {along, along * (2 * edge_dot_offset - along * edge_length2)};
}

}  // namespace

Vec2 place_in_plane(const Corners& corners, const Vec3& point) {
    const Vec3 normal = area_vector(corners);
    const Vec3 turned = normal.cross(point - corners[0]);
    return Vec2(turned.dot(corners[2] - corners[0]), -turned.dot(corners[1] - corners[0])) / normal.squaredNorm();
}

FITGATE_HOT_LOOP Vec2 nearest_place(const Corners& corners, const Vec3& point) {
    Vec2 under = place_in_plane(corners, point);
    if (under.x() >= 0 && under.y() >= 0 && under.sum() <= 1) return under;

    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const Vec3 offset = point - corners[0];
    const Vec3 third = second - first;
    const float first_length2 = first.squaredNorm();
    const float first_dot_offset = first.dot(offset);
    const auto [on_first, first_gain] = nearest_on_edge(first_dot_offset, first_length2);
    const auto [on_second, second_gain] = nearest_on_edge(second.dot(offset), second.squaredNorm());
    const auto [on_third, gain_from_corner] = nearest_on_edge(third.dot(offset - first), third.squaredNorm());
    const float third_gain = gain_from_corner + 2 * first_dot_offset - first_length2;
    if (first_gain >= second_gain && first_gain >= third_gain) return {on_first, 0.0F};
    return second_gain >= third_gain ? Vec2(0.0F, on_second) : Vec2(1 - on_third, on_third);
}

FITGATE_HOT_LOOP std::optional<Cut> cut_through(const Corners& target, const Corners& blade) {
    const Vec3 first = target[1] - target[0];
    const Vec3 second = target[2] - target[0];
    const Vec3 normal = first.cross(second);
    const Corners offsets{blade[0] - target[0], blade[1] - target[0], blade[2] - target[0]};
    const std::array<float, 3> heights{normal.dot(offsets[0]), normal.dot(offsets[1]), normal.dot(offsets[2])};
    const std::array<bool, 3> above{heights[0] > 0, heights[1] > 0, heights[2] > 0};
    if (above[0] == above[1] && above[1] == above[2]) return std::nullopt;

    const int alone = above[0] == above[1] ? 2 : above[0] == above[2] ? 1 : 0;
    const float scale = 1 / normal.squaredNorm();
    const auto place_towards = [&](int other) {
        const float along = heights[alone] / (heights[alone] - heights[other]);
        const Vec3 turned = normal.cross(offsets[alone] + along * (offsets[other] - offsets[alone]));
        return Vec2(second.dot(turned) * scale, -first.dot(turned) * scale);
    };
    const Vec2 from = place_towards((alone + 1) % 3);
    const Vec2 to = place_towards((alone + 2) % 3);

    // Trim the stretch to the three sides of the target.
    float enter = 0;
    float leave = 1;
    const std::array<Vec2, 3> margins{Vec2(from.x(), to.x()), Vec2(from.y(), to.y()),
                                      Vec2(1 - from.sum(), 1 - to.sum())};
    for (const Vec2& margin : margins) {
        if (!(margin[0] >= 0 || margin[1] >= 0)) return std::nullopt;
        if (margin[0] < 0) enter = std::max(enter, margin[0] / (margin[0] - margin[1]));
        if (margin[1] < 0) leave = std::min(leave, margin[0] / (margin[0] - margin[1]));
    }
    if (!(enter < leave)) return std::nullopt;
    return Cut{from + enter * (to - from), from + leave * (to - from)};
}

}  // namespace fitgate
