#include <algorithm>
#include <memory>
#include <mutex>

#include <fmt/format.h>

#include "gates/patch_faults.h"
#include "qa/armor/draft/slots.h"
#include "qa/armor/feature.h"
#include "qa/armor/gate/plate_crossing.h"
#include "qa/model/area_text.h"

namespace fitgate {
namespace {

constexpr std::string_view skin_through_wall = "armor.skin-through-wall";
constexpr std::string_view hinge_crossed = "armor.hinge";
constexpr std::string_view pieces_collide = "armor.collision";

constexpr std::array<CodeInfo, 3> armor_codes{{
    {skin_through_wall, "Skin that a piece covers is outside its wall, and can be seen."},
    {hinge_crossed, "Of two pieces that meet at a joint, one has gone too far through the other."},
    {pieces_collide, "Two pieces that share no joint cut each other, as an arm's may a breastplate. For information."},
}};

constexpr std::array<LimitInfo, 3> armor_limits{{
    patch_limits[0],
    patch_limits[1],
    {"hinge_mm", 10, 0, 1e4, "How far a piece may go through its neighbour, or its rim into the skin."},
}};

struct ArmorPlate {
    PartIndex part;
    armor::SlotId slot;
    Plate plate;
};

class ArmorInspector {
public:
    ArmorInspector(const Fitting& fitting, const Limits& limits)
        : fitting_(fitting), patch_limits_(armor_gate.info, fitting, limits) {
        for (PartIndex part = 0; part < fitting.part_count(); ++part) {
            hinge_mm_.push_back(limits.get(armor_gate.info, "hinge_mm", fitting.part(part).name));
            const std::optional<armor::SlotId> slot = armor::declared_slot(fitting.part(part));
            if (!slot) continue;
            for (Plate& plate : find_plates(fitting.surfaces[part])) plates_.push_back({part, *slot, std::move(plate)});
        }
    }

    std::size_t hinge_count() const {
        std::map<PartIndex, armor::SlotId> slots;
        for (const ArmorPlate& plate : plates_) slots[plate.part] = plate.slot;
        std::size_t ends = 0;
        for (const auto& a : slots)
            ends += std::ranges::count_if(slots, [&](const auto& b) { return are_hinged(a.second, b.second); });
        return ends / 2;
    }

    Reading measure(AnalysedFrame& frame, Marks marks) const {
        Reading reading;
        for (const Patch& patch : frame.patches().reported) {
            if (!fitting_.is_skin(patch.cover->inner) || !fitting_.policies[patch.cover->outer].is_plate) continue;
            // A strap is all rim, so a tuck is forgiven only while it is shallow.
            if (!patch.is_fault() && patch.depth_m * mm_per_m <= hinge_mm_[patch.cover->outer]) continue;
            const Severity severity = !patch.is_fault() ? Severity::fail : patch_limits_.severity_of(patch);
            reading.faults.push_back(fault_of_patch(frame, patch, skin_through_wall, severity, marks));
        }
        reading.metrics = patch_metrics(reading.faults);
        reading.metrics.push_back({"max_hinge_mm", 0});
        for (auto& [parts, fault] : crossings(frame, marks)) {
            if (fault.code == hinge_crossed) {
                const double depth_mm = fault.measures[0].value;
                reading.metrics.back().value = std::max(reading.metrics.back().value, depth_mm);
                if (depth_mm <= std::max(hinge_mm_[parts.first], hinge_mm_[parts.second])) continue;
            }
            reading.faults.push_back(std::move(fault));
        }
        return reading;
    }

private:
    using Crossings = std::map<std::pair<PartIndex, PartIndex>, Fault>;

    /// One fault for each two pieces that cut each other, however slightly.
    Crossings crossings(AnalysedFrame& frame, Marks marks) const {
        std::vector<BoxTree> trees(plates_.size());
        std::vector<Box> boxes(plates_.size());
        std::vector<PosedPlate> posed;
        for (std::size_t i = 0; i < plates_.size(); ++i) {
            const Plate& plate = plates_[i].plate;
            posed.push_back({plate, {frame.points(plates_[i].part), plate.triangles, &trees[i]}});
            trees[i] = plate.rest_tree;
            trees[i].refit(posed[i].shape.points_m, plate.triangles);
            boxes[i] = trees[i].bounds();
        }
        Crossings found;
        for (std::size_t a = 0; a < plates_.size(); ++a) {
            for (std::size_t b = a + 1; b < plates_.size(); ++b) {
                if (plates_[a].part != plates_[b].part && boxes[a].intersects(boxes[b]))
                    add_crossing(posed, a, b, marks, found);
            }
        }
        return found;
    }

