#include "qa/repair/mend/demands.h"

#include <map>

#include "qa/geometry/points.h"
#include "qa/repair/mend/reshape.h"

namespace fitgate::repair {
namespace {

// Stiffness for each square metre that a demand stands for. A pose's demands give way sooner, since a joint that is
// bent double folds any two layers through each other.
constexpr double firm_per_m2 = 2000;
constexpr double posed_per_m2 = 1000;

/// Deeper than this, a push would have to remake the garment.
constexpr float deepest_m = 0.06F;

/// Two layers in one pose.
class Layers {
public:
    Layers(const DemandFinder& finder, const Cover& cover, AnalysedFrame& frame, const Posture& posture,
           const Posture& rest)
        : finder_(finder),
          cover_(cover),
          posture_(posture),
          rest_(rest),
          inner_{frame.points(cover.inner), finder.outfit.fitting().surfaces[cover.inner].wall()},
          outer_{frame.points(cover.outer), finder.outfit.fitting().surfaces[cover.outer].wall()} {}

    /// Halfway between the two normals: along the inner one alone, a steep wall is far off.
    Vec3 outwards(const Spot& inner, const Spot& outer) const {
        return (inner_.normal(inner.triangle) + outer_.normal(outer.triangle)).normalized();
    }

    float gap_m(const Spot& inner, const Spot& outer) const {
        return outwards(inner, outer).dot(outer_.point(outer) - inner_.point(inner));
    }

    Demand demand(const Spot& inner, const Spot& outer, float wanted_gap_m, double stiffness) const {
        Demand made;
        const Vec3 direction = outwards(inner, outer);
        add_corners(cover_.outer, outer, direction, 0, made);
        if (finder_.cloth.holds(finder_.outfit.whole_part(cover_.inner)))
            add_corners(cover_.inner, inner, -direction, 3, made);
        made.wanted_mm = (wanted_gap_m - gap_m(inner, outer)) * mm_per_m + made.widening_mm(finder_.moves_mm);
        made.stiffness = stiffness;
        return made;
    }

private:
    void add_corners(PartIndex part, const Spot& spot, const Vec3& direction, int first, Demand& made) const {
        const Surface& surface = finder_.outfit.fitting().surfaces[part];
        const Mesh& mesh = finder_.outfit.fitting().part(part).mesh;
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = surface.vertices[surface.triangles[spot.triangle][corner]];
            Vec3 slope = shares_of(spot.place)[corner] * direction;
            if (&posture_ != &rest_) {
                slope = (skinning_slope(mesh, posture_, vertex) * skinning_slope(mesh, rest_, vertex).inverse())
                            .transpose() *
                        slope;
            }
            made.points[first + corner] =
                finder_.cloth.point_of[finder_.outfit.whole_part(part)][mesh.source_vertices[vertex]];
            if (slope.allFinite()) made.slopes[first + corner] = slope;
        }
    }

    const DemandFinder& finder_;
    const Cover& cover_;
    const Posture& posture_;
    const Posture& rest_;
    Shape inner_;
    Shape outer_;
};

/// A rim that is sunk in an armpit must come out by the nearest way. Along the ribs' normal it would travel down the
/// inside of the arm.
bool has_shorter_way_out(const Surface& inner, const Surface& outer, const Spot& sunk) {
    constexpr float clearly_shorter = 0.8F;
    constexpr float facet_m = 0.003F;
    const float shorter_m = clearly_shorter * -sunk.distance_m - facet_m;
    return shorter_m > 0 && inner.rest_wall().nearest(outer.rest_wall().point(sunk), shorter_m);
}

/// `wanted_gap(face, gap_m)` gives the gap to ask for at an anchor on a face of the whole inner mesh, or nothing.
template <class WantedGap>
void add_resting_demands(const DemandFinder& finder, const Cover& cover, WantedGap wanted_gap,
                         std::vector<Demand>& demands) {
    constexpr float out_of_reach_m = 0.03F;
    const Fitting& fitting = finder.outfit.fitting();
    if (cover.anchors.empty() || fitting.part(cover.inner).declared.allow_through) return;
    const Posture rest = rest_posture(fitting.character.skeleton);
    AnalysedFrame frame(fitting);
    const Layers layers(finder, cover, frame, rest, rest);
    const Surface& surface = fitting.surfaces[cover.inner];
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        for (std::uint32_t tile = surface.tile_starts[triangle]; tile < surface.tile_starts[triangle + 1]; ++tile) {
            const Anchor& anchor = cover.anchors[tile];
            if (!anchor.covers() || anchor.spot.distance_m > out_of_reach_m) continue;
            if (has_shorter_way_out(surface, fitting.surfaces[cover.outer], anchor.spot)) continue;
            const Spot inner{triangle, middle_of(surface.tiles[tile])};
            const std::optional<float> wanted_m =
                wanted_gap(finder.outfit.whole_face(cover.inner, triangle).second, layers.gap_m(inner, anchor.spot));
            const float area_m2 =
                area_of(surface.rest_wall().corners(triangle)) * to_polygon(surface.tiles[tile]).share();
            if (wanted_m) demands.push_back(layers.demand(inner, anchor.spot, *wanted_m, firm_per_m2 * area_m2));
        }
    }
}

