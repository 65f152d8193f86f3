#include <algorithm>

#include <fmt/format.h>

#include "gates/character_gates.h"
#include "gates/patch_faults.h"
#include "qa/analysis/patches/weight_mismatch.h"
#include "qa/model/area_text.h"

namespace fitgate {
namespace {

constexpr std::string_view skin_through_cloth = "poke.skin-through-cloth";
constexpr std::string_view cloth_through_cloth = "poke.cloth-through-cloth";
constexpr std::string_view tuck = "poke.tuck";
constexpr std::string_view contact = "poke.contact";
constexpr std::string_view covers_nothing = "poke.covers-nothing";

constexpr std::array<CodeInfo, 5> poke_codes{{
    {skin_through_cloth, "Skin that a garment should cover is outside its wall, and can be seen."},
    {cloth_through_cloth, "An inner garment is outside the wall of the one over it, and can be seen."},
    {tuck, "Such a patch reaches an opening, and the hem seems to retreat by at most 30 mm. For information."},
    {contact, "Skin that the garment does not cover presses into it from outside. For information."},
    {covers_nothing, "A garment lies over nothing, so nothing was checked against it. A warning."},
}};

constexpr std::array<std::pair<PatchClass, std::string_view>, 7> set_aside_metrics{{
    {PatchClass::tuck, "set_aside_tuck_mm2"},
    {PatchClass::opening, "set_aside_opening_mm2"},
    {PatchClass::overlap, "set_aside_overlap_mm2"},
    {PatchClass::stud, "set_aside_stud_mm2"},
    {PatchClass::hair, "set_aside_hair_mm2"},
    {PatchClass::adrift, "set_aside_adrift_mm2"},
    {PatchClass::unseen, "set_aside_unseen_mm2"},
}};

Fault fault_of_contact(AnalysedFrame& frame, const Contact& pressing, Marks marks) {
    const PartIndex inner = pressing.skin;
    Fault fault{contact,
                Severity::info,
                inner,
                pressing.garment,
                frame.fitting().main_bone(inner, pressing.triangles),
                pressing.position_m};
    fault.measures = {{"depth_mm", pressing.depth_m * mm_per_m}, {"area_mm2", pressing.area_m2 * mm2_per_m2}};
    fault.triangles = pressing.triangles;
    if (marks == Marks::with) {
        for (const std::uint32_t triangle : pressing.triangles)
            fault.marks.push_back(frame.wall(inner).corners(triangle));
    }
    return fault;
}

Reading measure_poke(AnalysedFrame& frame, Marks marks, const PatchLimits& limits) {
    const Fitting& fitting = frame.fitting();
    Reading reading;
    for (const Patch& patch : frame.patches().reported) {
        const std::string_view code = !patch.is_fault()                     ? tuck
                                      : fitting.is_skin(patch.cover->inner) ? skin_through_cloth
                                                                            : cloth_through_cloth;
        Fault& fault =
            reading.faults.emplace_back(fault_of_patch(frame, patch, code, limits.severity_of(patch), marks));
        if (fault.severity == Severity::fail && !frame.is_at_rest())
            fault.blamed_bone = find_weight_mismatch(fitting, patch).bone;
    }
    for (const Contact& pressing : frame.patches().contacts)
        reading.faults.push_back(fault_of_contact(frame, pressing, marks));
    for (PartIndex part = 0; part < fitting.part_count() && frame.is_at_rest(); ++part) {
        if (!fitting.policies[part].must_cover || fitting.is_worn(part)) continue;
        const Box bounds = frame.wall(part).tree->bounds();
        reading.faults.push_back({covers_nothing,
                                  Severity::warn,
                                  no_part,
                                  part,
                                  no_bone,
                                  bounds.isEmpty() ? Vec3::Zero() : Vec3(bounds.center()),
                                  {{"depth_mm", 0}, {"area_mm2", 0}}});
    }
    reading.metrics = patch_metrics(reading.faults);
    for (const auto& [reason, name] : set_aside_metrics) {
        const float area_m2 = frame.patches().area_m2[static_cast<std::size_t>(reason)];
        if (area_m2 > 0) reading.metrics.push_back({name, area_m2 * mm2_per_m2});
    }
    return reading;
}

PreparedGate prepare_poke(const GateInput& input) {
    const Fitting& fitting = input.fitting;
    const Limits& limits = input.limits;
    const auto is_checked = [&](const Cover& cover) { return is_examined(fitting, cover) && !cover.anchors.empty(); };
    if (std::none_of(fitting.covers.begin(), fitting.covers.end(), is_checked))
        return {"everything under the garments is removed, culled or allowed through"};
    return {{},
            {{"covered_area_mm2", covered_area_mm2(fitting, is_checked)}},
            [by_garment = PatchLimits(poke_gate.info, fitting, limits)](AnalysedFrame& frame, Marks marks) {
                return measure_poke(frame, marks, by_garment);
            }};
}

void describe_poke(Finding& finding, const std::string& blamed_bone) {
    const double depth_mm = finding.figures.at("depth_mm");
    const double area_mm2 = finding.figures.at("area_mm2");
    if (finding.code == covers_nothing) {
        finding.message = fmt::format("{} covers nothing", finding.outer);
        finding.remedy = "If it is worn, check its place and units. Drop spares with --exclude.";
    } else if (finding.code == contact) {
        finding.message =
            fmt::format("{} presses {:.1f} mm into {} from outside", finding.inner, depth_mm, finding.outer);
    } else if (finding.code == tuck) {
        finding.message = fmt::format("The edge of {} tucks {:.1f} mm into {}", finding.outer, depth_mm, finding.inner);
    } else {
        const bool is_skin = finding.code == skin_through_cloth;
        finding.message = fmt::format("{} shows {:.1f} mm ({}) through {}", is_skin ? "Skin" : finding.inner, depth_mm,
                                      area_text(area_mm2), finding.outer);
        finding.remedy = blamed_bone.empty() ? fmt::format("Move {} out by {:.0f} mm there, or {} under it.",
                                                           finding.outer, std::ceil(depth_mm + 1),
                                                           is_skin ? "hide the skin" : "pull in " + finding.inner)
                                             : weights_remedy(finding, blamed_bone);
    }
}

}  // namespace

const FrameGate poke_gate{
    {"poke", 6, "Finds, by rays, each visible patch of skin or inner cloth that is outside the garment over it.",
     poke_codes, patch_limits, true},
    Poses::all,
    false,
    prepare_poke,
    describe_poke};

}  // namespace fitgate
