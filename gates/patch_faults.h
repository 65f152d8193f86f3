#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

// What the gates that judge patches have in common.

inline constexpr std::array<LimitInfo, 2> patch_limits{{
    {"depth_mm", 1, 0, 1e4, "A patch fails if it is at least this deep, and large enough."},
    {"area_mm2", 50, 0, 1e8, "A patch fails if it is at least this large, and deep enough."},
}};

/// A gate's `patch_limits`, for each garment of one character.
class PatchLimits {
public:
    PatchLimits(const GateInfo& gate, const Fitting& fitting, const Limits& limits);

    /// `info` for a tuck or a speck, `fail` past both limits, else `warn`.
    Severity severity_of(const Patch& patch) const;

    /// Whether it is large, and would fail at half its area and depth.
    bool fails_plainly(const Patch& patch) const;

    /// Whether only limits above the defaults keep it from failing.
    bool is_allowed_by_user(const Patch& patch) const;

private:
    float size_;
    std::vector<double> depth_mm_;
    std::vector<double> area_mm2_;
};

Fault fault_of_patch(Frame& frame, const Patch& patch, std::string_view code, Severity severity, Marks marks);

/// `max_depth_mm` and `max_area_mm2` over the faults that warn or fail.
std::vector<Measure> patch_metrics(std::span<const Fault> faults);

/// Of the covers that `counts` accepts.
double covered_area_mm2(const Fitting& fitting, const std::function<bool(const Cover&)>& counts);

std::string weights_remedy(const Finding& finding, const std::string& blamed_bone);

/// The centre of the mark that is nearest to the centre of them all. There must be one.
Vec3 middle_of_marks(std::span<const Corners> marks);

}  // namespace fitgate
