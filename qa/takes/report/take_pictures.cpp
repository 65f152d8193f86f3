#include "qa/takes/report/take_pictures.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "qa/io/text.h"
#include "qa/raster/camera.h"

namespace fitgate {
namespace {

constexpr const char* svg_ink = "#28282e";
constexpr const char* svg_faint = "#b8b4ac";
constexpr const char* svg_blue = "#1f6fc4";
constexpr const char* svg_orange = "#d9730d";
constexpr const char* svg_red = "#d11f2f";

class SvgSheet {
public:
    SvgSheet(int width, int height) : root_(document_.append_child("svg")) {
        root_.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
        root_.append_attribute("width") = width;
        root_.append_attribute("height") = height;
        root_.append_attribute("font-family") = "sans-serif";
        root_.append_attribute("font-size") = 12;
        root_.append_attribute("stroke-linecap") = "round";
        root_.append_attribute("stroke-linejoin") = "round";
        pugi::xml_node paper = root_.append_child("rect");
        paper.append_attribute("width") = width;
        paper.append_attribute("height") = height;
        paper.append_attribute("fill") = "#f4f2ee";
    }

    void line(const std::vector<Vec2>& points, const char* colour, int width_px) {
        std::string list;
        for (const Vec2& point : points) list += fmt::format("{:.1f},{:.1f} ", point.x(), point.y());
        pugi::xml_node node = root_.append_child("polyline");
        node.append_attribute("points") = list.c_str();
        node.append_attribute("fill") = "none";
        node.append_attribute("stroke") = colour;
        node.append_attribute("stroke-width") = width_px;
    }

    void text(float left, float baseline, const std::string& words, const char* colour = svg_ink) {
        pugi::xml_node node = root_.append_child("text");
        node.append_attribute("x") = static_cast<int>(left);
        node.append_attribute("y") = static_cast<int>(baseline);
        node.append_attribute("fill") = colour;
        node.text() = printable(words).c_str();
    }

