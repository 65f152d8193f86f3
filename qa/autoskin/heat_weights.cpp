// After Baran and Popović, "Automatic Rigging and Animation of 3D Characters" (2007). Their test of whether a vertex
// sees a bone is replaced by one that layers and holes do not upset, and loose pieces are tied to what they lie on.

#include <algorithm>

#include <Eigen/SparseCholesky>

#include "qa/autoskin/interior.h"
#include "qa/autoskin/weights.h"
#include "qa/geometry/points.h"
#include "qa/geometry/topology.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

/// The paper has 1, which blurs joints more than artists do.
constexpr double heat_transfer = 3;

/// The bones that warm one point.
struct Warmth {
    std::vector<BoneIndex> bones;  ///< Several where the nearest spot is a joint that they share.
    float distance_m = 0;
    bool is_reached = false;  ///< If not, these are merely the nearest.
};

Warmth find_warmth(const Shape& surface, const Vec3& point, std::span<const BoneSegment> bones) {
    std::vector<std::pair<float, std::size_t>> by_distance;
    for (std::size_t i = 0; i < bones.size(); ++i) by_distance.emplace_back(bones[i].distance_to(point), i);
    constexpr std::size_t most_tried = 12;
    const std::size_t tried = std::min(most_tried, bones.size());
    std::ranges::partial_sort(by_distance, by_distance.begin() + static_cast<std::ptrdiff_t>(tried));
    std::size_t first = 0;
    while (first < tried && !stays_inside(surface, point, bones[by_distance[first].second].nearest_to(point))) ++first;

    Warmth warmth{{}, 0, first < tried};
    if (!warmth.is_reached) first = 0;
    warmth.distance_m = by_distance[first].first;
    const Vec3 spot = bones[by_distance[first].second].nearest_to(point);
    for (const BoneSegment& segment : bones) {
        const bool is_tied = (segment.nearest_to(point) - spot).norm() <= 1e-3F * warmth.distance_m;
        if (is_tied && std::ranges::count(warmth.bones, segment.bone) == 0) warmth.bones.push_back(segment.bone);
    }
    return warmth;
}

/// The surface as a network through which heat flows.
class Conductor {
public:
    explicit Conductor(std::size_t points) : areas_m2(points, 1e-10), joined(points) {}

    void connect(std::uint32_t a, std::uint32_t b, double conductance) {
        entries.emplace_back(a, a, conductance);
        entries.emplace_back(b, b, conductance);
        entries.emplace_back(std::max(a, b), std::min(a, b), -conductance);
        joined.unite(a, b);
    }

    /// Cotangents, kept positive so that no weight leaves the range from 0 to 1.
    void add_triangle(const Corners& corners, const Triangle& triangle) {
        const double area_m2 = std::max(area_of(corners), 1e-14F);
        for (int at = 0; at < 3; ++at) {
            const int a = (at + 1) % 3;
            const int b = (at + 2) % 3;
            const double half_cotangent = (corners[a] - corners[at]).dot(corners[b] - corners[at]) / (4 * area_m2);
            connect(triangle[a], triangle[b], std::clamp(half_cotangent, 1e-3, 1e3));
            areas_m2[triangle[at]] += area_m2 / 3;
        }
    }

    std::vector<double> areas_m2;
    DisjointSets joined;
    std::vector<Eigen::Triplet<double>> entries;  ///< Of the lower half.
};

bool are_close_kin(const Skeleton& skeleton, BoneIndex a, BoneIndex b) {
    return a == b || nearest_joint(skeleton, skeleton[a].parent) == b ||
           nearest_joint(skeleton, skeleton[b].parent) == a;
}

