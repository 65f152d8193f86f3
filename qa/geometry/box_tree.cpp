#include "qa/geometry/box_tree.h"

#include <algorithm>
#include <utility>

#include "qa/geometry/triangle.h"

namespace fitgate {
namespace {

/// A line along a box's face must still meet it.
constexpr float box_padding_m = 2e-6F;

}  // namespace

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

EIGEN_ALWAYS_INLINE void BoxTree::fit_node(std::int32_t index) const {
    constexpr float far = 1e20F;  // Infinite boxes would make NaNs.
    Node& node = nodes_[index];
    Eigen::Array44f low;
    Eigen::Array44f high;
    for (int slot = 0; slot < 4; ++slot) {
        const std::int32_t child = node.children[slot];
        if (child < 0) {
            const auto [a, b, c] = lane_corners_of(points_, triangles_[~child]);
            low.col(slot) = a.min(b).min(c) - box_padding_m;
            high.col(slot) = a.max(b).max(c) + box_padding_m;
        } else {
            low.col(slot) = child > 0 ? node_bounds_[child][0] : Lanes::Constant(far);
            high.col(slot) = child > 0 ? node_bounds_[child][1] : Lanes::Constant(-far);
        }
    }
    node_bounds_[index] = {low.col(0).min(low.col(1)).min(low.col(2)).min(low.col(3)),
                           high.col(0).max(high.col(1)).max(high.col(2)).max(high.col(3))};
    low.transposeInPlace();
    high.transposeInPlace();
    node.low = {low.col(0), low.col(1), low.col(2)};
    node.high = {high.col(0), high.col(1), high.col(2)};
}

FITGATE_HOT_LOOP void BoxTree::refit(std::span<const Vec3> points, std::span<const Triangle> triangles) {
    points_ = points;
    triangles_ = triangles;
    node_bounds_.resize(nodes_.size());
    stale_counts_.assign(nodes_.size(), 0);
    for (auto index = static_cast<std::int32_t>(nodes_.size()); index-- > 0;) fit_node(index);
}

EIGEN_DONT_INLINE FITGATE_HOT_LOOP void BoxTree::fit_cluster(std::int32_t root) const {
    for (std::int32_t index = root + std::exchange(stale_counts_[root], 0); index-- > root;) fit_node(index);
}

void BoxTree::find_clusters(std::size_t point_count, std::span<const Triangle> triangles) {
    constexpr std::int32_t most_nodes = 21;
    const auto count = static_cast<std::int32_t>(nodes_.size());
    std::vector<std::int32_t> ends(count);
    for (std::int32_t index = count; index-- > 0;) {
        ends[index] = index + 1;
        for (const std::int32_t child : nodes_[index].children) {
            if (child > 0) ends[index] = std::max(ends[index], ends[child]);
        }
    }
    std::vector<std::int32_t> listed_for(point_count, 0);
    for (std::int32_t root = 0; root < count;) {
        if (root == 0 || ends[root] - root > most_nodes) {
            upper_nodes_.push_back(root++);
            continue;
        }
        for (const Node& node : std::span(&nodes_[root], ends[root] - root)) {
            for (const std::int32_t child : node.children) {
                if (child >= 0) continue;
                for (const std::uint32_t point : triangles[~child]) {
                    if (std::exchange(listed_for[point], root) != root) cluster_points_.push_back(point);
                }
            }
        }
        clusters_.push_back({root, ends[root], static_cast<std::uint32_t>(cluster_points_.size())});
        root = ends[root];
    }
    std::reverse(upper_nodes_.begin(), upper_nodes_.end());
}

FITGATE_HOT_LOOP void BoxTree::refit_lazily(std::span<const Vec3> points, std::span<const Triangle> triangles) {
    if (upper_nodes_.empty()) find_clusters(points.size(), triangles);
    points_ = points;
    triangles_ = triangles;
    std::uint32_t listed = 0;
    for (const Cluster& cluster : clusters_) {
        Lanes low = load_lanes(points[cluster_points_[listed]]);
        Lanes high = low;
        while (++listed < cluster.end_of_points) {
            const Lanes point = load_lanes(points[cluster_points_[listed]]);
            low = low.min(point);
            high = high.max(point);
        }
        node_bounds_[cluster.root] = {low - box_padding_m, high + box_padding_m};
        stale_counts_[cluster.root] = static_cast<std::uint8_t>(cluster.end - cluster.root);
    }
    for (const std::int32_t index : upper_nodes_) fit_node(index);
}

Box BoxTree::bounds() const {
    Box box;
    for (int slot = 0; slot < 4 && !nodes_.empty(); ++slot) {
        if (nodes_[0].children[slot] != 0) box.extend(Box(nodes_[0].low_of(slot), nodes_[0].high_of(slot)));
    }
    return box;
}

}  // namespace fitgate
