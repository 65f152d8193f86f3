#include "qa/judge/losses.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "qa/judge/fault_views.h"
#include "qa/judge/phrases.h"
#include "qa/model/area_text.h"

namespace fitgate {
namespace {

constexpr std::string_view cover_lost = "baseline.cover-lost";
constexpr std::string_view outline_lost = "baseline.outline-lost";

constexpr std::array<CodeInfo, 2> baseline_codes{{
    {cover_lost, "A garment no longer lies over skin that it covered when it was accepted."},
    {outline_lost, "A garment's silhouette has lost a piece since it was accepted."},
}};

using AreaByBone = std::map<std::string, double>;

RegionExtent region_in(const Extents& extents, const std::string& garment, const std::string& bone) {
    const auto extent = extents.find(garment);
    if (extent == extents.end()) return {};
    const auto region = extent->second.regions.find(bone);
    return region == extent->second.regions.end() ? RegionExtent() : region->second;
}

double total_mm2(const Extents& extents, const std::string& garment, double RegionExtent::*area) {
    double sum_mm2 = 0;
    if (!extents.contains(garment)) return sum_mm2;
    for (const auto& [bone, region] : extents.at(garment).regions) sum_mm2 += region.*area;
    return sum_mm2;
}

double sum_of(const AreaByBone& areas) {
    double sum_mm2 = 0;
    for (const auto& [bone, area_mm2] : areas) sum_mm2 += area_mm2;
    return sum_mm2;
}

class LossFinder {
public:
    LossFinder(const WornGarments& worn, const Extents& accepted, double tolerance)
        : worn_(worn),
          accepted_(accepted),
          tolerance_(tolerance),
          floor_mm2_(1000 * worn.figure_size * worn.figure_size) {}

    /// Skin that was deleted from under the garment is no loss: that is the usual remedy for a poke.
    AreaByBone cover(const std::string& garment) const {
        AreaByBone lost;
        for (const auto& [bone, before] : accepted_.at(garment).regions) {
            const auto skin = worn_.skin_mm2.find(bone);
            const double deleted_mm2 =
                std::max(before.skin_mm2 - (skin == worn_.skin_mm2.end() ? 0 : skin->second), 0.0);
            const double lost_mm2 = lost_at(garment, bone, &RegionExtent::cover_mm2) - deleted_mm2;
            if (lost_mm2 > std::max(floor_mm2_, tolerance_ * before.cover_mm2)) lost[bone] = lost_mm2;
        }
        // Cloth that is let out lifts off the skin at its edges.
        const bool is_let_out = total_mm2(worn_.extents, garment, &RegionExtent::outline_mm2) >
                                1.01 * total_mm2(accepted_, garment, &RegionExtent::outline_mm2);
        return is_let_out && sum_of(lost) < tolerance_ * total_mm2(accepted_, garment, &RegionExtent::cover_mm2)
                   ? AreaByBone()
                   : lost;
    }

    /// A tighter fit trims every side, hence twice the tolerance. What only passes to another bone is not lost.
    AreaByBone outline(const std::string& garment) const {
        AreaByBone lost;
        double summed_mm2 = 0;
        double net_mm2 = 0;
        std::set<std::string> bones;
        for (const Extents* extents : {&accepted_, &worn_.extents}) {
            for (const auto& [name, extent] : *extents) {
                for (const auto& [bone, region] : extent.regions) bones.insert(bone);
            }
        }
        for (const std::string& bone : bones) {
            const double lost_mm2 = lost_at(garment, bone, &RegionExtent::outline_mm2);
            const double before_mm2 = region_in(accepted_, garment, bone).outline_mm2;
            const double own_gain_mm2 = region_in(worn_.extents, garment, bone).outline_mm2 - before_mm2;
            net_mm2 += own_gain_mm2 > 0 ? -own_gain_mm2 : std::max(lost_mm2, 0.0);
            if (lost_mm2 > std::max(floor_mm2_, 2 * tolerance_ * before_mm2)) summed_mm2 += lost[bone] = lost_mm2;
        }
        return net_mm2 > summed_mm2 / 2 ? lost : AreaByBone();
    }

private:
    /// What other garments have gained there makes up for it, so that one may be renamed or split.
    double lost_at(const std::string& garment, const std::string& bone, double RegionExtent::*area) const {
        const auto change = [&](const std::string& name) {
            return region_in(worn_.extents, name, bone).*area - region_in(accepted_, name, bone).*area;
        };
        double lost_mm2 = -change(garment);
        for (const auto& [other, extent] : worn_.extents)
            lost_mm2 -= other == garment ? 0 : std::max(change(other), 0.0);
        return lost_mm2;
    }