    void add_crossing(std::span<const PosedPlate> posed, std::size_t a, std::size_t b, Marks marks,
                      Crossings& found) const {
        const PlateCut cut = cut_plates(posed[a], posed[b]);
        if (cut.triangles[0].empty()) return;
        const PartIndex first = plates_[a].part;
        const PartIndex second = plates_[b].part;
        const bool is_hinge = are_hinged(plates_[a].slot, plates_[b].slot);
        const std::uint32_t any_triangle = 0;
        const auto [entry, is_new] = found.try_emplace({first, second});
        Fault& fault = entry->second;
        if (is_new) {
            fault = {is_hinge ? hinge_crossed : pieces_collide,
                     is_hinge ? Severity::fail : Severity::info,
                     first,
                     second,
                     fitting_.main_bone(second, {&any_triangle, 1}),
                     cut.position_m,
                     {{is_hinge ? "depth_mm" : "length_mm", 0}},
                     {any_triangle}};
        }
        if (marks == Marks::with) {
            for (const std::uint32_t triangle : cut.triangles[0])
                fault.marks.push_back(posed[a].shape.corners(triangle));
        }
        if (!is_hinge) {
            fault.measures[0].value += cut.length_m * mm_per_m;
            return;
        }
        for (const Penetration& through : {penetration_of(posed[a], cut.triangles[0], posed[b], home_of(a, b)),
                                           penetration_of(posed[b], cut.triangles[1], posed[a], home_of(b, a))}) {
            if (through.depth_m * mm_per_m <= fault.measures[0].value) continue;
            fault.measures[0].value = through.depth_m * mm_per_m;
            fault.position_m = through.position_m;
        }
    }

    /// Few plates ever cross, so their order at rest is worked out only when they do.
    float home_of(std::size_t plate, std::size_t wall) const {
        const auto at_rest = [&](const ArmorPlate& of) {
            return PosedPlate{of.plate, {fitting_.surfaces[of.part].rest_m, of.plate.triangles, &of.plate.rest_tree}};
        };
        const std::lock_guard lock(homes_mutex_);
        const auto [entry, is_new] = homes_.try_emplace({plate, wall});
        if (is_new) entry->second = home_side(at_rest(plates_[plate]), at_rest(plates_[wall]));
        return entry->second;
    }

    const Fitting& fitting_;
    PatchLimits patch_limits_;
    std::vector<double> hinge_mm_;
    std::vector<ArmorPlate> plates_;
    mutable std::mutex homes_mutex_;
    mutable std::map<std::pair<std::size_t, std::size_t>, float> homes_;
};

PreparedGate prepare_armor(const GateInput& input) {
    const Fitting& fitting = input.fitting;
    const auto pieces = std::ranges::count(fitting.policies, true, &Policy::is_plate);
    if (pieces == 0) return {"no part is a piece of armour"};
    const auto inspector = std::make_shared<const ArmorInspector>(fitting, input.limits);
    const double covered_mm2 = covered_area_mm2(fitting, [&](const Cover& cover) {
        return fitting.is_skin(cover.inner) && is_examined(fitting, cover) && fitting.policies[cover.outer].is_plate;
    });
    if (covered_mm2 == 0 && inspector->hinge_count() == 0) return {"no piece has a neighbour or covers drawn skin"};
    return {{},
            {{"pieces", pieces}, {"hinges", inspector->hinge_count()}, {"covered_area_mm2", covered_mm2}},
            [inspector](AnalysedFrame& frame, Marks marks) { return inspector->measure(frame, marks); }};
}

void describe_armor(Finding& finding, const std::string& /*blamed_bone*/) {
    if (finding.code == pieces_collide) {
        finding.message = fmt::format("{} and {} cut each other along {:.0f} mm", finding.inner, finding.outer,
                                      finding.figures.at("length_mm"));
    } else if (finding.code == hinge_crossed) {
        finding.message = fmt::format("{} and {} go {:.1f} mm through each other", finding.inner, finding.outer,
                                      finding.figures.at("depth_mm"));
        finding.remedy = "End one of them further from the joint, or widen the outer one there.";
    } else {
        finding.message = fmt::format("Skin shows {:.1f} mm ({}) through {}", finding.figures.at("depth_mm"),
                                      area_text(finding.figures.at("area_mm2")), finding.outer);
        finding.remedy = fmt::format("Raise the bulk of {}, or end it further from the joint.", finding.outer);
    }
}

}  // namespace

const FrameGate armor_gate{
    {"armor", 1, "Checks rigid armour: skin through a wall, and pieces through each other at a joint.", armor_codes,
     armor_limits, true, "poke"},
    Poses::all,
    false,
    prepare_armor,
    describe_armor};

}  // namespace fitgate
