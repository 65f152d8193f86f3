#include "qa/analysis/rest/stack.h"

#include <algorithm>
#include <map>

namespace fitgate {
namespace {

/// The skin over which two parts lie in one stack.
struct Meeting {
    float apart_m2 = 0;
    float direct_m2 = 0;
    float touching_m2 = 0;  ///< The part of that with nothing between them.
};

/// Per pair of parts, row by row.
class Meetings {
public:
    explicit Meetings(std::size_t part_count) : part_count_(part_count), meetings_(part_count * part_count) {}

    /// From the skin outwards.
    void add(std::span<const std::pair<float, PartIndex>> stack, float area_m2) {
        const bool is_deep = stack.size() > most_paired_layers + 1;
        for (std::size_t outer = 1; outer < stack.size(); ++outer) {
            for (std::size_t inner = 0; inner < outer; ++inner) {
                const auto [low, high] = std::minmax(stack[inner].second, stack[outer].second);
                const bool is_direct = !is_deep || outer == inner + 1 || (inner == 0 && outer + 1 == stack.size());
                Meeting& meeting = meetings_[low * part_count_ + high];
                (is_direct ? meeting.direct_m2 : meeting.apart_m2) += area_m2;
                meeting.touching_m2 += outer == inner + 1 ? area_m2 : 0;
            }
        }
    }

    std::set<std::pair<PartIndex, PartIndex>> shielded(float figure_size) const {
        // In a crease, or at a hem, a line from the skin meets the layers in any order, or only some of them.
        constexpr float mostly = 10;
        const float stray_m2 = 0.005F * figure_size * figure_size;
        std::set<std::pair<PartIndex, PartIndex>> pairs;
        for (std::size_t i = 0; i < meetings_.size(); ++i) {
            if (meetings_[i].apart_m2 > mostly * meetings_[i].direct_m2 && meetings_[i].touching_m2 < stray_m2)
                pairs.emplace(i / part_count_, i % part_count_);
        }
        return pairs;
    }

private:
    std::size_t part_count_;
    std::vector<Meeting> meetings_;
};

}  // namespace

std::set<std::pair<PartIndex, PartIndex>> find_shielded_pairs(std::span<const Surface> surfaces,
                                                              std::span<const Cover* const> skin_covers) {
    std::map<PartIndex, std::vector<const Cover*>> by_skin;
    for (const Cover* cover : skin_covers) {
        if (cover->area_m2 > 0) by_skin[cover->inner].push_back(cover);
    }
    if (std::ranges::none_of(by_skin, [](const auto& entry) { return entry.second.size() > most_paired_layers; }))
        return {};
    Meetings meetings(surfaces.size());
    std::vector<std::pair<float, PartIndex>> stack;
    for (const auto& [skin, covers] : by_skin) {
        const Surface& surface = surfaces[skin];
        for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
            for (std::uint32_t tile = surface.tile_starts[triangle]; tile < surface.tile_starts[triangle + 1]; ++tile) {
                stack.assign(1, {-INFINITY, skin});
                for (const Cover* cover : covers) {
                    if (cover->anchors[tile].covers())
                        stack.emplace_back(cover->anchors[tile].spot.distance_m, cover->outer);
                }
                std::ranges::sort(stack);
                meetings.add(stack,
                             area_of(surface.rest_wall().corners(triangle)) * to_polygon(surface.tiles[tile]).share());
            }
        }
    }
    return meetings.shielded(surfaces[0].tolerances.size);
}

}  // namespace fitgate
