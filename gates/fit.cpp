#include <algorithm>

#include <fmt/format.h>

#include "gates/character_gates.h"
#include "gates/patch_faults.h"
#include "qa/analysis/joins/wearing.h"
#include "qa/model/area_text.h"

namespace fitgate {
namespace {

constexpr std::string_view cloth_behind = "fit.cloth-behind";
constexpr std::string_view cloth_missing = "fit.cloth-missing";
constexpr std::string_view too_loose = "fit.too-loose";
constexpr std::string_view off_limb = "fit.off-limb";
constexpr std::string_view inside_out = "fit.inside-out";

constexpr std::array<CodeInfo, 5> fit_codes{{
    {cloth_behind,
     "The garment is behind skin that it should stand off from, drawn or culled. Only a warning if it declares no "
     "fit."},
    {cloth_missing, "Skin that a garment declares it covers has no cloth along its normal."},
    {too_loose,
     "Even the tightest quarter of the garment is further from the skin than its declared stand-off allows."},
    {off_limb, "A sleeve or a trouser leg hangs beside the limb that it follows."},
    {inside_out, "Much of a part faces inwards and its material is one-sided, so an engine does not draw it."},
}};

constexpr std::array<LimitInfo, 4> fit_limits{{
    patch_limits[0],
    patch_limits[1],
    {"loose_ratio", 1.4, 1, 100, "A garment is too loose past its stand-off times this, plus the margin."},
    {"loose_margin_mm", 2, 0, 1e4, "That margin."},
}};

struct Gap {
    float gap_m;
    float area_m2;
    PartIndex skin;
    std::uint32_t triangle;
};

/// What the rays along the skin's normals measured for one garment, tightest first.
std::vector<Gap> sorted_gaps(const Fitting& fitting, PartIndex garment) {
    std::vector<Gap> gaps;
    for (const Cover& cover : fitting.covers) {
        if (cover.outer != garment || !fitting.is_skin(cover.inner)) continue;
        const Surface& surface = fitting.surfaces[cover.inner];
        for (const auto& [triangle, lowest_tile] : cover.sentinels) {
            const float area_m2 = area_of(surface.rest_wall().corners(triangle));
            for (std::uint32_t tile = surface.tile_starts[triangle]; tile < surface.tile_starts[triangle + 1]; ++tile) {
                if (cover.anchors[tile].covers())
                    gaps.push_back({cover.anchors[tile].spot.distance_m,
                                    area_m2 * to_polygon(surface.tiles[tile]).share(), cover.inner, triangle});
            }
        }
    }
    std::stable_sort(gaps.begin(), gaps.end(), [](const Gap& a, const Gap& b) { return a.gap_m < b.gap_m; });
    return gaps;
}

/// Skirts and brims flare on purpose, so a garment is judged where it is tightest.
std::size_t lower_quartile(std::span<const Gap> gaps) {
    float remaining_m2 = 0;
    for (const Gap& gap : gaps) remaining_m2 += gap.area_m2 / 4;
    std::size_t index = 0;
    while (index + 1 < gaps.size() && (remaining_m2 -= gaps[index].area_m2) > 0) ++index;
    return index;
}

void check_looseness(AnalysedFrame& frame, PartIndex garment, const Limits& limits, Marks marks, Reading& reading) {
    const Part& part = frame.fitting().part(garment);
    const std::vector<Gap> gaps = sorted_gaps(frame.fitting(), garment);
    if (gaps.empty()) return;
    const Gap& typical = gaps[lower_quartile(gaps)];
    reading.metrics.push_back({"max_gap_mm", typical.gap_m * mm_per_m});
    if (!part.declared.stand_off_m) return;
    const double stand_off_mm = *part.declared.stand_off_m * mm_per_m;
    if (typical.gap_m * mm_per_m <= stand_off_mm * limits.get(fit_gate.info, "loose_ratio", part.name) +
                                        limits.get(fit_gate.info, "loose_margin_mm", part.name))
        return;

    const Shape skin = frame.wall(typical.skin);
    std::vector<std::uint32_t> triangles;
    for (const Gap& gap : gaps) {
        if (gap.skin == typical.skin) triangles.push_back(gap.triangle);
    }
    Fault fault{too_loose,
                Severity::fail,
                typical.skin,
                garment,
                frame.fitting().main_bone(typical.skin, triangles),
                centre_of(skin.corners(typical.triangle)) + typical.gap_m * skin.normal(typical.triangle),
                {{"gap_mm", typical.gap_m * mm_per_m}, {"stand_off_mm", stand_off_mm}}};
    for (std::uint32_t triangle = 0; marks == Marks::with && triangle < frame.wall(garment).triangles.size();
         ++triangle)
        fault.marks.push_back(frame.wall(garment).corners(triangle));
    reading.faults.push_back(std::move(fault));
}

void check_claim(AnalysedFrame& frame, PartIndex skin, PartIndex garment, const Limits& limits, Reading& reading) {
    const Fitting& fitting = frame.fitting();
    const Surface& surface = fitting.surfaces[skin];
    std::vector<bool> has_cloth(surface.tiles.size(), false);
    for (const Cover& cover : fitting.covers) {
        for (std::size_t tile = 0; cover.inner == skin && tile < cover.anchors.size(); ++tile)
            has_cloth[tile] = has_cloth[tile] || cover.anchors[tile].covers();
    }
    std::vector<std::pair<std::uint32_t, Corners>> doubtful;
    std::vector<Ray> rays;
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        const Corners corners = surface.rest_wall().corners(triangle);
        for (std::uint32_t tile = surface.tile_starts[triangle]; tile < surface.tile_starts[triangle + 1]; ++tile) {
            if (has_cloth[tile]) continue;
            const Tile& places = surface.tiles[tile];
            doubtful.emplace_back(triangle, Corners{point_on(corners, places[0]), point_on(corners, places[1]),
                                                    point_on(corners, places[2])});
            rays.push_back(fan_ray({centre_of(doubtful.back().second), area_vector(corners).normalized()}, 0));
        }
    }
    const std::vector<bool> clear = frame.blockers().escapes(rays);
    Fault fault{cloth_missing, Severity::fail, skin, garment, no_bone, Vec3::Zero(), {{"area_mm2", 0}}};
    for (std::size_t i = 0; i < doubtful.size(); ++i) {
        if (!clear[i]) continue;
        fault.triangles.push_back(doubtful[i].first);
        fault.marks.push_back(doubtful[i].second);
        fault.measures[0].value += area_of(doubtful[i].second) * mm2_per_m2;
    }
    if (fault.marks.empty() ||
        fault.measures[0].value < limits.get(fit_gate.info, "area_mm2", fitting.part(garment).name))
        return;
    fault.bone = fitting.main_bone(skin, fault.triangles);
    fault.position_m = middle_of_marks(fault.marks);
    reading.faults.push_back(std::move(fault));
}

Fault fault_of_whole(AnalysedFrame& frame, std::string_view code, const Region& region) {
    Fault fault{code, Severity::fail, no_part, region.part, frame.fitting().main_bone(region.part, region.triangles)};
    double area_mm2 = 0;
    for (const std::uint32_t triangle : region.triangles)
        area_mm2 += area_of(fault.marks.emplace_back(frame.wall(region.part).corners(triangle))) * mm2_per_m2;
    fault.position_m = middle_of_marks(fault.marks);
    fault.measures = {{"area_mm2", area_mm2}};
    return fault;
}

void check_wearing(AnalysedFrame& frame, Reading& reading) {
    for (const StraySleeve& stray : find_stray_sleeves(frame.fitting())) {
        Fault& fault = reading.faults.emplace_back(fault_of_whole(frame, off_limb, stray.cloth));
        fault.measures.push_back({"distance_mm", stray.distance_m * mm_per_m});
        fault.blamed_bone = stray.lies_around;
    }
    for (const Region& unseen : find_unseen_sides(frame))
        reading.faults.push_back(fault_of_whole(frame, inside_out, unseen));
}

Reading measure_fit(AnalysedFrame& frame, Marks marks, const Limits& limits, const PatchLimits& by_garment) {
    const Fitting& fitting = frame.fitting();
    Reading reading;
    for (const std::vector<Patch>* patches : {&frame.patches().reported, &frame.culled_patches()}) {
        for (const Patch& patch : *patches) {
            if (!fitting.is_skin(patch.cover->inner) || by_garment.severity_of(patch) != Severity::fail) continue;
            reading.faults.push_back(fault_of_patch(
                frame, patch, cloth_behind,
                declares_fit(fitting.part(patch.cover->outer)) ? Severity::fail : Severity::warn, marks));
        }
    }
    reading.metrics = patch_metrics(reading.faults);
    check_wearing(frame, reading);
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (!fitting.is_skin(part)) {
            check_looseness(frame, part, limits, marks, reading);
        } else if (const PartIndex garment = fitting.claimant_of(part); garment != no_part) {
            check_claim(frame, part, garment, limits, reading);
        }
    }
    return reading;
}