/// Eyes, buttons, clothes and the two sides of a crack then move with what they touch. Two boots that touch do not.
void tie_pieces(const Soup& figure, const Skeleton& skeleton, std::span<const Warmth> warmths, Conductor& conductor) {
    DisjointSets pieces = conductor.joined;
    const float size_m = figure.tree.bounds().sizes().y();
    const float reach_m = 0.02F * size_m;
    const double blend_m = 0.005 * size_m;
    for (std::uint32_t point = 0; point < warmths.size(); ++point) {
        const Spot spot = figure.shape().nearest(figure.points_m[point], reach_m, [&](const Spot& candidate) {
            const std::uint32_t other = figure.triangles[candidate.triangle][0];
            return pieces.find(other) != pieces.find(point) &&
                   are_close_kin(skeleton, warmths[point].bones[0], warmths[other].bones[0]);
        });
        if (!spot) continue;
        const double conductance = conductor.areas_m2[point] / std::pow(blend_m + spot.distance_m, 2);
        const Vec3 shares = shares_of(spot.place);
        for (int corner = 0; corner < 3; ++corner) {
            if (shares[corner] > 0.01F)
                conductor.connect(point, figure.triangles[spot.triangle][corner], shares[corner] * conductance);
        }
    }
}

void fade_to_four(std::vector<Influence>& influences) {
    constexpr float faint = 0.02F;
    sort_heaviest_first(influences);
    const float floor = fading_floor(influences, faint);
    if (influences[0].weight > 1.01F * floor) {
        for (Influence& influence : influences) influence.weight -= floor;
    }
    keep_heaviest(influences);
}

}  // namespace

PointWeights heat_weights(const Soup& figure, const Skeleton& skeleton, std::span<const BoneSegment> bones) {
    const auto count = static_cast<std::uint32_t>(figure.points_m.size());
    std::vector<Warmth> warmths;
    warmths.reserve(count);
    for (const Vec3& point : figure.points_m) warmths.push_back(find_warmth(figure.shape(), point, bones));

    Conductor conductor(count);
    for (const Triangle& triangle : figure.triangles)
        conductor.add_triangle(corners_of(figure.points_m, triangle), triangle);
    tie_pieces(figure, skeleton, warmths, conductor);

    // A piece that reaches no bone and touches nothing follows the bones nearest to it.
    std::vector<bool> is_warm(count, false);
    for (std::uint32_t point = 0; point < count; ++point) {
        if (warmths[point].is_reached) is_warm[conductor.joined.find(point)] = true;
    }
    std::vector<std::vector<std::pair<std::uint32_t, double>>> heat_by_bone(skeleton.bones.size());
    for (std::uint32_t point = 0; point < count; ++point) {
        const Warmth& warmth = warmths[point];
        if (!warmth.is_reached && is_warm[conductor.joined.find(point)]) continue;
        const double heat = heat_transfer * conductor.areas_m2[point] / std::pow(std::max(warmth.distance_m, 1e-4F), 2);
        conductor.entries.emplace_back(point, point, heat);
        for (const BoneIndex bone : warmth.bones)
            heat_by_bone[bone].emplace_back(point, heat / static_cast<double>(warmth.bones.size()));
    }

    Eigen::SparseMatrix<double> system(count, count);
    system.setFromTriplets(conductor.entries.begin(), conductor.entries.end());
    const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> solver(system);
    PointWeights weights(count);
    for (std::uint32_t bone = 0; bone < heat_by_bone.size() && solver.info() == Eigen::Success; ++bone) {
        if (heat_by_bone[bone].empty()) continue;
        Eigen::VectorXd heat = Eigen::VectorXd::Zero(count);
        for (const auto& [point, amount] : heat_by_bone[bone]) heat[point] = amount;
        const Eigen::VectorXd temperature = solver.solve(heat);
        for (std::uint32_t point = 0; point < count; ++point) {
            if (temperature[point] > 1e-3) weights[point].push_back({bone, static_cast<float>(temperature[point])});
        }
    }
    for (std::vector<Influence>& influences : weights) {
        if (influences.empty())
            throw InputError("heat does not spread over this mesh.\nClean it up, or use --weights nearest.");
        fade_to_four(influences);
    }
    return weights;
}

}  // namespace fitgate
