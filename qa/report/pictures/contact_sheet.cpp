#include "qa/report/pictures/contact_sheet.h"

#include <algorithm>

#include "qa/motion/clip_binding.h"
#include "qa/motion/skinning.h"
#include "qa/raster/canvas.h"
#include "qa/raster/shading.h"

namespace fitgate {
namespace {

struct PosedFigure {
    Drawing drawing;
    Vec3 head_m;
};

PosedFigure pose_for_sheet(const Character& character, const SheetStyle& style) {
    const Skeleton& skeleton = character.skeleton;
    const Posture posture =
        style.clip == nullptr
            ? rest_posture(skeleton)
            : sample_posture(skeleton, bind_clip(*style.clip, *style.clip_skeleton, skeleton, Proportions::from_body),
                             style.time_s);
    PosedFigure figure;
    for (const Part& part : character.parts) {
        if (!part.declared.culled) figure.drawing.add(part.mesh, skin_mesh(part.mesh, posture));
    }
    const BoneIndex head = find_bone(skeleton, "Head");
    figure.head_m = head == no_bone ? Vec3(figure.drawing.bounds().center()) : Vec3(posture.world[head].translation());
    return figure;
}

}  // namespace

Image contact_sheet(std::span<const Character> characters, const SheetStyle& style) {
    constexpr int label_px = text_height_px + 8;
    constexpr float portrait_m = 0.5F;
    std::vector<PosedFigure> figures;
    float top_m = 0.01F;
    float reach_m = 0.01F;
    for (const Character& character : characters) {
        figures.push_back(pose_for_sheet(character, style));
        for (const float azimuth_deg : style.azimuths_deg) {
            const Vec3 sideways = view_direction(azimuth_deg + 90);
            for (const Vec3& point : figures.back().drawing.points_m) {
                top_m = std::max(top_m, point.y());
                reach_m = std::max(reach_m, std::abs(point.dot(sideways)));
            }
        }
    }
    const int height_px = style.cell_height_px;
    const float aspect = style.heads_only ? 0.85F : std::clamp(2 * reach_m / top_m, 0.4F, 2.0F);
    const auto width_px = static_cast<int>(aspect * height_px);
    const auto views = static_cast<int>(style.azimuths_deg.size());
    const int cells = std::max(static_cast<int>(characters.size()) * views, 1);
    const int columns = std::clamp(style.columns, 1, cells);
    Image sheet(columns * width_px, (cells + columns - 1) / columns * (height_px + label_px), paper_colour);
    for (int cell = 0; cell < std::ssize(characters) * views; ++cell) {
        const PosedFigure& figure = figures[cell / views];
        const Vec3 centre_m = style.heads_only ? Vec3(figure.head_m + Vec3(0, 0.08, 0)) : Vec3(0, top_m / 2, 0);
        const Camera camera = look_from(view_direction(style.azimuths_deg[cell % views], 4), centre_m,
                                        style.heads_only ? portrait_m : 1.05F * top_m, width_px, height_px);
        const int left = cell % columns * width_px;
        const int top = cell / columns * (height_px + label_px);
        paste(sheet, render(figure.drawing, camera), left, top);
        const std::string label = text_within(characters[cell / views].name, width_px);
        draw_text(sheet, left + (width_px - text_width_px(label)) / 2, top + height_px + 2, label);
    }
    return sheet;
}

}  // namespace fitgate
