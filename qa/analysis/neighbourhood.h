#pragma once

#include <algorithm>

#include "qa/geometry/shape.h"

namespace fitgate {

/// The wall triangles over and around each triangle of an inner part at rest. Cloth and skin mostly move together,
/// and while they do, this short list answers what would take a search of the wall's tree.
class Neighbourhoods {
public:
    /// Past this the tree is quicker.
    static constexpr std::size_t most_listed_points = 96;

    /// A listed triangle in one frame, as the inner triangle sees it.
    struct Nearby {
        Lanes shadow;  ///< Its bounds on the inner plane: least x and y, then greatest x and y negated.
        std::uint32_t triangle;
    };

    /// What `look` found, and its working space.
    struct View {
        std::vector<Nearby> nearby;
        std::array<Lanes, most_listed_points> points;
        Eigen::Array44f to_plane;

        Lanes shadow_of(const Vec3& point) const;
    };

    enum class Outlook {
        unknown,  ///< The cloth has slid, or there is no list: ask the tree.
        clear,    ///< Every listed triangle is above the plane, or has moved less than it would take to touch.
        mixed,
    };

    /// Adds the next list, for wall within `reach_m` above or below the triangle; with a reach of 0, no list.
    void add(const Corners& inner, const Shape& wall, float reach_m);

    /// Places the points of one list. The two functions below may follow, unless the outlook is unknown.
    Outlook look(std::uint32_t list, const Corners& inner, const Shape& wall, View& view) const;
    /// The listed triangles that reach both sides of the plane, in order.
    void list_blades(std::uint32_t list, const View& view, std::vector<std::uint32_t>& blades) const;
    void list_nearby(std::uint32_t list, View& view) const;

    /// Whether there is a list, and `holds(point)` for each point of the wall in it.
    template <class Holds>
    bool all_points(std::uint32_t list, Holds holds) const {
        const auto first = points_.begin() + lists_[list].first_point;
        return lists_[list].point_count > 0 && std::all_of(first, first + lists_[list].point_count, holds);
    }

private:
    struct List {
        std::uint32_t first_point = 0;
        std::uint32_t first_face = 0;
        std::uint16_t point_count = 0;
        std::uint16_t face_count = 0;
        std::uint8_t long_edge = 0;
        Vec2 apex_m = Vec2::Zero();
        float length_m = 0;
        float clearance_m = 0;  ///< At rest, no listed triangle is nearer than this.
    };
    struct Face {
        std::uint32_t triangle;
        std::array<std::uint8_t, 3> points;
    };

    std::vector<List> lists_;
    std::vector<Lanes> rest_m_;  ///< Per listed point, its place over the plane, then how far it may slide.
    std::vector<std::uint32_t> points_;
    std::vector<Face> faces_;
};

}  // namespace fitgate