    const WornGarments& worn_;
    const Extents& accepted_;
    double tolerance_;
    double floor_mm2_;
};

Finding loss_finding(std::string_view code, const std::string& garment, const AreaByBone& lost, double whole_mm2,
                     const WornGarments& worn) {
    std::vector<std::string> bones;
    double area_mm2 = 0;
    for (const auto& [bone, lost_mm2] : lost) {
        bones.push_back(bone);
        area_mm2 += lost_mm2;
    }
    std::ranges::stable_sort(bones, std::greater<>(), [&](const std::string& bone) { return lost.at(bone); });
    Finding finding{
        .code = std::string(code),
        .remedy = fmt::format("Restore what is missing from {}. If it is meant to go, accept this run.", garment),
        .outer = garment,
        .bone = bones[0],
        .figures = {{"area_mm2", area_mm2}, {"lost_percent", 100 * area_mm2 / std::max(whole_mm2, area_mm2)}}};
    std::erase(bones, "");
    finding.message =
        fmt::format("{} has lost {} of {}{}{}.", garment, area_text(area_mm2),
                    code == cover_lost ? "cover" : "silhouette", bones.empty() ? "" : " at ", few_of(bones, 3));
    if (const auto place = worn.bone_places_m.find(finding.bone); place != worn.bone_places_m.end())
        finding.position_m = Vec3(place->second.data());
    return finding;
}

/// By garment: the faults at rest that have gone along with all of it at their bone.
std::map<std::string, AreaByBone> vanished_faults(const WornGarments& worn, std::span<const JudgedCase> cases) {
    std::map<std::string, AreaByBone> lost;
    for (const JudgedCase& judged : cases) {
        for (const KnownFault* row : judged.fixed) {
            const Finding& was = row->finding;
            const auto extent = worn.extents.find(worn.garment_of(was.outer));
            const auto area = was.figures.find("area_mm2");
            if (judged.result.clip != rest_clip_name || !is_view_code(was.code) || area == was.figures.end() ||
                extent == worn.extents.end() || extent->second.regions.empty() || !worn.skin_mm2.contains(was.bone) ||
                extent->second.regions.contains(was.bone))
                continue;
            double& lost_mm2 = lost[extent->first][was.bone];
            lost_mm2 = std::max(lost_mm2, area->second);
        }
    }
    return lost;
}

}  // namespace

const GateInfo baseline_check{
    "baseline",
    1,
    "Holds each garment of a suite to the cover and silhouette that were accepted, whichever gates run.",
    baseline_codes,
    {}};

bool is_loss(const Finding& finding) {
    return gate_of(finding) == baseline_check.name;
}

bool is_major_loss(const Finding& finding) {
    return is_loss(finding) && finding.figures.at("lost_percent") >= 10;
}

void add_losses(const WornGarments& worn, const Baseline& baseline, double tolerance, std::span<JudgedCase> cases) {
    auto host = std::ranges::find_if(cases, [](const JudgedCase& one) { return was_examined(one.result.status); });
    if (host == cases.end()) host = cases.begin();
    if (host == cases.end() || host->result.subject != worn.subject || host->result.status == Status::error) return;
    const Extents* accepted = baseline.current_extents(worn.subject);
    const auto add = [&](std::string_view code, const std::string& garment, const AreaByBone& lost) {
        if (lost.empty()) return false;
        const auto area = code == cover_lost ? &RegionExtent::cover_mm2 : &RegionExtent::outline_mm2;
        host->result.findings.push_back(
            loss_finding(code, garment, lost, accepted == nullptr ? 0 : total_mm2(*accepted, garment, area), worn));
        host->comparisons.push_back({Standing::fresh});
        host->result.status = Status::fail;
        host->result.reason.clear();
        return true;
    };
    if (accepted != nullptr) {
        const LossFinder lost(worn, *accepted, tolerance);
        for (const auto& [garment, extent] : *accepted) {
            if (!add(cover_lost, garment, lost.cover(garment))) add(outline_lost, garment, lost.outline(garment));
        }
        return;
    }
    for (const auto& [garment, lost] : vanished_faults(worn, cases)) add(cover_lost, garment, lost);
}

}  // namespace fitgate
