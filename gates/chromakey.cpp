#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "gates/character_gates.h"
#include "gates/patch_faults.h"
#include "qa/analysis/views/keyed_view.h"

namespace fitgate {
namespace {

constexpr std::string_view clip_through = "chromakey.clip-through";

constexpr std::array<CodeInfo, 1> chromakey_codes{{
    {clip_through, "A connected group of pixels shows skin just in front of the cloth that claims to cover it."},
}};

constexpr std::array<LimitInfo, 4> chromakey_limits{{
    {"largest_component_pixels", 150, 0, 1e8,
     "A larger group fails. It is given at 1024 px, and scales with the pixel's area."},
    {"nudge_mm", 30, 0.1, 1000, "How far the garments move towards the camera in the second pass."},
    {"views", 8, 1, 64, "Cameras, evenly spaced around the vertical."},
    {"size_px", 1024, 64, 4096, "Pixels to 1.9 m."},
}};

struct KeySettings {
    const SkinClaim& claim;
    int views;
    float pixel_m;
    float nudge_m;
    std::vector<double> largest_component_m2;  ///< Per garment.
    PatchLimits poke_limits;
};

PartIndex garment_nearest_to(Frame& frame, const Vec3& point) {
    return nearest_part(frame, point, [&](PartIndex part) { return !frame.fitting().is_skin(part); }).first;
}

/// Whether the pixels lie on patches, and each of those is no fault, or is within limits that were raised for `poke`.
bool is_excused(AnalysedFrame& frame, PartIndex skin, std::span<const std::uint32_t> triangles,
                const PatchLimits& limits) {
    std::vector<bool> is_keyed(frame.fitting().surfaces[skin].triangles.size(), false);
    for (const std::uint32_t triangle : triangles) is_keyed[triangle] = true;
    bool is_on_a_patch = false;
    for (const std::vector<Patch>* patches : {&frame.patches().reported, &frame.patches().set_aside}) {
        for (const Patch& patch : *patches) {
            const auto is_shown = [&](const Cell& cell) { return static_cast<bool>(is_keyed[cell.triangle]); };
            if (patch.cover->inner != skin || std::ranges::none_of(patch.cells, is_shown)) continue;
            if (patch.is_fault() && !limits.is_allowed_by_user(patch)) return false;
            is_on_a_patch = true;
        }
    }
    return is_on_a_patch;
}

void fault_of_component(AnalysedFrame& frame, KeyedViews& views, int side, const PixelComponent& component,
                        const KeySettings& settings, Marks marks, Reading& reading) {
    constexpr double rounding = 1 + 1e-6;
    const double area_m2 = component.pixel_count * static_cast<double>(views.pixel_m()) * views.pixel_m();
    const std::vector<double>& limits_m2 = settings.largest_component_m2;
    if (area_m2 <= rounding * *std::min_element(limits_m2.begin(), limits_m2.end())) return;
    const auto [skin, position_m, behind_m] = views.subject_of(side, component);
    const PartIndex garment = garment_nearest_to(frame, behind_m.value_or(position_m));
    if (area_m2 <= rounding * limits_m2[garment]) return;
    std::vector<std::uint32_t> triangles = views.triangles_of(side, component, skin);
    const bool is_claimed_whole = frame.fitting().claimant_of(skin) != no_part;
    if (!is_claimed_whole && is_excused(frame, skin, triangles, settings.poke_limits)) return;

    Fault& fault = reading.faults.emplace_back(Fault{clip_through, Severity::fail, skin, garment, no_bone, position_m});
    fault.measures = {{"pixels", static_cast<double>(component.pixel_count)}, {"area_mm2", area_m2 * mm2_per_m2}};
    fault.triangles = std::move(triangles);
    fault.bone = frame.fitting().main_bone(skin, fault.triangles);
    if (marks == Marks::with) fault.marks = views.marks_of(side, component);
}

Reading measure_chromakey(AnalysedFrame& frame, Marks marks, const KeySettings& settings) {
    Reading reading{{}, {{"clip_through_pixels", 0}, {"largest_component_pixels", 0}, {"exposed_skin_pixels", 0}}};
    const auto raise = [&](std::size_t metric, std::size_t pixels) {
        reading.metrics[metric].value = std::max<double>(reading.metrics[metric].value, pixels);
    };
    const int sides = settings.views % 2 == 0 ? 2 : 1;
    for (int index = 0; index < settings.views / sides; ++index) {
        KeyedViews views = frame.keyed_views(settings.claim, view_direction(360.0F * index / settings.views),
                                             settings.pixel_m, settings.nudge_m);
        for (int side = 0; side < sides; ++side) {
            std::size_t clip_through_pixels = 0;
            for (const PixelComponent& component : connected_components(views.flipped(side))) {
                clip_through_pixels += component.pixel_count;
                raise(1, component.pixel_count);
                fault_of_component(frame, views, side, component, settings, marks, reading);
            }
            raise(0, clip_through_pixels);
            std::size_t exposed_pixels = 0;
            for (const PixelRun& run : views.exposed(side)) exposed_pixels += run.size();
            raise(2, exposed_pixels);
        }
    }
    return reading;
}

PreparedGate prepare_chromakey(const GateInput& input) {
    const Fitting& fitting = input.fitting;
    const Limits& limits = input.limits;

    const float height_m = keyed_height_m * fitting.tolerances.size;
    const double reference_pixel_m = height_m / 1024;
    const GateInfo& gate = chromakey_gate.info;
    const auto settings =
        std::make_shared<KeySettings>(KeySettings{input.skin_claim(),
                                                  static_cast<int>(limits.get(gate, "views")),
                                                  height_m / static_cast<float>(limits.get(gate, "size_px")),
                                                  static_cast<float>(limits.get(gate, "nudge_mm")) / mm_per_m,
                                                  {},
                                                  {poke_gate.info, fitting, limits}});
    if (settings->claim.area_m2() == 0) return {"no drawn skin lies more than 20 mm inside a garment's edge"};
    for (const Part& part : fitting.character.parts) {
        settings->largest_component_m2.push_back(limits.get(gate, "largest_component_pixels", part.name) *
                                                 reference_pixel_m * reference_pixel_m);
    }
    return {{},
            {{"claimed_area_mm2", settings->claim.area_m2() * mm2_per_m2}, {"views", settings->views}},
            [settings](AnalysedFrame& frame, Marks marks) { return measure_chromakey(frame, marks, *settings); }};
}

void describe_chromakey(Finding& finding, const std::string& /*blamed_bone*/) {
    finding.message = fmt::format("{:.0f} px of skin show in front of {}", finding.figures.at("pixels"), finding.outer);
    finding.remedy = fmt::format("Move {} out there, or hide the skin under it.", finding.outer);
}

}  // namespace

const FrameGate chromakey_gate{
    {"chromakey", 3,
     "Draws each frame twice from all round, and counts the pixels of skin that are just in front of cloth.",
     chromakey_codes, chromakey_limits, true},
    Poses::all,
    true,
    prepare_chromakey,
    describe_chromakey};

}  // namespace fitgate
