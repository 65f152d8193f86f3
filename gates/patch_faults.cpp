#include "gates/patch_faults.h"

#include <algorithm>

#include <fmt/format.h>

namespace fitgate {

PatchLimits::PatchLimits(const GateInfo& gate, const Fitting& fitting, const Limits& limits)
    : size_(fitting.tolerances.size) {
    for (const Part& part : fitting.character.parts) {
        depth_mm_.push_back(limits.get(gate, "depth_mm", part.name));
        area_mm2_.push_back(limits.get(gate, "area_mm2", part.name));
    }
}

Severity PatchLimits::severity_of(const Patch& patch) const {
    if (!patch.is_fault()) return Severity::info;
    const PartIndex garment = patch.cover->outer;
    // A speck is a pixel or two in a close-up.
    const double speck_mm2 = std::min(area_mm2_[garment], patch_limits[1].default_value * size_ * size_) / 5;
    if (patch.area_m2 * mm2_per_m2 < speck_mm2) return Severity::info;
    const bool is_minor = patch.shown == PatchClass::stump || patch.depth_m * mm_per_m < depth_mm_[garment] ||
                          patch.area_m2 * mm2_per_m2 < area_mm2_[garment];
    return is_minor ? Severity::warn : Severity::fail;
}

bool PatchLimits::fails_plainly(const Patch& patch) const {
    const float large_m2 = 0.002F * size_ * size_;
    const Patch halved{
        .cover = patch.cover, .area_m2 = patch.area_m2 / 2, .shown = patch.shown, .depth_m = patch.depth_m / 2};
    return patch.area_m2 >= large_m2 && severity_of(halved) == Severity::fail;
}

bool PatchLimits::is_allowed_by_user(const Patch& patch) const {
    return severity_of(patch) == Severity::warn && patch.depth_m * mm_per_m >= patch_limits[0].default_value * size_ &&
           patch.area_m2 * mm2_per_m2 >= patch_limits[1].default_value * size_ * size_;
}

Fault fault_of_patch(Frame& frame, const Patch& patch, std::string_view code, Severity severity, Marks marks) {
    Fault fault{code, severity, patch.cover->inner, patch.cover->outer, patch.bone, patch.deepest_m};
    fault.measures = {{"depth_mm", patch.depth_m * mm_per_m}, {"area_mm2", patch.area_m2 * mm2_per_m2}};
    fault.triangles = triangles_of(patch.cells);
    if (marks == Marks::with) fault.marks = patch_triangles(frame, patch);
    return fault;
}

std::vector<Measure> patch_metrics(std::span<const Fault> faults) {
    std::vector<Measure> metrics{{"max_depth_mm", 0}, {"max_area_mm2", 0}};
    for (const Fault& fault : faults) {
        if (fault.severity == Severity::info) continue;
        for (std::size_t i = 0; i < metrics.size(); ++i)
            metrics[i].value = std::max(metrics[i].value, fault.measures[i].value);
    }
    return metrics;
}

double covered_area_mm2(const Fitting& fitting, const std::function<bool(const Cover&)>& counts) {
    double area_m2 = 0;
    for (const Cover& cover : fitting.covers) area_m2 += counts(cover) ? cover.area_m2 : 0;
    return area_m2 * mm2_per_m2;
}

std::string weights_remedy(const Finding& finding, const std::string& blamed_bone) {
    return fmt::format("Copy the weights of {} onto {} there, those on {} above all.", finding.inner, finding.outer,
                       blamed_bone);
}

Vec3 middle_of_marks(std::span<const Corners> marks) {
    Vec3 mean = Vec3::Zero();
    for (const Corners& mark : marks) mean += centre_of(mark) / static_cast<float>(marks.size());
    return centre_of(*std::min_element(marks.begin(), marks.end(), [&](const Corners& a, const Corners& b) {
        return (centre_of(a) - mean).squaredNorm() < (centre_of(b) - mean).squaredNorm();
    }));
}

}  // namespace fitgate