/// The cell that is furthest out of one wall triangle, and the area of them all.
struct WorstCell {
    Spot inner;
    Spot outer;
    float gap_m = 0;
    float area_m2 = 0;
};

std::map<std::uint32_t, WorstCell> worst_cells(const Patch& patch, const Layers& layers) {
    std::map<std::uint32_t, WorstCell> worst;
    for (const Cell& cell : patch.cells) {
        const Spot inner{cell.triangle, cell.outline.middle()};
        const float gap_m = layers.gap_m(inner, cell.wall);
        WorstCell& known = worst[cell.wall.triangle];
        if (!known.inner || gap_m < known.gap_m) known = {inner, cell.wall, gap_m, known.area_m2};
        known.area_m2 += cell.area_m2;
    }
    return worst;
}

/// A garment far out of another was mostly made so, as trousers are that billow over a boot. And where two barely
/// overlap, a push can make them seem to have changed places, which must not be made true.
bool is_worth_pushing(const Cloth& cloth, PartIndex inner, PartIndex outer, const Patch& patch) {
    constexpr float deepest_cloth_m = 0.02F;
    return !cloth.holds(inner) || (patch.depth_m < deepest_cloth_m && !cloth.layering.contains({outer, inner}));
}

struct RankedDemand {
    float bulk = -1;
    Demand demand;
};
/// By inner part, outer part and wall triangle.
using WorstDemands = std::map<std::tuple<PartIndex, PartIndex, std::uint32_t>, RankedDemand>;

}  // namespace

std::vector<Demand> DemandFinder::at_rest(const std::vector<bool>& is_misfit,
                                          std::span<const GarmentMask> masks) const {
    const Fitting& fitting = outfit.fitting();
    std::vector<Demand> demands;
    for (const Cover& cover : fitting.covers) {
        const PartIndex inner = outfit.whole_part(cover.inner);
        const PartIndex outer = outfit.whole_part(cover.outer);
        if (!fitting.is_skin(cover.inner) || !cloth.holds(outer)) continue;
        const auto own = std::ranges::find_if(
            masks, [&](const GarmentMask& mask) { return std::ranges::count(mask.parts, outer) > 0; });
        const bool must_clear = is_misfit[outer] && fitting.is_drawn(cover.inner);
        const auto wanted_gap = [&](std::uint32_t face, float gap_m) {
            const bool is_hidden = own != masks.end() && !own->hidden[inner].empty() && own->hidden[inner][face];
            return is_hidden ? std::nullopt : std::optional(must_clear ? clearance_m : std::min(gap_m, clearance_m));
        };
        add_resting_demands(*this, cover, wanted_gap, demands);
    }
    for (PartIndex inner = 0; inner < fitting.part_count(); ++inner) {
        for (PartIndex outer = 0; outer < fitting.part_count(); ++outer) {
            const auto layers = cloth.layering.find({outfit.whole_part(inner), outfit.whole_part(outer)});
            if (layers == cloth.layering.end()) continue;
            const auto wanted_gap = [&](std::uint32_t face, float gap_m) {
                constexpr float deepest_sunk_m = 0.03F;
                const float made_m = layers->second[face];
                return made_m > 0 && gap_m > -deepest_sunk_m ? std::optional(std::min(made_m / 2, clearance_m))
                                                             : std::nullopt;
            };
            add_resting_demands(*this, find_cover(fitting.surfaces, inner, outer), wanted_gap, demands);
        }
    }
    return demands;
}

