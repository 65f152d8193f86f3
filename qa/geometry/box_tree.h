#pragma once

#include <bit>
#include <limits>
#include <span>
#include <vector>

#include "qa/geometry/four_boxes.h"

namespace fitgate {

/// A four-wide bounding volume hierarchy over triangles, built once and refitted to each pose. It serves the
/// queries that Embree lacks or makes slow: mesh against mesh, nearest point, and both ways along a line.
/// A query hands the caller candidate triangles, and the caller tests them.
class BoxTree {
public:
    BoxTree() = default;
    BoxTree(std::span<const Vec3> points, std::span<const Triangle> triangles);

    /// Takes the same triangles over moved points.
    void refit(std::span<const Vec3> points, std::span<const Triangle> triangles);

    /// The same, but the lower nodes wait until a query reaches them. The points and triangles must last until the
    /// next refit, and only one thread may use the tree.
    void refit_lazily(std::span<const Vec3> points, std::span<const Triangle> triangles);

    Box bounds() const;

    /// Calls `visit(triangle)` where a triangle's box overlaps `box`.
    template <class Visit>
    void in_box(const Box& box, Visit visit) const {
        descend(
            0, [&](const Node& node) { return overlapping_slots(node, box.min(), box.max()); }, visit);
    }

    /// Calls `visit(triangle)` where the line, from `from` to `to` along it, meets a triangle's box.
    template <class Visit>
    void along_line(const Vec3& origin, const Vec3& direction, float from, float to, Visit visit) const {
        const BoxRay line(origin, direction);
        const auto pierced_slots = [&](const Node& node) {
            Lanes enter = Lanes::Constant(from);
            return line.pierced_slots(node, enter, Lanes::Constant(to));
        };
        descend(0, pierced_slots, visit);
    }

    /// Calls `visit(triangle)` where a ray meets a triangle's box within reach, the nearest of each four boxes first.
    /// `visit` returns the reach from then on; a negative one ends the search.
    template <class Visit>
    void along_ray(const BoxRay& ray, float reach, Visit visit) const {
        if (nodes_.empty()) return;
        std::array<std::int32_t, stack_size> stack;
        int waiting = 0;
        for (std::int32_t next = 0;; next = stack[--waiting]) {
            while (next >= 0) {
                const Node& node = fitted(next);
                Lanes enter = Lanes::Zero();
                unsigned slots = ray.pierced_slots(node, enter, Lanes::Constant(reach));
                if (slots == 0) break;
                int nearest = std::countr_zero(slots);
                while ((slots &= slots - 1) != 0) {
                    const int slot = std::countr_zero(slots);
                    const bool is_nearer = enter[slot] < enter[nearest];
                    stack[waiting++] = node.children[is_nearer ? nearest : slot];
                    nearest = is_nearer ? slot : nearest;
                }
                next = node.children[nearest];
            }
            if (next < 0) reach = visit(static_cast<std::uint32_t>(~next));
            if (waiting == 0 || reach < 0) return;
        }
    }

    /// Calls `visit(triangle)`, nearer boxes first, where a triangle's box is within reach of the point.
    /// `visit` returns the squared reach from then on.
    template <class Visit>
    void near_point(const Vec3& point, float reach2, Visit visit) const {
        if (nodes_.empty()) return;
        struct Waiting {
            std::int32_t child;
            float distance2;
        };
        std::array<Waiting, stack_size> stack;
        int waiting = 0;
        stack[waiting++] = {0, 0};
        while (waiting > 0) {
            const Waiting next = stack[--waiting];
            if (next.distance2 > reach2) continue;
            if (next.child < 0) {
                reach2 = visit(static_cast<std::uint32_t>(~next.child));
                continue;
            }
            const Node& node = fitted(next.child);
            Lanes distance2 = Lanes::Zero();
            for (int axis = 0; axis < 3; ++axis) {
                distance2 += (node.low[axis] - point[axis]).max(point[axis] - node.high[axis]).max(0.0F).square();
            }
            const int first = waiting;
            for (unsigned slots = lanes_at_most(distance2, Lanes::Constant(reach2)); slots != 0; slots &= slots - 1) {
                const int slot = std::countr_zero(slots);
                int at = waiting++;
                for (; at > first && stack[at - 1].distance2 < distance2[slot]; --at) stack[at] = stack[at - 1];
                stack[at] = {node.children[slot], distance2[slot]};
            }
        }
    }

