#include "gates/chromakey.h"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "qa/analysis/keyed_view.h"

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
    SkinClaim claim;
    int views;
    float pixel_m;
    float nudge_m;
    std::vector<double> largest_component_m2;  ///< Per garment.
};

Sighting sight_component(Frame& frame, const KeyedView& view, const KeyedComponent& component, Marks marks) {
    Sighting sighting{clip_through,
                      Severity::fail,
                      component.skin,
                      component.garment,
                      frame.fitting().main_bone(component.skin, component.triangles),
                      component.middle_m};
    sighting.measures = {
        {"pixels", static_cast<double>(component.pixels.size())},
        {"area_mm2", component.pixels.size() * view.camera.pixel_m * view.camera.pixel_m * mm2_per_m2}};
    sighting.triangles = component.triangles;
    if (marks == Marks::without) return sighting;
    for (const Vec3& pixel : component.pixels) {
        const auto corner = [&](float x, float y) {
            return view.camera.unproject(pixel + Vec3(x, y, view.camera.pixel_m));
        };
        sighting.marks.push_back({corner(-0.5F, -0.5F), corner(-0.5F, 0.5F), corner(0.5F, 0.5F)});
        sighting.marks.push_back({corner(-0.5F, -0.5F), corner(0.5F, 0.5F), corner(0.5F, -0.5F)});
    }
    return sighting;
}

Reading measure_chromakey(Frame& frame, Marks marks, const KeySettings& settings) {
    Reading reading;
    std::size_t most_clip_through = 0;
    std::size_t largest_component = 0;
    std::size_t most_exposed = 0;
    for (int index = 0; index < settings.views; ++index) {
        const KeyedView view = key_view(frame, settings.claim, view_direction(360.0F * index / settings.views),
                                        settings.pixel_m, settings.nudge_m);
        std::size_t clip_through_pixels = 0;
        for (const KeyedComponent& component : view.components) {
            clip_through_pixels += component.pixels.size();
            largest_component = std::max(largest_component, component.pixels.size());
            const double limit_px = settings.largest_component_m2[component.garment] /
                                    (static_cast<double>(view.camera.pixel_m) * view.camera.pixel_m);
            if (component.pixels.size() > limit_px + 1e-3)
                reading.sightings.push_back(sight_component(frame, view, component, marks));
        }
        most_clip_through = std::max(most_clip_through, clip_through_pixels);
        most_exposed = std::max(most_exposed, view.exposed_pixels);
    }
    reading.metrics = {{"clip_through_pixels", static_cast<double>(most_clip_through)},
                       {"largest_component_pixels", static_cast<double>(largest_component)},
                       {"exposed_skin_pixels", static_cast<double>(most_exposed)}};
    return reading;
}

PreparedGate prepare_chromakey(const Fitting& fitting, const Limits& limits) {
    constexpr float picture_height_m = 1.9F;
    constexpr double reference_pixel_m = picture_height_m / 1024;
    const GateInfo& gate = chromakey_gate.info;
    const auto settings =
        std::make_shared<KeySettings>(KeySettings{SkinClaim(fitting), static_cast<int>(limits.get(gate, "views")),
                                                  picture_height_m / static_cast<float>(limits.get(gate, "size_px")),
                                                  static_cast<float>(limits.get(gate, "nudge_mm")) / mm_per_m});
    if (settings->claim.area_m2() == 0) return {"no drawn skin lies more than 20 mm inside a garment's edge"};
    for (const Part& part : fitting.character.parts) {
        settings->largest_component_m2.push_back(limits.get(gate, "largest_component_pixels", part.name) *
                                                 reference_pixel_m * reference_pixel_m);
    }
    return {{},
            {{"claimed_area_mm2", settings->claim.area_m2() * mm2_per_m2}, {"views", settings->views}},
            [settings](Frame& frame, Marks marks) { return measure_chromakey(frame, marks, *settings); }};
}

void describe_chromakey(Finding& finding, const std::string& /*blamed_bone*/) {
    finding.message = fmt::format("{:.0f} px of skin show in front of {}", finding.figures.at("pixels"), finding.outer);
    finding.remedy = fmt::format("Move {} out there, or hide the skin under it.", finding.outer);
}

}  // namespace

const FrameGate chromakey_gate{
    {"chromakey", 1,
     "Draws each frame twice from all round, and counts the pixels of skin that are just in front of cloth.",
     chromakey_codes, chromakey_limits},
    Poses::all,
    true,
    prepare_chromakey,
    describe_chromakey};

}  // namespace fitgate
