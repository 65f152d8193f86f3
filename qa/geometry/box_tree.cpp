#include "qa/geometry/box_tree.h"

#include <algorithm>

#include "qa/geometry/triangle.h"

namespace fitgate {

BoxTree::BoxTree(std::span<const Vec3> points, std::span<const Triangle> triangles) {
    if (triangles.empty()) return;
    std::vector<Leaf> leaves(triangles.size());
    for (std::uint32_t i = 0; i < triangles.size(); ++i) leaves[i] = {centre_of(corners_of(points, triangles[i])), i};
    nodes_.reserve(triangles.size() / 2 + 1);
    build(leaves);
    refit(points, triangles);
}

/// Reorders the leaves into two groups, and returns the size of the first.
std::size_t BoxTree::partition(std::span<Leaf> leaves) {
    Box bounds;
    for (const Leaf& leaf : leaves) bounds.extend(leaf.centre);
    int axis = 0;
    bounds.sizes().maxCoeff(&axis);

    // Halving space keeps a dense hand from sharing a box with a sparse forearm. A very uneven split is refused,
    // which bounds the depth and so the traversal stack.
    constexpr std::size_t fewest_to_halve_by_space = 17;
    if (leaves.size() >= fewest_to_halve_by_space) {
        const float middle = bounds.center()[axis];
        const std::size_t below =
            std::partition(leaves.begin(), leaves.end(), [&](const Leaf& leaf) { return leaf.centre[axis] < middle; }) -
            leaves.begin();
        if (std::min(below, leaves.size() - below) > leaves.size() / 8) return below;
    }
    const std::size_t half = (leaves.size() + 7) / 8 * 4;  // A multiple of four fills the lowest nodes.
    std::nth_element(leaves.begin(), leaves.begin() + half, leaves.end(),
                     [&](const Leaf& a, const Leaf& b) { return a.centre[axis] < b.centre[axis]; });
    return half;
}

std::int32_t BoxTree::build(std::span<Leaf> leaves) {
    const auto index = static_cast<std::int32_t>(nodes_.size());
    nodes_.emplace_back();
    std::array<std::span<Leaf>, 4> groups{leaves};
    std::size_t group_count = 1;
    if (leaves.size() <= 4) {
        for (group_count = 0; group_count < leaves.size(); ++group_count)
            groups[group_count] = leaves.subspan(group_count, 1);
    }
    for (; group_count < 4; ++group_count) {
        std::span<Leaf>& largest =
            *std::max_element(groups.begin(), groups.end(), [](auto a, auto b) { return a.size() < b.size(); });
        if (largest.size() <= 4) break;
        const std::size_t first_size = partition(largest);
        groups[group_count] = largest.subspan(first_size);
        largest = largest.first(first_size);
    }
    for (std::size_t slot = 0; slot < group_count; ++slot) {
        const std::int32_t child =
            groups[slot].size() == 1 ? ~static_cast<std::int32_t>(groups[slot][0].triangle) : build(groups[slot]);
        nodes_[index].children[slot] = child;
    }
    return index;
}

FITGATE_HOT_LOOP void BoxTree::refit(std::span<const Vec3> points, std::span<const Triangle> triangles) {
    // Infinite boxes would make NaNs, and a line along a box's face must still meet it.
    constexpr float far = 1e20F;
    constexpr float padding = 2e-6F;
    std::vector<std::array<Lanes, 2>> node_bounds(nodes_.size());
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        Node& node = nodes_[index];
        Eigen::Array44f low;
        Eigen::Array44f high;
        for (int slot = 0; slot < 4; ++slot) {
            const std::int32_t child = node.children[slot];
            if (child < 0) {
                const auto [a, b, c] = lane_corners_of(points, triangles[~child]);
                low.col(slot) = a.min(b).min(c) - padding;
                high.col(slot) = a.max(b).max(c) + padding;
            } else {
                low.col(slot) = child > 0 ? node_bounds[child][0] : Lanes::Constant(far);
                high.col(slot) = child > 0 ? node_bounds[child][1] : Lanes::Constant(-far);
            }
        }
        node_bounds[index] = {low.col(0).min(low.col(1)).min(low.col(2)).min(low.col(3)),
                              high.col(0).max(high.col(1)).max(high.col(2)).max(high.col(3))};
        low.transposeInPlace();
        high.transposeInPlace();
        node.low = {low.col(0), low.col(1), low.col(2)};
        node.high = {high.col(0), high.col(1), high.col(2)};
    }
}

Box BoxTree::bounds() const {
    Box box;
    for (int slot = 0; slot < 4 && !nodes_.empty(); ++slot) {
        if (nodes_[0].children[slot] != 0) box.extend(Box(nodes_[0].low_of(slot), nodes_[0].high_of(slot)));
    }
    return box;
}

}  // namespace fitgate