PreparedGate prepare_fit(const GateInput& input) {
    const double covered_mm2 =
        covered_area_mm2(input.fitting, [&](const Cover& cover) { return input.fitting.is_skin(cover.inner); });
    if (!input.fitting.anything_is_worn() && std::ranges::none_of(input.fitting.policies, &Policy::stands_in))
        return {"no garment lies over the skin"};
    return {{},
            {{"covered_area_mm2", covered_mm2}},
            [limits = input.limits, by_garment = PatchLimits(fit_gate.info, input.fitting, input.limits)](
                AnalysedFrame& frame, Marks marks) { return measure_fit(frame, marks, limits, by_garment); }};
}

void describe_fit(Finding& finding, const std::string& blamed_bone) {
    const Figures& figures = finding.figures;
    if (finding.code == cloth_behind) {
        finding.message =
            fmt::format("{} is {:.1f} mm behind {}", finding.outer, figures.at("depth_mm"), finding.inner);
        finding.remedy = fmt::format("Size {} from the widest part of the skin under it.", finding.outer);
    } else if (finding.code == off_limb && !blamed_bone.empty()) {
        finding.message = fmt::format("{} is worn on one limb and follows another", finding.outer);
        finding.remedy = fmt::format("The weights of {} are on the wrong limb: move those on {} to {}.", finding.outer,
                                     finding.bone, blamed_bone);
    } else if (finding.code == off_limb) {
        finding.message = fmt::format("{} hangs {:.0f} mm beside its limb", finding.outer, figures.at("distance_mm"));
        finding.remedy = fmt::format(
            "Bind {} in the pose in which it was modelled: its bind matrices are another pose's.", finding.outer);
    } else if (finding.code == inside_out) {
        finding.message =
            fmt::format("{} of {} faces inwards and is not drawn", area_text(figures.at("area_mm2")), finding.outer);
        finding.remedy = "Flip its faces, or make its material double-sided.";
    } else if (finding.code == cloth_missing) {
        finding.message =
            fmt::format("{} leaves {} of {} bare", finding.outer, area_text(figures.at("area_mm2")), finding.inner);
        finding.remedy = fmt::format("Lengthen {}, or stop declaring that it covers {}.", finding.outer, finding.inner);
    } else {
        finding.message = fmt::format("{} stands {:.0f} mm off {} where its rung is {:.0f} mm", finding.outer,
                                      figures.at("gap_mm"), finding.inner, figures.at("stand_off_mm"));
        finding.remedy = fmt::format("Bring {} in to one rung beyond what is really under it.", finding.outer);
    }
}

}  // namespace

const FrameGate fit_gate{{"fit", 3, "Measures the gap from skin to cloth along the skin's normals, at rest.", fit_codes,
                          fit_limits, true, "poke"},
                         Poses::rest_only,
                         false,
                         prepare_fit,
                         describe_fit};

}  // namespace fitgate
