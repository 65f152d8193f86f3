#pragma once

#include <algorithm>

#include "qa/analysis/rest/surface.h"
#include "qa/geometry/prisms.h"
#include "qa/geometry/tree_wave.h"

namespace fitgate {

/// The wall triangles over and around the triangles of an inner part at rest. Cloth and skin mostly move together,
/// and while they do, these short lists answer what would take a search of the wall's tree. Up to eight inner
/// triangles that lie together and face alike share one list.
class Neighbourhoods {
public:
    struct Member {
        std::uint32_t triangle;
        float reach_m;  ///< Wall this far above or below it is listed. With 0, it gets no list.
    };

    Neighbourhoods() = default;
    Neighbourhoods(const Surface& inner, const Surface& outer, std::span<const Member> members);

    enum class Outlook : std::uint8_t {
        unknown,  ///< The cloth has slid, or there is no list: ask the tree.
        clear,    ///< All the wall along its normal is in front of it.
        mixed,
    };

    /// The lists in one pose.
    class View {
    public:
        /// Members that `is_done` marks may be left unknown.
        View(const Neighbourhoods& lists, std::span<const Vec3> inner_m, std::span<const Vec3> wall_m,
             std::span<const std::uint8_t> is_done);

        Outlook outlook(std::uint32_t member) const { return outlooks_[member]; }

        /// Members whose outlook is mixed, each with each wall triangle that may cut it.
        std::span<const Candidate> blades() const { return blades_; }

        /// Unless the outlook is unknown: appends, in order, the wall triangles that may lie along the member's normal.
        void list(std::uint32_t member, std::vector<std::uint32_t>& nearby) const;

    private:
        const Neighbourhoods& lists_;
        std::vector<Outlook> outlooks_;
        std::vector<FaceBlock::Column> overlaps_;  ///< Per block.
        std::vector<Candidate> blades_;
    };

    /// Whether the member has a list, and `holds(point)` for each point of the wall in it.
    template <class Holds>
    bool all_points(std::uint32_t member, Holds holds) const {
        if (placings_[member].list == no_triangle) return false;
        const List& list = lists_[placings_[member].list];
        return std::all_of(points_.begin() + list.points.first, points_.begin() + list.points.end, holds);
    }

private:
    class Builder;

    struct Range {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };
    struct List {
        std::array<Triangle, prisms_at_once> triangles;  ///< The first stands in for those that are missing.
        std::array<std::uint32_t, prisms_at_once> members;
        int member_count = 0;
        PrismBits roofed = 0;  ///< Those that have wall along their normal at rest.
        Range points, blocks;
    };
    struct Placing {
        std::uint32_t list = no_triangle;
        std::uint32_t prism = 0;
    };

    std::vector<Placing> placings_;  ///< Per member.
    std::vector<List> lists_;
    std::vector<std::uint32_t> points_;
    /// A list's faces, then its borders: the edges beyond which the wall goes on unlisted. No such wall can slide in
    /// until a border has.
    std::vector<FaceBlock> blocks_;
    std::vector<std::uint32_t> row_triangles_;  ///< Per row of a block.
};

}  // namespace fitgate
