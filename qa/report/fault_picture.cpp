#include "qa/report/fault_picture.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/raster/canvas.h"
#include "qa/raster/shading.h"

namespace fitgate {
namespace {

constexpr Rgba fault_colour{235, 20, 40};
constexpr Rgba same_parts_colour{255, 150, 130};
constexpr Rgba skin_colour{226, 190, 160};
constexpr Rgba outer_colour{80, 135, 205};
constexpr Rgba inner_cloth_colour{225, 205, 95};
constexpr Rgba bystander_colour{165, 168, 172};

constexpr int picture_height_px = 520;
constexpr int whole_width_px = 440;
constexpr int close_width_px = 520;
constexpr int caption_height_px = 62;

/// Scores each side by the marked area that it sees, preferring level views, which keep a person recognisable.
Vec3 best_side(Frame& frame, const Fault& fault) {
    constexpr std::size_t most_samples = 200;
    constexpr float lift_m = 5e-4F;
    const std::size_t step = fault.marks.size() / most_samples + 1;
    Vec3 best = view_direction(20, 10);
    float best_score = 0;
    std::vector<Ray> rays;
    std::vector<float> weights;
    for (const float elevation_deg : {0.0F, 25.0F, -25.0F, 55.0F, -55.0F, 80.0F, -80.0F}) {
        for (int turn = 0; turn < 24; ++turn) {
            const Vec3 toward = view_direction(15.0F * turn, elevation_deg);
            rays.clear();
            weights.clear();
            for (std::size_t i = 0; i < fault.marks.size(); i += step) {
                const Vec3 centre = centre_of(fault.marks[i]);
                const Vec3 area = area_vector(fault.marks[i]);
                constexpr float focus_m = 0.08F;
                rays.push_back({centre + lift_m * area.normalized(), toward});
                weights.push_back(std::max(area.dot(toward), 0.0F) /
                                  (1 + (centre - fault.position_m).squaredNorm() / (focus_m * focus_m)));
            }
            const std::vector<bool> clear = frame.blockers().escapes(rays);
            float score = 0;
            for (std::size_t i = 0; i < rays.size(); ++i) score += clear[i] ? weights[i] : 0;
            score *= 1 - std::abs(elevation_deg) / 100;
            if (score <= best_score) continue;
            best_score = score;
            best = toward;
        }
    }
    return best;
}

void add_marks(Drawing& drawing, const Fault& fault, const Vec3& lift_m, Rgba colour) {
    constexpr std::array<Triangle, 1> one_triangle{{{0, 1, 2}}};
    const Vec3 linear = to_linear(colour);
    for (const Corners& mark : fault.marks)
        drawing.add(Corners{mark[0] + lift_m, mark[1] + lift_m, mark[2] + lift_m}, one_triangle, linear);
}

Drawing draw_parts(Frame& frame, const Fault& fault) {
    const Fitting& fitting = frame.fitting();
    Drawing drawing;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (!fitting.is_drawn(part)) continue;
        const Rgba colour = fitting.is_skin(part) ? skin_colour
                            : part == fault.outer ? outer_colour
                            : part == fault.inner ? inner_cloth_colour
                                                  : bystander_colour;
        drawing.add(frame.points(part), fitting.surfaces[part].triangles, to_linear(colour));
    }
    return drawing;
}

Image ringed_view(const Drawing& drawing, const Camera& camera, const Vec3& position_m, float radius_px) {
    Image view = render(drawing, camera);
    const Vec2 centre = camera.project(position_m).head<2>();
    draw_ring(view, centre, radius_px, 5, {255, 255, 255});
    draw_ring(view, centre, radius_px, 2, ink_colour);
    return view;
}

void draw_caption(Image& picture, const Finding& finding, std::string_view clip, bool inner_is_skin) {
    const std::string when = clip == rest_clip_name ? "at rest" : fmt::format("{}, frame {}", clip, finding.frame);
    const std::string title = fmt::format("{}  {}  {}", finding.code, finding.bone, when);
    draw_text(picture, 12, picture_height_px + 8, title, ink_colour,
              text_width_px(title, 2) < picture.width - 24 ? 2 : 1);
    const std::array<std::pair<Rgba, std::string>, 4> legend{
        {{fault_colour, "the fault"},
         {same_parts_colour, "others between these parts"},
         {inner_is_skin ? skin_colour : inner_cloth_colour, finding.inner},
         {outer_colour, finding.outer}}};
    int left = 12;
    for (const auto& [colour, label] : legend) {
        if (label.empty()) continue;
        fill_rectangle(picture, left, picture_height_px + 39, 12, 12, colour);
        draw_text(picture, left + 17, picture_height_px + 41, label);
        left += text_width_px(label) + 40;
    }
}

}  // namespace

Image draw_fault(Frame& frame, const Reading& reading, const Finding& finding, std::string_view clip) {
    const Fitting& fitting = frame.fitting();
    const auto is_named = [&](PartIndex part, const std::string& name) {
        return part == no_part ? name.empty() : fitting.part(part).name == name;
    };
    std::vector<const Fault*> kin;
    for (const Fault& fault : reading.faults) {
        const bool same_parts = is_named(fault.inner, finding.inner) && is_named(fault.outer, finding.outer);
        if (fault.code == finding.code && same_parts) kin.push_back(&fault);
    }
    if (kin.empty()) throw std::logic_error("a finding does not recur in its own frame: " + finding.message);
    const Fault& fault = **std::min_element(kin.begin(), kin.end(), [&](const Fault* a, const Fault* b) {
        return (a->position_m - finding.position_m).norm() < (b->position_m - finding.position_m).norm();
    });

    const Vec3 toward = best_side(frame, fault);
    Drawing drawing = draw_parts(frame, fault);
    const Camera whole = frame_points(toward, drawing.points_m, whole_width_px, picture_height_px);
    constexpr float lift_m = 2e-4F;
    for (const Fault* other : kin)
        add_marks(drawing, *other, (other == &fault ? 2 : 1) * lift_m * toward,
                  other == &fault ? fault_colour : same_parts_colour);

    float radius_m = 0;
    for (const Corners& mark : fault.marks) radius_m = std::max(radius_m, (centre_of(mark) - fault.position_m).norm());
    const float figure_m = whole.pixel_m * picture_height_px;
    const Camera close =
        look_from(toward, fault.position_m, std::clamp(3 * radius_m, 0.12F * figure_m, 0.35F * figure_m),
                  close_width_px, picture_height_px);

    Image picture(whole_width_px + close_width_px, picture_height_px + caption_height_px, {255, 255, 255});
    paste(picture, ringed_view(drawing, whole, fault.position_m, 22), 0, 0);
    paste(picture, ringed_view(drawing, close, fault.position_m, 30), whole_width_px, 0);
    fill_rectangle(picture, whole_width_px - 2, 0, 4, picture_height_px, {255, 255, 255});
    draw_caption(picture, finding, clip, fault.inner == no_part || fitting.is_skin(fault.inner));
    return picture;
}

}  // namespace fitgate
