
#include <algorithm>
#include <map>
#include <memory>

#include <fmt/format.h>

#include "gates/character_gates.h"
#include "gates/patch_faults.h"
#include "qa/analysis/joins/attachment.h"
#include "qa/analysis/joins/gaps.h"
#include "qa/analysis/posed/cameras.h"
#include "qa/model/area_text.h"

namespace fitgate {
namespace {

constexpr std::string_view open_rim = "seam.open-rim";
constexpr std::string_view see_through = "seam.see-through";
constexpr std::string_view island = "seam.island";
constexpr std::string_view swallowed_limb = "seam.swallowed-limb";
constexpr std::string_view gap = "seam.gap";

constexpr std::array<CodeInfo, 5> join_codes{{
    {open_rim, "The skin ends in a rim, beyond which one sees into the figure or through it."},
    {see_through, "Garments that have no skin under them part, so that one sees into the trunk or through it."},
    {island, "A visible piece touches nothing that is tied to the body. Only a warning if its part declares no fit."},
    {swallowed_limb,
     "A hand, foot or head is lost inside a garment that is open beyond it. Only a warning if that declares no fit."},
    {gap, "Two edges that meet at rest part visibly in motion."},
}};

constexpr std::array<LimitInfo, 3> join_limits{{
    {"area_mm2", 50, 0, 1e8, "An opening of at least this size fails."},
    {"gap_mm", 2, 0.01, 1e4, "A join that opens at least this far fails."},
    {"touch_mm", 25, 0, 1e4, "Pieces touch within this, plus their declared stand-off."},
}};

struct SeamSettings {
    GapSearch gaps;
    std::vector<Stitch> stitches;
    double area_mm2;
    float gap_m;
    float touch_m;
};

double area_mm2_of(std::span<const Corners> marks) {
    double area_m2 = 0;
    for (const Corners& mark : marks) area_m2 += area_of(mark);
    return area_m2 * mm2_per_m2;
}

Fault fault_of_region(Frame& frame, std::string_view code, const Region& region, const Part& judged_by) {
    Fault fault{code, declares_fit(judged_by) ? Severity::fail : Severity::warn, region.part, no_part,
                frame.fitting().main_bone(region.part, region.triangles)};
    for (const std::uint32_t triangle : region.triangles)
        fault.marks.push_back(frame.wall(region.part).corners(triangle));
    fault.position_m = middle_of_marks(fault.marks);
    fault.measures = {{"area_mm2", area_mm2_of(fault.marks)}};
    return fault;
}

void check_attachment(Frame& frame, const SeamSettings& settings, Reading& reading) {
    const Fitting& fitting = frame.fitting();
    for (const Region& loose : find_loose_islands(frame, settings.touch_m))
        reading.faults.push_back(fault_of_region(frame, island, loose, fitting.part(loose.part)));
    for (const SwallowedLimb& limb : find_swallowed_limbs(fitting)) {
        Fault& fault =
            reading.faults.emplace_back(fault_of_region(frame, swallowed_limb, limb.skin, fitting.part(limb.garment)));
        fault.outer = limb.garment;
        fault.bone = limb.bone;
    }
}

void check_gaps(Frame& frame, const SeamSettings& settings, Reading& reading) {
    for (SeenGap& seen : settings.gaps.find(frame)) {
        const double area_mm2 = seen.area_m2 * mm2_per_m2;
        if (area_mm2 < settings.area_mm2) continue;
        reading.metrics.push_back({"max_opening_mm2", area_mm2});
        reading.faults.push_back({seen.is_at_rim ? open_rim : see_through,
                                  Severity::fail,
                                  seen.part,
                                  no_part,
                                  frame.fitting().main_bone(seen.part, seen.triangles),
                                  middle_of_marks(seen.marks),
                                  {{"area_mm2", area_mm2}},
                                  std::move(seen.triangles),
                                  no_bone,
                                  std::move(seen.marks)});
    }
}

void check_stitches(Frame& frame, const SeamSettings& settings, Reading& reading) {
    std::map<std::tuple<PartIndex, PartIndex, BoneIndex>, Fault> by_join;
    for (const Stitch& stitch : settings.stitches) {
        const Vec3& first = frame.points(stitch.first.part)[stitch.first.point];
        const Vec3& second = frame.points(stitch.second.part)[stitch.second.point];
        if ((second - first).norm() < settings.gap_m) continue;
        const Corners face = corners_of(frame.points(stitch.first.part),
                                        frame.fitting().surfaces[stitch.first.part].triangles[stitch.triangle]);

        const Ray between{(first + second) / 2, area_vector(face).normalized()};
        if (!cameras_see(frame, {&between, 1})[0]) continue;
        const BoneIndex bone = frame.fitting().main_bone(stitch.first.part, {&stitch.triangle, 1});
        Fault& fault = by_join
                           .try_emplace({stitch.first.part, stitch.second.part, bone}, Fault{gap,
                                                                                             Severity::fail,
                                                                                             stitch.first.part,
                                                                                             stitch.second.part,
                                                                                             bone,
                                                                                             between.origin_m,
                                                                                             {{"gap_mm", 0}}})
                           .first->second;
        fault.triangles.push_back(stitch.triangle);
        fault.marks.push_back(face);
        if ((second - first).norm() * mm_per_m <= fault.measures[0].value) continue;
        fault.measures[0].value = (second - first).norm() * mm_per_m;
        fault.position_m = between.origin_m;
    }
    for (auto& [join, fault] : by_join) {
        reading.metrics.push_back({"max_gap_mm", fault.measures[0].value});
        reading.faults.push_back(std::move(fault));
    }
}

PreparedGate prepare_seam(const GateInput& input) {
    const auto limit = [&](std::string_view name) { return input.limits.get(seam_gate.info, name); };
    const Rims rims = find_skin_rims(input.fitting);
    const auto settings =
        std::make_shared<SeamSettings>(SeamSettings{{input.fitting, rims.edges},
                                                    find_stitches(input.fitting),
                                                    limit("area_mm2"),
                                                    static_cast<float>(limit("gap_mm")) / mm_per_m,
                                                    static_cast<float>(limit("touch_mm")) / mm_per_m});
    const auto measure = [settings](Frame& frame, Marks) {
        Reading reading{{}, {{"max_opening_mm2", 0}, {"max_gap_mm", 0}}};
        check_gaps(frame, *settings, reading);
        if (frame.is_at_rest()) {
            check_attachment(frame, *settings, reading);
        } else {
            check_stitches(frame, *settings, reading);
        }
        return reading;
    };
    return {{},
            {{"rims", rims.count}, {"stitches", settings->stitches.size()}},
            measure,
            settings->gaps.is_empty() && settings->stitches.empty()
                ? "the skin has no rims, and no parts meet edge to edge"
                : ""};
}

void describe_seam(Finding& finding, const std::string& /*blamed_bone*/) {
    if (finding.code == open_rim) {
        finding.message = fmt::format("One can see into {} through an opening of {}", finding.inner,
                                      area_text(finding.figures.at("area_mm2")));
        finding.remedy = "Cap the rim, or carry the skin further under the garment.";
    } else if (finding.code == see_through) {
        finding.message = fmt::format("One can see into the trunk beside {}, through an opening of {}", finding.inner,
                                      area_text(finding.figures.at("area_mm2")));
        finding.remedy = "Let the garments overlap further, or put skin under them.";
    } else if (finding.code == island) {
        finding.message = fmt::format("A piece of {} is attached to nothing", finding.inner);
        finding.remedy = "Move it until it touches, or delete it.";
    } else if (finding.code == swallowed_limb) {
        finding.message = fmt::format("{} swallows {}", finding.outer, finding.inner);
        finding.remedy = fmt::format("Shorten {}.", finding.outer);
    } else {
        finding.message = fmt::format("The join of {} and {} opens {:.1f} mm", finding.inner, finding.outer,
                                      finding.figures.at("gap_mm"));
        finding.remedy = "Give both sides of the join the same weights.";
    }
}

}  // namespace

const FrameGate seam_gate{
    {"seam", 4, "Checks the joins between parts: open rims, loose islands, swallowed limbs and gaps.", join_codes,
     join_limits, true},
    Poses::all,
    false,
    prepare_seam,
    describe_seam};

}  // namespace fitgate
