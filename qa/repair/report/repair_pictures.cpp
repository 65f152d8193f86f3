#include "qa/repair/report/repair_pictures.h"

#include <fmt/format.h>

#include "qa/raster/canvas.h"
#include "qa/raster/shading.h"

namespace fitgate {
namespace {

constexpr Rgba bare_colour{226, 190, 160};
constexpr std::array<Rgba, 6> cloth_colours{
    {{80, 135, 205}, {110, 165, 120}, {150, 125, 190}, {205, 185, 95}, {95, 175, 185}, {150, 153, 160}}};

struct SheetColumn {
    std::string label;
    Drawing drawing;
    std::vector<Corners> marks;
};

/// Two columns side by side, each from the front above and from behind below.
Image draw_repair_sheet(std::array<SheetColumn, 2> columns, std::string_view title) {
    constexpr int panel_px = 640;
    constexpr int margin_px = 8;
    constexpr int heading_px = 2 * text_height_px + 2 * margin_px;
    constexpr float lift_m = 0.001F;
    std::vector<Vec3> points_m = columns[0].drawing.points_m;
    points_m.insert(points_m.end(), columns[1].drawing.points_m.begin(), columns[1].drawing.points_m.end());
    Image sheet(2 * panel_px, heading_px + 2 * panel_px, paper_colour);
    draw_text(sheet, margin_px, margin_px, title, ink_colour, 2);
    for (int row = 0; row < 2; ++row) {
        const Camera camera = frame_points(view_direction(20 + 180.0F * row, 8), points_m, panel_px, panel_px);
        for (int column = 0; column < 2; ++column) {
            Drawing drawing = columns[column].drawing;
            for (Corners mark : columns[column].marks) {
                for (Vec3& corner : mark) corner += lift_m * camera.toward;
                drawing.add(mark, std::array<Triangle, 1>{{{0, 1, 2}}}, to_linear({235, 20, 40}));
            }
            paste(sheet, render(drawing, camera), column * panel_px, heading_px + row * panel_px);
            if (row == 0) draw_text(sheet, column * panel_px + margin_px, heading_px, columns[column].label);
        }
    }
    return sheet;
}

SheetColumn poked_column(AnalysedFrame& frame, std::string_view when) {
    const Fitting& fitting = frame.fitting();
    SheetColumn column;
    std::size_t garments = 0;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (!fitting.is_drawn(part)) continue;
        const Rgba colour = fitting.is_skin(part) ? bare_colour : cloth_colours[garments++ % cloth_colours.size()];
        column.drawing.add(frame.points(part), fitting.surfaces[part].triangles, to_linear(colour));
    }
    double area_m2 = 0;
    for (const Patch& patch : frame.patches().reported) {
        if (!patch.is_fault()) continue;
        area_m2 += patch.area_m2;
        for (const Corners& mark : patch_triangles(frame, patch)) column.marks.push_back(mark);
    }
    column.label = fmt::format("{}: {:.0f} mm2 pokes through (red)", when, area_m2 * mm2_per_m2);
    return column;
}

}  // namespace

Image draw_before_and_after(AnalysedFrame& before, AnalysedFrame& after, std::string_view title) {
    return draw_repair_sheet({poked_column(before, "before"), poked_column(after, "after")}, title);
}

Image draw_changes(const Character& before, const Character& after, std::span<const std::vector<bool>> hidden) {
    constexpr float full_colour_m = 0.04F;
    const Vec3 still = to_linear({235, 235, 235});
    const Vec3 moved = to_linear({20, 60, 190});
    std::array<SheetColumn, 2> columns{
        {{fmt::format("cloth: white has not moved, full blue {:.0f} mm or more", full_colour_m * mm_per_m)},
         {"body: dark faces are hidden"}}};
    for (std::size_t part = 0; part < after.parts.size(); ++part) {
        const Mesh& mesh = after.parts[part].mesh;
        if (after.parts[part].declared.culled) continue;
        const std::vector<Vec3> was_m = skin_mesh(before.parts[part].mesh, rest_posture(before.skeleton));
        const std::vector<Vec3> now_m = skin_mesh(mesh, rest_posture(after.skeleton));
        const bool is_skin = after.parts[part].role == Role::skin;
        Drawing& drawing = columns[is_skin ? 1 : 0].drawing;
        const std::size_t first = drawing.colours.size();
        drawing.add(now_m, mesh.triangles, to_linear(bare_colour));
        for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
            const float move_m = (centre_of(corners_of(now_m, mesh.triangles[face])) -
                                  centre_of(corners_of(was_m, mesh.triangles[face])))
                                     .norm();
            if (!is_skin)
                drawing.colours[first + face] = still + std::min(move_m / full_colour_m, 1.0F) * (moved - still);
            if (!hidden[part].empty() && hidden[part][face]) drawing.colours[first + face] = to_linear({85, 85, 95});
        }
    }
    return draw_repair_sheet(std::move(columns), "what changed");
}

}  // namespace fitgate