// What is only glimpsed in this pose, or is in a fold well inside the garment's edges, is a fault in the next.
bool should_be_cleared(const Patch& patch) {
    const auto is_inland = [&](const Cell& cell) {
        const Anchor& anchor = patch.cover->anchors[cell.tile];
        return anchor.covers() && !anchor.is_by_edge && anchor.spot.distance_m > 0;
    };
    const bool is_at_a_turn = patch.shown == PatchClass::tuck || patch.shown == PatchClass::opening;
    return patch.is_fault() || patch.shown == PatchClass::unseen ||
           (is_at_a_turn && std::ranges::any_of(patch.cells, is_inland));
}

Exposure measure_exposure(const Trimmed& outfit, std::size_t whole_parts, const PoseSet& poses,
                          const PartPairs& left_alone) {
    Exposure sum{0, std::vector<double>(whole_parts, 0)};
    std::vector<Exposure> batches(poses.batch_count(), sum);
    poses.play(outfit.fitting(), [&](std::size_t batch, std::size_t, AnalysedFrame& frame, const Posture&) {
        for (const Patch& patch : frame.patches().reported) {
            const std::pair parts(outfit.whole_part(patch.cover->inner), outfit.whole_part(patch.cover->outer));
            if (!left_alone.contains(parts)) batches[batch].add(patch, parts.first, parts.second);
        }
    });
    for (const Exposure& batch : batches) sum.add(batch);
    return sum;
}

std::vector<Demand> DemandFinder::from_patches(const PoseSet& poses, const std::function<bool(const Patch&)>& is_wanted,
                                               Exposure& exposure) const {
    const Fitting& fitting = outfit.fitting();
    // So that the last specks are cleared too.
    constexpr float least_area_m2 = 1e-4F;
    const Posture rest = rest_posture(fitting.character.skeleton);
    exposure = {0, std::vector<double>(cloth.point_of.size(), 0)};
    std::vector<std::pair<Exposure, WorstDemands>> batches(poses.batch_count(), {exposure, {}});
    poses.play(fitting, [&](std::size_t batch, std::size_t, AnalysedFrame& frame, const Posture& posture) {
        std::vector<Patch> patches;
        for (const std::vector<Patch>* found : {&frame.patches().reported, &frame.patches().set_aside})
            std::ranges::copy_if(*found, std::back_inserter(patches), is_wanted);
        for (const Patch& patch : patches) {
            const Cover& cover = *patch.cover;
            const PartIndex inner = outfit.whole_part(cover.inner);
            const PartIndex outer = outfit.whole_part(cover.outer);
            if (!cloth.holds(outer)) continue;
            batches[batch].first.add(patch, inner, outer);
            if (is_gentle && !is_worth_pushing(cloth, inner, outer, patch)) continue;
            const Layers layers(*this, cover, frame, posture, rest);
            for (const auto& [triangle, cell] : worst_cells(patch, layers)) {
                RankedDemand& known = batches[batch].second[{cover.inner, cover.outer, triangle}];
                const float bulk = (clearance_m - cell.gap_m) * cell.area_m2;
                if (bulk <= known.bulk || cell.outer.distance_m > deepest_m) continue;
                known = {bulk, layers.demand(cell.inner, cell.outer, clearance_m,
                                             posed_per_m2 * std::max(cell.area_m2, least_area_m2))};
            }
        }
    });
    WorstDemands worst;
    for (const auto& [seen, found] : batches) {
        exposure.add(seen);
        for (const auto& [key, ranked] : found) {
            if (ranked.bulk > worst[key].bulk) worst[key] = ranked;
        }
    }
    std::vector<Demand> demands;
    for (const auto& [key, ranked] : worst) {
        if (ranked.demand.stiffness > 0) demands.push_back(ranked.demand);
    }
    return demands;
}

}  // namespace fitgate::repair
