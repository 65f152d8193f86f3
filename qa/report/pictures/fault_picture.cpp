#include "qa/report/pictures/fault_picture.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/geometry/triangle.h"
#include "qa/judge/losses.h"
#include "qa/raster/canvas.h"
#include "qa/raster/shading.h"
#include "qa/report/pictures/own_look.h"

namespace fitgate {
namespace {

constexpr Rgba fault_colour{235, 20, 40};
constexpr Rgba same_parts_colour{255, 150, 130};
constexpr Rgba white{255, 255, 255};

constexpr int view_width_px = 480;
constexpr int caption_height_px = 62;

using Legend = std::vector<std::pair<Rgba, std::string>>;

void add_marks(Drawing& drawing, const Fault& fault, const Vec3& lift_m, Rgba colour) {
    constexpr std::array<Triangle, 1> one_triangle{{{0, 1, 2}}};
    const Vec3 linear = to_linear(colour);
    for (const Corners& mark : fault.marks)
        drawing.add(Corners{mark[0] + lift_m, mark[1] + lift_m, mark[2] + lift_m}, one_triangle, linear);
}

Drawing draw_parts(Frame& frame, const Finding& finding) {
    const Fitting& fitting = frame.fitting();
    Drawing drawing;
    // There is room for marks too, so that a dense figure is not copied for them.
    const std::size_t room = 2 * std::size_t{fitting.number_count()};
    drawing.points_m.reserve(room);
    drawing.triangles.reserve(room);
    drawing.colours.reserve(room);
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (fitting.is_drawn(part))
            drawing.add(frame.points(part), fitting.surfaces[part].triangles,
                        to_linear(colour_in_fault(fitting.part(part), finding)));
    }
    drawing.smooth();
    return drawing;
}

/// Opens a window onto a mark that nothing outside can see.
void cut_away(Drawing& drawing, const FaultView& view, float radius_m) {
    for (Triangle& triangle : drawing.triangles) {
        const Vec3 offset_m = centre_of(corners_of(drawing.points_m, triangle)) - view.spot_m;
        const float nearer_m = offset_m.dot(view.toward);
        if (nearer_m > 0 && (offset_m - nearer_m * view.toward).norm() < radius_m) triangle.fill(triangle[0]);
    }
}

Image ringed_view(const Drawing& drawing, const Camera& camera, const Vec3& spot_m, float radius_px) {
    Image view = render(drawing, camera);
    const Vec2 centre = camera.project(spot_m).head<2>();
    draw_ring(view, centre, radius_px, 5, white);
    draw_ring(view, centre, radius_px, 2, ink_colour);
    return view;
}

void draw_caption(Image& picture, const std::string& title, const Legend& legend) {
    constexpr float title_scale = 1.4F;
    const int top = picture.height - caption_height_px;
    draw_text(picture, 12, top + 9, text_within(title, picture.width - 24, title_scale), ink_colour, title_scale);
    int left = 12;
    for (const auto& [colour, whole] : legend) {
        const std::string label = text_within(whole, picture.width / 4);
        fill_rectangle(picture, left, top + 40, 12, 12, colour);
        draw_text(picture, left + 17, top + 40, label);
        left += text_width_px(label) + 36;
    }
}

std::string title_of(const Finding& finding, std::string_view clip, bool is_marked, const FaultView& view) {
    const std::string when =
        clip == rest_clip_name || is_loss(finding) ? "at rest" : fmt::format("{}, frame {}", clip, finding.frame);
    return fmt::format("{}{}{}, {}{}", is_marked || is_loss(finding) ? "" : "no ", finding.code,
                       finding.bone.empty() ? "" : " at " + finding.bone, when,
                       view.is_in_sight ? "" : "; what hides it is cut away");
}

}  // namespace

Rgba colour_in_fault(const Part& part, const Finding& finding) {
    if (part.role == Role::skin) return {226, 190, 160};
    if (part.name == finding.outer || (is_loss(finding) && part.garment == finding.outer)) return {80, 135, 205};
    return part.name == finding.inner ? Rgba{225, 205, 95} : Rgba{165, 168, 172};
}

FaultPicture draw_fault(Frame& frame, const Reading& reading, const Finding& finding, std::string_view clip) {
    const Fitting& fitting = frame.fitting();
    const std::vector<const Fault*> own = faults_of(fitting, reading, finding);
    const auto nearest = std::ranges::min_element(
        own, {}, [&](const Fault* one) { return (one->position_m - finding.position_m).norm(); });
    const FaultView view = choose_view(frame, own.empty() ? nullptr : *nearest, finding.position_m);
    const bool is_textured = has_textures(fitting.character);
    const int height_px = is_textured ? 400 : 520;

    Drawing drawing = draw_parts(frame, finding);
    const Camera whole = frame_points(view.toward, drawing.points_m, view_width_px, height_px);
    const float figure_m = whole.pixel_m * height_px;
    const float close_m = std::clamp(3 * view.radius_m, (own.empty() ? 0.3F : 0.12F) * figure_m, 0.35F * figure_m);
    const Camera close = look_from(view.toward, view.spot_m, close_m, view_width_px, height_px);
    if (!view.is_in_sight) cut_away(drawing, view, close_m / 4);
    bool has_others = false;
    for (const Fault& fault : reading.faults) {
        constexpr float lift_m = 2e-4F;
        const bool is_own = std::ranges::count(own, &fault) > 0;
        if (!is_of_its_kind(fitting, fault, finding)) continue;
        add_marks(drawing, fault, (is_own ? 2 : 1) * lift_m * view.toward, is_own ? fault_colour : same_parts_colour);
        has_others |= !is_own;
    }

    Image picture(2 * view_width_px, (is_textured ? 2 : 1) * height_px + caption_height_px, white);
    const Image whole_view = ringed_view(drawing, whole, view.spot_m, 20);
    const Image close_view = ringed_view(drawing, close, view.spot_m, 30);
    if (is_textured) {
        const OwnLook look(fitting.character,
                           frame.is_at_rest() ? rest_posture(fitting.character.skeleton) : frame.posture());
        paste(picture, close_view, 0, 0);
        paste(picture, render_painted(look.meshes, close), view_width_px, 0);
        paste(picture, whole_view, 0, height_px);
        paste(picture, render_painted(look.meshes, whole), view_width_px, height_px);
        fill_rectangle(picture, 0, height_px - 2, picture.width, 4, white);
        draw_text(picture, view_width_px + 12, height_px + 10, "As it looks");
    } else {
        paste(picture, whole_view, 0, 0);
        paste(picture, close_view, view_width_px, 0);
    }
    fill_rectangle(picture, view_width_px - 2, 0, 4, picture.height, white);

    Legend legend;
    if (!own.empty()) legend.emplace_back(fault_colour, "the fault");
    if (has_others) legend.emplace_back(same_parts_colour, "others between these parts");
    for (const std::string& name : {finding.inner, finding.outer}) {
        const auto part = std::ranges::find(fitting.character.parts, name, &Part::name);
        if (part != fitting.character.parts.end()) legend.emplace_back(colour_in_fault(*part, finding), name);
    }
    draw_caption(picture, title_of(finding, clip, !own.empty(), view), legend);
    return {with_fewer_shades(std::move(picture)), view};
}

}  // namespace fitgate
