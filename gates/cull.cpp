#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "gates/character_gates.h"
#include "gates/patch_faults.h"
#include "qa/analysis/views/backing.h"
#include "qa/analysis/views/keyed_view.h"
#include "qa/model/area_text.h"

namespace fitgate {
namespace {

constexpr std::string_view hole = "cull.hole";
constexpr std::string_view silhouette = "cull.silhouette";
constexpr std::string_view never_visible = "cull.never-visible";

constexpr std::array<CodeInfo, 3> cull_codes{{
    {hole, "Where culled skin would have shown, one now sees into the character."},
    {silhouette, "Where culled skin would have shown, one now sees the background."},
    {never_visible, "Skin well inside a garment is drawn although no ray reaches it at rest. For information."},
}};

constexpr std::array<LimitInfo, 2> cull_limits{{
    {"area_mm2", 50, 0, 1e8, "A connected difference of at least this size, in any view, fails."},
    {"size_px", 1024, 64, 4096, "Pixels to 1.9 m."},
}};

/// Azimuth and elevation in degrees. Each is also seen from the opposite side, which makes fourteen views.
constexpr std::array<std::array<float, 2>, 7> cull_views{
    {{0, 0}, {45, 0}, {90, 0}, {135, 0}, {0, 40}, {120, 40}, {240, 40}}};

struct CullSettings {
    SkinClaim culled;
    float pixel_m;
    std::vector<double> area_mm2;                   ///< Per skin part.
    std::vector<std::vector<SunkWall>> sunk_walls;  ///< Per part and triangle.
};

/// Skin that has come through its own cloth leaves that cloth to be seen, however slim the figure then is.
bool is_backed(Frame& frame, PartIndex skin, std::uint32_t triangle, const SunkWall& sunk) {
    if (is_still_outside(frame, skin, triangle, sunk)) return true;
    const std::array places{Vec2(0.33F, 0.33F), Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)};
    return std::ranges::any_of(places,
                               [&](const Vec2& place) { return backing_at(frame, skin, triangle, place).is_under; });
}

void compare_views(AnalysedFrame& frame, Marks marks, const CullSettings& settings, Reading& reading) {
    // Culled skin that is only just outside its cloth leaves that cloth to be seen, which is what culling is for.
    constexpr float just_behind_m = 0.03F;
    for (const auto& [azimuth_deg, elevation_deg] : cull_views) {
        KeyedViews views = frame.keyed_views(settings.culled, view_direction(azimuth_deg, elevation_deg),
                                             settings.pixel_m, just_behind_m);
        for (int side = 0; side < 2; ++side) {
            for (const PixelComponent& component : connected_components(views.exposed(side))) {
                const double area_mm2 =
                    component.pixel_count * static_cast<double>(views.pixel_m()) * views.pixel_m() * mm2_per_m2;
                reading.metrics.push_back({"max_difference_mm2", area_mm2});
                if (area_mm2 < *std::min_element(settings.area_mm2.begin(), settings.area_mm2.end())) continue;
                const KeyedViews::Subject subject = views.subject_of(side, component);
                if (area_mm2 < settings.area_mm2[subject.skin]) continue;
                std::vector<std::uint32_t> triangles = views.triangles_of(side, component, subject.skin);
                const auto has_come_through = [&](std::uint32_t triangle) {
                    return is_backed(frame, subject.skin, triangle, settings.sunk_walls[subject.skin][triangle]);
                };
                const std::size_t count = triangles.size();
                // The faces at the edge of such skin are mostly under the cloth, so half of them decide.
                if (2 * std::erase_if(triangles, has_come_through) >= count) {
                    reading.metrics.pop_back();
                    continue;
                }
                Fault fault{subject.behind_m ? hole : silhouette,
                            Severity::fail,
                            subject.skin,
                            frame.fitting().claimant_of(subject.skin),
                            no_bone,
                            subject.position_m,
                            {{"area_mm2", area_mm2}}};
                fault.triangles = std::move(triangles);
                fault.bone = frame.fitting().main_bone(subject.skin, fault.triangles);
                if (marks == Marks::with) fault.marks = views.marks_of(side, component);
                reading.faults.push_back(std::move(fault));
            }
        }
    }
}

/// Skin by a garment's edge is left out: it shows as soon as the garment slides.
void find_hidden_skin(AnalysedFrame& frame, const Cover& cover, Reading& reading) {
    const Surface& surface = frame.fitting().surfaces[cover.inner];
    const Shape skin = surface.rest_wall();
    std::vector<std::uint32_t> deep_inside;
    std::vector<Ray> faces;
    for (const auto& [triangle, lowest_tile] : cover.sentinels) {
        const auto is_deep = [](const Anchor& anchor) {
            return anchor.covers() && !anchor.is_by_edge && anchor.spot.distance_m > 0;
        };
        if (!std::all_of(cover.anchors.begin() + surface.tile_starts[triangle],
                         cover.anchors.begin() + surface.tile_starts[triangle + 1], is_deep))
            continue;
        deep_inside.push_back(triangle);
        faces.push_back({centre_of(skin.corners(triangle)), skin.normal(triangle)});
    }
    const std::vector<bool> seen = can_be_seen(frame.blockers(), faces);
    Fault fault{never_visible, Severity::info, cover.inner, cover.outer, no_bone, Vec3::Zero(), {{"area_mm2", 0}}};
    for (std::size_t i = 0; i < faces.size(); ++i) {
        if (seen[i]) continue;
        fault.triangles.push_back(deep_inside[i]);
        fault.marks.push_back(skin.corners(deep_inside[i]));
        fault.measures[0].value += area_of(fault.marks.back()) * mm2_per_m2;
    }
    constexpr double worth_telling_mm2 = 10000;
    if (fault.measures[0].value < worth_telling_mm2) return;
    fault.measures.push_back({"triangles", static_cast<double>(fault.triangles.size())});
    fault.bone = frame.fitting().main_bone(cover.inner, fault.triangles);
    fault.position_m = middle_of_marks(fault.marks);
    reading.faults.push_back(std::move(fault));
}

Reading measure_cull(AnalysedFrame& frame, Marks marks, const CullSettings& settings) {
    Reading reading{{}, {{"max_difference_mm2", 0}}};
    if (settings.culled.area_m2() > 0) compare_views(frame, marks, settings, reading);
    for (const Cover& cover : frame.fitting().covers) {
        if (frame.is_at_rest() && frame.fitting().is_skin(cover.inner) && frame.fitting().is_drawn(cover.inner))
            find_hidden_skin(frame, cover, reading);
    }
    return reading;
}

PreparedGate prepare_cull(const GateInput& input) {
    const Fitting& fitting = input.fitting;
    const auto settings = std::make_shared<CullSettings>(CullSettings{
        claim_culled_skin(fitting),
        fitting.tolerances.size * keyed_height_m / static_cast<float>(input.limits.get(cull_gate.info, "size_px")),
        {}});
    const bool culls = settings->culled.area_m2() > 0;
    if (!culls && !fitting.anything_is_worn()) return {"no skin is culled or covered"};
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        settings->sunk_walls.push_back(fitting.is_drawn(part) ? std::vector<SunkWall>()
                                                              : find_sunk_walls(fitting, part));
        const PartIndex garment = fitting.claimant_of(part);
        settings->area_mm2.push_back(
            input.limits.get(cull_gate.info, "area_mm2", garment == no_part ? "" : fitting.part(garment).name));
    }
    return {
        {},
        {{"culled_area_mm2", settings->culled.area_m2() * mm2_per_m2}, {"views", culls ? 2 * cull_views.size() : 0}},
        [settings](AnalysedFrame& frame, Marks marks) { return measure_cull(frame, marks, *settings); },
        culls ? "" : "no skin is culled"};
}

void describe_cull(Finding& finding, const std::string& /*blamed_bone*/) {
    const double area_mm2 = finding.figures.at("area_mm2");
    if (finding.code == never_visible) {
        finding.message = fmt::format("{:.0f} triangles of {} are drawn but hidden under {}",
                                      finding.figures.at("triangles"), finding.inner, finding.outer);
        return;
    }
    finding.message =
        fmt::format("Culling {} {} of {}", finding.inner,
                    finding.code == hole ? "opens a hole" : "cuts from the outline a piece", area_text(area_mm2));
    finding.remedy = finding.outer.empty()
                         ? "Draw that skin: no garment declares that it covers it."
                         : fmt::format("Lengthen {} or close its opening there, or cull less.", finding.outer);
}

}  // namespace

const FrameGate cull_gate{{"cull", 3, "Compares the character with and without its culled skin, from fourteen views.",
                           cull_codes, cull_limits, true},
                          Poses::all,
                          true,
                          prepare_cull,
                          describe_cull};

}  // namespace fitgate