    std::string finish() const {
        std::ostringstream stream;
        document_.save(stream, "");
        return stream.str();
    }

private:
    pugi::xml_document document_;
    pugi::xml_node root_;
};

/// Joints, and how the head has turned from looking along +Z.
struct StickFigure {
    std::vector<Placement> joints;
    Quat head_turn;
    float size = 1;  ///< Against a figure of 1.8 m.
};

void draw_stick_figure(SvgSheet& sheet, const Camera& camera, const Vec2& corner, const StickFigure& figure,
                       const Skeleton& target, const std::vector<bool>& is_drawn) {
    const auto on_sheet = [&](const Vec3& point) -> Vec2 { return corner + camera.project(point).head<2>(); };
    const BoneIndex pelvis = find_bone(target, "pelvis");
    for (BoneIndex bone = pelvis + 1; bone < target.size(); ++bone) {
        if (!is_drawn[bone] || !descends_from(target, bone, pelvis)) continue;
        BoneIndex parent = target[bone].parent;
        while (!is_drawn[parent]) parent = target[parent].parent;
        const std::string& name = target[bone].name;
        const char* colour = name.ends_with("_l") ? svg_blue : name.ends_with("_r") ? svg_orange : svg_ink;
        sheet.line({on_sheet(figure.joints[parent].position_m), on_sheet(figure.joints[bone].position_m)}, colour,
                   is_finger_bone(name) ? 1 : 3);
    }
    const Vec3 head = figure.joints[find_bone(target, "Head")].position_m;
    const auto on_head = [&](float up, float ahead) {
        return on_sheet(head + figure.head_turn * Vec3(0, up, ahead) * figure.size);
    };
    sheet.line({on_head(0.07F, 0.02F), on_head(0.12F, 0.02F)}, svg_faint,
               static_cast<int>(0.17F * figure.size / camera.pixel_m));
    sheet.line({on_head(0.07F, 0.05F), on_head(0.07F, 0.16F)}, svg_ink, 2);
}

}  // namespace

float head_height_m(const Skeleton& target, std::span<const Placement> placements) {
    const Vec3 ankles_m = midpoint_of_pair(target, placements, "foot");
    return (placements[find_bone(target, "Head")].position_m - ankles_m).norm() +
           midpoint_of_pair(target, rest_placements(target), "foot").y();
}

std::string film_strip_svg(const SourceMotion& source, const Skeleton& target, const BakedClip& result) {
    constexpr int columns = 5;
    constexpr int figure_px = 120;
    constexpr int row_px = 230;
    constexpr int header_px = 40;
    constexpr std::array<float, 2> azimuths_deg{15, 90};
    const BoneIndex head = find_bone(target, "Head");
    const Quat head_at_rest = rest_placements(target)[head].rotation;
    SvgSheet sheet(2 * columns * figure_px, header_px + 2 * row_px);
    sheet.text(6, 15,
               "Source beside result, from the front and from the left. Left limbs are blue, right ones orange.");
    constexpr float usual_head_m = 1.6F;
    constexpr float tall_m = 2.4F;
    const std::array sizes{std::max(head_height_m(target, source.bind) / usual_head_m, 0.01F),
                           std::max(head_height_m(target, rest_placements(target)) / usual_head_m, 0.01F)};
    const std::array is_drawn{source.is_mapped, std::vector<bool>(target.bones.size(), true)};
    const auto frame_of = [&](int column) { return column * (result.frames() - 1) / (columns - 1); };
    // Source and result each have their own scale, since a stubby source with the target's legs is twice as large.
    std::array heights_m{tall_m * sizes[0], tall_m * sizes[1]};
    std::array<std::array<StickFigure, 2>, columns> figures;
    for (int column = 0; column < columns; ++column) {
        const std::vector<Placement>& joints = source.frames[frame_of(column)];
        auto& [before, after] = figures[column];
        before = {joints, joints[head].rotation * source.bind[head].rotation.conjugate(), sizes[0]};
        for (const Affine& world : world_transforms(target, result.poses[frame_of(column)]))
            after.joints.push_back({world.translation(), decompose(world).rotation});
        after.head_turn = after.joints[head].rotation * head_at_rest.conjugate();
        after.size = sizes[1];
        for (std::size_t side = 0; side < 2; ++side) {
            const std::vector<Placement>& own = figures[column][side].joints;
            const Vec3 hips_m = midpoint_of_pair(target, own, "thigh");
            for (BoneIndex bone = 0; bone < target.size(); ++bone) {
                if (!is_drawn[side][bone] || !descends_from(target, bone, find_bone(target, "pelvis"))) continue;
                const Vec3 offset_m = own[bone].position_m - hips_m;
                heights_m[side] =
                    std::max({heights_m[side], 2.1F * std::hypot(offset_m.x(), offset_m.z()) * row_px / figure_px,
                              2.1F * std::abs(offset_m.y())});
            }
        }
    }
    for (int column = 0; column < columns; ++column) {
        const auto left = static_cast<float>(2 * column * figure_px);
        sheet.text(left + 6, 34, fmt::format("frame {}: source", frame_of(column)));
        sheet.text(left + figure_px + 40, 34, "result");
        sheet.line({{left, 24}, {left, header_px + 2 * row_px}}, svg_faint, 1);
        for (std::size_t side = 0; side < 2; ++side) {
            const StickFigure& figure = figures[column][side];
            const Vec3 centre = midpoint_of_pair(target, figure.joints, "thigh");
            for (std::size_t row = 0; row < azimuths_deg.size(); ++row) {
                const Camera camera =
                    look_from(view_direction(azimuths_deg[row]), centre, heights_m[side], figure_px, row_px);
                const Vec2 corner(left + static_cast<float>(side * figure_px),
                                  static_cast<float>(header_px + row * row_px));
                const Vec2 floor = corner + Vec2(0, camera.project({centre.x(), 0, centre.z()}).y());
                if (floor.y() < corner.y() + row_px) sheet.line({floor, floor + Vec2(figure_px, 0)}, svg_faint, 1);
                draw_stick_figure(sheet, camera, corner, figure, target, is_drawn[side]);
            }
        }
    }
    return sheet.finish();
}

std::string seam_plot_svg(const SeamReading& reading) {
    constexpr int panel_px = 300;
    constexpr float base_px = 130;
    constexpr float rise_px = 85;
    constexpr std::ptrdiff_t most_steps_a_side = 20;
    SvgSheet sheet(panel_px * std::max(1, static_cast<int>(reading.worst.size())), 155);
    if (reading.worst.empty()) sheet.text(10, 20, "Nothing moves.");
    float left = 10;
    for (const WeighedCrossing& weighed : reading.worst) {
        const SeamCrossing& crossing = weighed.crossing;
        const std::ptrdiff_t side = std::min(most_steps_a_side, std::ssize(crossing.steps));
        std::vector<float> steps(crossing.steps.end() - side, crossing.steps.end());
        steps.push_back(crossing.closing_step);
        steps.insert(steps.end(), crossing.steps.begin(), crossing.steps.begin() + side);
        const float largest = std::max(*std::max_element(steps.begin(), steps.end()), 1e-3F);
        std::vector<Vec2> points;
        for (std::ptrdiff_t i = 0; i < std::ssize(steps); ++i) {
            points.emplace_back(left + (panel_px - 20.0F) * static_cast<float>(i) / static_cast<float>(2 * side),
                                base_px - rise_px * steps[i] / largest);
        }
        const Vec2 seam = points[side];
        // A closing frame is not played, so what it leaves is a jump and no step.
        if (reading.has_closing_frame) points.erase(points.begin() + side);
        const float share = std::max(weighed.pose_share, weighed.velocity_share);
        const char* colour = share > 1 ? svg_red : svg_ink;
        sheet.line({{left, base_px}, {left + panel_px - 20, base_px}}, svg_faint, 1);
        sheet.line({{seam.x(), base_px}, {seam.x(), base_px - rise_px}}, svg_faint, 1);
        sheet.line(points, svg_blue, 2);
        sheet.line({{seam.x(), base_px}, seam}, colour, 3);
        sheet.text(left, 16, fmt::format("{}: {:.0f}% of its limit", weighed.bone, 100 * share), colour);
        const std::string_view unit = unit_sign_of(crossing.kind);
        sheet.text(left, 32, fmt::format("step per frame, 0 to {:.1f}{}", largest, unit));
        sheet.text(left, 147, "last frames");
        sheet.text(seam.x() - 15, 147, "seam");
        sheet.text(left + panel_px - 90, 147, "first frames");
        left += panel_px;
    }
    return sheet.finish();
}

}  // namespace fitgate
