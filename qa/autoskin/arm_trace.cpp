#include "qa/autoskin/arm_trace.h"

#include <algorithm>

namespace fitgate {
namespace {

/// The cubes that are equally far from the fingertips.
struct ArmSlice {
    Vec3 centre_m = Vec3::Zero();
    float radius_m = 0;  ///< Root mean square.
    int cubes = 0;
};

/// The outermost cube above the knees that hangs together with the trunk.
std::uint32_t find_fingertip(const CubeSolid& solid, float side) {
    const std::vector<Vec3>& cubes = solid.cubes();
    const Box& box = solid.bounds();
    const Vec3 chest(0, box.min().y() + 0.65F * box.sizes().y(), box.center().z());
    const auto start = std::ranges::min_element(cubes, {}, [&](const Vec3& cube) { return (cube - chest).norm(); });
    const std::vector<float> from_chest_m = solid.distances_from(start - cubes.begin());
    std::uint32_t tip = start - cubes.begin();
    for (std::uint32_t cube = 0; cube < cubes.size(); ++cube) {
        if (std::isinf(from_chest_m[cube]) || cubes[cube].y() < box.min().y() + 0.25F * box.sizes().y()) continue;
        // Of a hand that hangs, the lowest finger is wanted, not the outermost knuckle.
        const auto reach = [&](std::uint32_t at) { return side * cubes[at].x() + 0.5F * from_chest_m[at]; };
        if (side * cubes[cube].x() > 0.1F * box.sizes().y() && cubes[cube].y() > chest.y() - 0.3F * box.sizes().y() &&
            reach(cube) > reach(tip)) {
            tip = cube;
        }
    }
    return tip;
}

std::vector<ArmSlice> slice_from(const CubeSolid& solid, std::uint32_t tip, float step_m, std::size_t count) {
    const std::vector<float> distances_m = solid.distances_from(tip);
    std::vector<ArmSlice> slices(count);
    for (std::size_t cube = 0; cube < distances_m.size(); ++cube) {
        if (!(distances_m[cube] / step_m < static_cast<float>(count))) continue;
        ArmSlice& slice = slices[static_cast<std::size_t>(distances_m[cube] / step_m)];
        slice.centre_m += solid.cubes()[cube];
        slice.radius_m += solid.cubes()[cube].squaredNorm();
        ++slice.cubes;
    }
    std::erase_if(slices, [](const ArmSlice& slice) { return slice.cubes == 0; });
    for (ArmSlice& slice : slices) {
        slice.centre_m /= slice.cubes;
        slice.radius_m = std::sqrt(std::max(slice.radius_m / slice.cubes - slice.centre_m.squaredNorm(), 0.0F));
    }
    return slices;
}

/// How far the solid reaches from a point inside it.
float reach_in(const CubeSolid& solid, const Vec3& from_m, const Vec3& direction) {
    float reach_m = 0;
    while (solid.contains(from_m + reach_m * direction)) reach_m += solid.cube_m() / 2;
    return reach_m;
}

}  // namespace

float ArmTrace::length_m() const {
    float total_m = 0;
    for (std::size_t i = 1; i < line_m.size(); ++i) total_m += (line_m[i] - line_m[i - 1]).norm();
    return total_m;
}

Vec3 ArmTrace::at(float share) const {
    float left_m = share * length_m();
    for (std::size_t i = 1; i < line_m.size(); ++i) {
        const Vec3 step = line_m[i] - line_m[i - 1];
        if (left_m < step.norm()) return line_m[i - 1] + left_m * step.normalized();
        left_m -= step.norm();
    }
    return line_m.back();
}

std::optional<ArmTrace> trace_arm(const CubeSolid& solid, float side) {
    const float height_m = solid.bounds().sizes().y();
    constexpr std::size_t slices_per_height = 60;
    const std::uint32_t tip = find_fingertip(solid, side);
    const std::vector<ArmSlice> slices =
        slice_from(solid, tip, height_m / slices_per_height, 2 * slices_per_height / 3);

    // The arm ends where the slices spread into the trunk. The hand and the forearm say how thick it is.
    constexpr std::size_t shortest_arm = 11;
    constexpr std::size_t baseline = 5;
    if (slices.size() <= shortest_arm) return std::nullopt;
    std::size_t end = shortest_arm;
    const auto has_spread = [&](std::size_t at) {
        const auto wider = [&](const ArmSlice& slice) { return slice.radius_m > 1.4F * slices[at - 3].radius_m; };
        return slices[at].radius_m > 1.15F * slices[at - 3].radius_m && slices[at].radius_m > 0.03F * height_m &&
               at + 5 < slices.size() && wider(slices[at + 2]) &&
               std::all_of(&slices[at + 2], &slices[at + 5], wider) &&
               slices[at + 4].radius_m > 1.8F * slices[at - 3].radius_m;
    };

    while (end < slices.size() && !has_spread(end)) ++end;
    if (end == slices.size()) return std::nullopt;
    end -= 2;

    // The shoulder is on the upper arm's line, above the side of the chest.
    const Vec3 inwards = (slices[end].centre_m - slices[end - baseline].centre_m).normalized();
    const float radius_m = std::sqrt(2.0F) * slices[end].radius_m;
    if (radius_m > 0.12F * height_m || side * inwards.x() > -0.15F ||
        side * slices[end].centre_m.x() < 0.05F * height_m)
        return std::nullopt;
    Vec3 chest = slices[end].centre_m;
    chest.x() = 0;
    chest.y() -= radius_m * std::abs(inwards.x()) + 0.03F * height_m;
    const float half_chest_m = reach_in(solid, chest, side * Vec3::UnitX());
    Vec3 shoulder = slices[end].centre_m;
    while (side * shoulder.x() > half_chest_m && solid.contains(shoulder + radius_m * inwards) &&
           reach_in(solid, shoulder, Vec3::UnitY()) > 0.8F * radius_m) {
        shoulder += solid.cube_m() / 4 * inwards;
    }

    ArmTrace trace{{shoulder}};
    for (std::size_t i = end - 1; i > 0; --i)
        trace.line_m.emplace_back((slices[i - 1].centre_m + slices[i].centre_m + slices[i + 1].centre_m) / 3);
    trace.line_m.emplace_back(slices[0].centre_m + 0.3F * (slices[0].centre_m - slices[1].centre_m));
    return trace;
}

}  // namespace fitgate
