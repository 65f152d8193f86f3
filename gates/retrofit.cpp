
#include <memory>

#include <fmt/format.h>

#include "gates/character_gates.h"
#include "qa/analysis/views/silhouette.h"
#include "qa/raster/camera.h"

namespace fitgate {
namespace {

constexpr std::string_view outline_changed = "retrofit.silhouette";
constexpr std::string_view over_budget = "retrofit.over-budget";

constexpr std::array<CodeInfo, 2> retrofit_codes{{
    {outline_changed, "From some side, the outline differs too much from the published version's."},
    {over_budget, "The character draws more triangles than its budget."},
}};

constexpr std::array<LimitInfo, 2> retrofit_limits{{
    {"iou", 0.95, 0, 1, "The least overlap of the two outlines (intersection over union) in the worst view."},
    {"triangles", 0, 0, 1e9, "The most triangles that may be drawn; 0 sets no budget."},
}};

/// An engine draws a cut-out part's own triangles, not those that it was cut into for examining.
double triangles_as_drawn(const Character& character) {
    double count = 0;
    for (const Part& part : character.parts) {
        if (part.declared.culled) continue;
        count += static_cast<double>(part.uncut_triangles.value_or(part.mesh.triangles.size()));
    }
    return count;
}

void compare_outlines(Frame& frame, const Soup& published, double least_iou, Reading& reading) {
    constexpr int size_px = 768;
    const Soup current = drawn_at_rest(frame.fitting().character);
    // An outline is the same from behind, so these stand for ten views.
    SilhouetteMatch worst;
    for (const Vec3& toward :
         {view_direction(0), view_direction(45), view_direction(90), view_direction(135), view_direction(0, 55)}) {
        SilhouetteMatch match = match_silhouettes(current, published, toward, size_px);
        if (match.iou < worst.iou) worst = std::move(match);
    }
    reading.metrics.push_back({"worst_iou", worst.iou});
    if (worst.iou >= least_iou) return;
    const auto [part, triangle] =
        nearest_part(frame, worst.position_m, [&](PartIndex index) { return frame.fitting().is_drawn(index); });
    reading.faults.push_back({outline_changed,
                              Severity::fail,
                              no_part,
                              part,
                              part == no_part ? no_bone : frame.fitting().main_bone(part, {&triangle, 1}),
                              worst.position_m,
                              {{"difference", 1 - worst.iou}, {"iou", worst.iou}},
                              {},
                              no_bone,
                              std::move(worst.differences)});
}

void check_budget(const Fitting& fitting, double budget, Reading& reading) {
    const auto triangles = triangles_as_drawn(fitting.character);
    reading.metrics.push_back({"triangles", triangles});
    if (budget == 0 || triangles <= budget) return;
    const auto drawn_size = [&](PartIndex part) {
        return fitting.is_drawn(part) ? fitting.part(part).mesh.triangles.size() : 0;
    };
    PartIndex largest = 0;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (drawn_size(part) > drawn_size(largest)) largest = part;
    }
    reading.faults.push_back({over_budget,
                              Severity::fail,
                              no_part,
                              largest,
                              no_bone,
                              fitting.surfaces[largest].rest_tree.bounds().center(),
                              {{"triangles", triangles}, {"budget_triangles", budget}}});
}

PreparedGate prepare_retrofit(const GateInput& input) {
    const double budget = input.limits.get(retrofit_gate.info, "triangles");
    if (input.published == nullptr && budget == 0) return {"there is no published version and no triangle budget"};
    const auto published =
        input.published == nullptr ? nullptr : std::make_shared<Soup>(drawn_at_rest(*input.published));
    return {{}, {}, [published, budget, least_iou = input.limits.get(retrofit_gate.info, "iou")](Frame& frame, Marks) {
                Reading reading;
                if (published) compare_outlines(frame, *published, least_iou, reading);
                check_budget(frame.fitting(), budget, reading);
                return reading;
            }};
}

void describe_retrofit(Finding& finding, const std::string& /*blamed_bone*/) {
    if (finding.code == over_budget) {
        finding.message = fmt::format("{:.0f} triangles are drawn, against a budget of {:.0f}",
                                      finding.figures.at("triangles"), finding.figures.at("budget_triangles"));
        finding.remedy = fmt::format("Start with the largest part, {}.", finding.outer);
    } else {
        finding.message = fmt::format("The outline overlaps the published one by only {:.3f}, and differs most on {}",
                                      finding.figures.at("iou"), finding.outer);
        finding.remedy = "Restore the shape there, or publish this version in place of the old.";
    }
}

}  // namespace

const FrameGate retrofit_gate{
    {"retrofit", 1, "Compares the outline with a published version or another LOD, and the triangles with a budget.",
     retrofit_codes, retrofit_limits},
    Poses::rest_only,
    true,
    prepare_retrofit,
    describe_retrofit};

}  // namespace fitgate