    /// Calls `visit(own triangle, other's triangle)` where the boxes of the two overlap.
    template <class Visit>
    void overlaps(const BoxTree& other, Visit visit) const {
        if (!nodes_.empty() && !other.nodes_.empty()) overlap_nodes(nodes_[0], other, other.nodes_[0], visit);
    }

private:
    friend class TreeWave;

    static constexpr int stack_size = 256;

    using Node = FourBoxes;

    EIGEN_ALWAYS_INLINE const Node& fitted(std::int32_t index) const {
        if (stale_counts_[index] != 0) [[unlikely]]
            fit_cluster(index);
        return nodes_[index];
    }

    EIGEN_ALWAYS_INLINE static unsigned overlapping_slots(const Node& node, const Vec3& low, const Vec3& high) {
        const Lanes starts_after = (node.low[0] - high[0]).max(node.low[1] - high[1]).max(node.low[2] - high[2]);
        const Lanes ends_after = (node.high[0] - low[0]).min(node.high[1] - low[1]).min(node.high[2] - low[2]);
        return lanes_at_most(starts_after.max(-ends_after), Lanes::Zero());
    }

    template <class Slots, class Visit>
    void descend(std::int32_t root, const Slots& slots_of, Visit&& visit) const {
        if (nodes_.empty()) return;
        std::array<std::int32_t, stack_size> stack;
        int waiting = 0;
        stack[waiting++] = root;
        while (waiting > 0) {
            const Node& node = fitted(stack[--waiting]);
            for (unsigned slots = slots_of(node); slots != 0; slots &= slots - 1) {
                const std::int32_t child = node.children[std::countr_zero(slots)];
                if (child > 0) {
                    stack[waiting++] = child;
                } else {
                    visit(static_cast<std::uint32_t>(~child));
                }
            }
        }
    }

    template <class Visit>
    void overlap_nodes(const Node& own, const BoxTree& other, const Node& theirs, Visit& visit) const {
        for (int slot = 0; slot < 4; ++slot) {
            const std::int32_t child = own.children[slot];
            const Vec3 low = own.low_of(slot);
            const Vec3 high = own.high_of(slot);
            for (unsigned slots = overlapping_slots(theirs, low, high); slots != 0; slots &= slots - 1) {
                const int their_slot = std::countr_zero(slots);
                const std::int32_t their_child = theirs.children[their_slot];
                const auto own_triangle = static_cast<std::uint32_t>(~child);
                const auto their_triangle = static_cast<std::uint32_t>(~their_child);
                if (child > 0 && their_child > 0) {
                    overlap_nodes(fitted(child), other, other.fitted(their_child), visit);
                } else if (child > 0) {
                    const Vec3 their_low = theirs.low_of(their_slot);
                    const Vec3 their_high = theirs.high_of(their_slot);
                    descend(
                        child, [&](const Node& node) { return overlapping_slots(node, their_low, their_high); },
                        [&](std::uint32_t triangle) { visit(triangle, their_triangle); });
                } else if (their_child > 0) {
                    other.descend(
                        their_child, [&](const Node& node) { return overlapping_slots(node, low, high); },
                        [&](std::uint32_t triangle) { visit(own_triangle, triangle); });
                } else {
                    visit(own_triangle, their_triangle);
                }
            }
        }
    }

    struct Leaf {
        Vec3 centre;
        std::uint32_t triangle;
    };
    static std::size_t partition(std::span<Leaf> leaves);
    std::int32_t build(std::span<Leaf> leaves);

    /// A small subtree. Its nodes are neighbours, and its box comes straight from its points.
    struct Cluster {
        std::int32_t root;
        std::int32_t end;
        std::uint32_t end_of_points;
    };
    void find_clusters(std::size_t point_count, std::span<const Triangle> triangles);
    void fit_node(std::int32_t index) const;
    void fit_cluster(std::int32_t root) const;

    mutable std::vector<Node> nodes_;  ///< Parents before children.
    mutable std::vector<std::array<Lanes, 2>> node_bounds_;
    /// Per node: how many nodes, from that one on, await a refit.
    mutable std::vector<std::uint8_t> stale_counts_;
    std::vector<Cluster> clusters_;
    std::vector<std::uint32_t> cluster_points_;
    std::vector<std::int32_t> upper_nodes_;
    std::span<const Vec3> points_;
    std::span<const Triangle> triangles_;
};

}  // namespace fitgate
