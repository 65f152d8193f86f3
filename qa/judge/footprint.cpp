#include "qa/judge/footprint.h"

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "qa/geometry/triangle.h"

namespace fitgate {
namespace {

using Cube = std::array<int, 3>;

constexpr int farthest_cube = 100'000;
constexpr std::size_t most_cubes = 20'000;

Cube cube_at(const Vec3& point_m, int cube_mm) {
    Cube cube{};
    for (int axis = 0; axis < 3; ++axis) {
        const float along = std::floor(point_m[axis] * mm_per_m / cube_mm);
        cube[axis] =
            std::isfinite(along) ? static_cast<int>(std::clamp<float>(along, -farthest_cube, farthest_cube)) : 0;
    }
    return cube;
}

Vec3 middle_of_cube(const Cube& cube, int cube_mm) {
    return Vec3(cube[0] + 0.5F, cube[1] + 0.5F, cube[2] + 0.5F) * cube_mm / mm_per_m;
}

void sort_cubes(std::vector<Cube>& cubes) {
    std::ranges::sort(cubes);
    cubes.erase(std::unique(cubes.begin(), cubes.end()), cubes.end());
}

Cube neighbour_of(const Cube& cube, int number) {
    return {cube[0] + number % 3 - 1, cube[1] + number / 3 % 3 - 1, cube[2] + number / 9 - 1};
}

}  // namespace

Footprint footprint_of(std::span<const Corners> faces_at_rest, float figure_size) {
    constexpr float usual_cube_mm = 30;
    constexpr float most_steps = 16;
    Footprint footprint{static_cast<int>(std::clamp(std::round(usual_cube_mm * figure_size), 1.0F, 1e6F))};
    for (;; footprint.cube_mm *= 2) {
        footprint.cubes.clear();
        for (const Corners& face : faces_at_rest) {
            const float across_mm = Box(face[0]).extend(face[1]).extend(face[2]).sizes().maxCoeff() * mm_per_m;
            const int steps = 1 + static_cast<int>(std::min(most_steps, across_mm / footprint.cube_mm));
            for (int i = 0; i < steps; ++i) {
                for (int j = 0; i + j < steps; ++j) {
                    const Vec2 place = Vec2(i + 1.0F / 3, j + 1.0F / 3) / steps;
                    footprint.cubes.push_back(cube_at(point_on(face, place), footprint.cube_mm));
                }
            }
        }
        sort_cubes(footprint.cubes);
        if (footprint.cubes.size() <= most_cubes) return footprint;
    }
}

bool is_near(const Footprint& footprint, const Vec3& point_m) {
    if (footprint.empty()) return false;
    const Cube cube = cube_at(point_m, footprint.cube_mm);
    for (int number = 0; number < 27; ++number) {
        if (std::ranges::binary_search(footprint.cubes, neighbour_of(cube, number))) return true;
    }
    return false;
}

double share_near(const Footprint& some, std::span<const Footprint* const> others) {
    const auto count = std::ranges::count_if(some.cubes, [&](const Cube& cube) {
        return std::ranges::any_of(
            others, [&](const Footprint* other) { return is_near(*other, middle_of_cube(cube, some.cube_mm)); });
    });
    return count == 0 ? 0 : static_cast<double>(count) / static_cast<double>(some.cubes.size());
}

Footprint united(Footprint first, const Footprint& second) {
    if (first.empty()) return first;
    for (const Cube& cube : second.cubes)
        first.cubes.push_back(cube_at(middle_of_cube(cube, second.cube_mm), first.cube_mm));
    sort_cubes(first.cubes);
    return first;
}

std::vector<Footprint> connected_pieces(const Footprint& footprint) {
    std::vector<Footprint> pieces;
    std::set<Cube> left(footprint.cubes.begin(), footprint.cubes.end());
    while (!left.empty()) {
        std::vector<Cube> cubes{left.extract(left.begin()).value()};
        for (std::size_t i = 0; i < cubes.size(); ++i) {
            for (int number = 0; number < 27; ++number) {
                if (const Cube next = neighbour_of(cubes[i], number); left.erase(next) > 0) cubes.push_back(next);
            }
        }
        sort_cubes(cubes);
        pieces.push_back({footprint.cube_mm, std::move(cubes)});
    }
    return pieces;
}

std::string footprint_text(const Footprint& footprint) {
    if (footprint.empty()) return "";
    Eigen::AlignedBox3i box;
    for (const Cube& cube : footprint.cubes) box.extend(Eigen::Vector3i(cube[0], cube[1], cube[2]));
    const std::int64_t depth = box.sizes().z() + 1;
    const std::int64_t height = box.sizes().y() + 1;
    const Eigen::Vector3i least = box.min();
    std::set<std::int64_t> numbers;
    for (const auto& [x, y, z] : footprint.cubes)
        numbers.insert(((x - least.x()) * depth + z - least.z()) * height + y - least.y());
    std::string text =
        fmt::format("{} {} {} {} {} {}", footprint.cube_mm, least.x(), least.y(), least.z(), depth, height);
    std::int64_t end = 0;
    for (auto number = numbers.begin(); number != numbers.end();) {
        const std::int64_t start = *number;
        text += fmt::format(" {}", start - end);
        for (end = start; number != numbers.end() && *number == end; ++number) ++end;
        text += fmt::format(" {}", end - start);
    }
    return text;
}

std::optional<Footprint> parse_footprint(std::string_view text) {
    if (text.empty()) return Footprint();
    std::istringstream words{std::string(text)};
    Footprint footprint;
    Cube least{};
    std::int64_t depth = 0;
    std::int64_t height = 0;
    words >> footprint.cube_mm >> least[0] >> least[1] >> least[2] >> depth >> height;
    constexpr std::int64_t widest = 2 * farthest_cube + 1;
    const auto is_in_reach = [](int along) { return along >= -farthest_cube && along <= farthest_cube; };
    if (!words || footprint.cube_mm < 1 || !std::ranges::all_of(least, is_in_reach) || std::min(depth, height) < 1 ||
        std::max(depth, height) > widest)
        return std::nullopt;
    for (std::int64_t number = 0, out = 0, in = 0; !words.eof();) {
        // The views of a fault add their cubes to its own.
        const auto room = static_cast<std::int64_t>(10 * most_cubes - footprint.cubes.size());
        if (!(words >> out >> in) || out < 0 || out > widest * depth * height - number || in < 1 || in > room)
            return std::nullopt;
        for (number += out; in > 0; --in, ++number) {
            footprint.cubes.push_back({least[0] + static_cast<int>(number / height / depth),
                                       least[1] + static_cast<int>(number % height),
                                       least[2] + static_cast<int>(number / height % depth)});
        }
    }
    sort_cubes(footprint.cubes);
    return footprint;
}

}  // namespace fitgate
