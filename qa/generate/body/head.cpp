#include <algorithm>
#include <cmath>

#include "qa/generate/body/body.h"
#include "qa/model/canonical_bones.h"

namespace fitgate::gen {
namespace {

/// One station of the head. Heights are shares of the head's, from the chin; the rest of its half width or depth.
struct HeadRow {
    float front_y, back_y, half_width, front, back;
    float softness;  ///< How much the row changes with build, youth and figure.
};

constexpr std::array<HeadRow, 8> head_rows{{
    {0, 0.2, 0.62, 0.80, 0.50, 1},
    {0.16, 0.27, 0.85, 0.93, 0.70, 0.7},
    {0.32, 0.36, 0.97, 0.97, 0.88, 0.3},
    {0.46, 0.46, 1, 0.97, 0.98, 0},
    {0.62, 0.57, 1, 0.98, 1.03, 0},
    {0.77, 0.68, 0.98, 0.93, 1.02, 0},
    {0.895, 0.85, 0.82, 0.74, 0.86, 0},
    {0.975, 0.965, 0.48, 0.42, 0.52, 0},
}};

constexpr std::size_t head_columns = 9;
constexpr std::array<float, head_columns> head_x{0, 0.4, 0.74, 0.94, 1, 0.94, 0.73, 0.39, 0};
constexpr std::array<float, head_columns> head_z{1, 0.95, 0.76, 0.42, 0, -0.4, -0.73, -0.93, -1};
constexpr float half_width_per_height = 0.375F;
constexpr float half_depth_per_height = 0.406F;

Point head_point(const Physique& physique, const Vec3& share, const Chart& chart) {
    const float height_m = physique.head_height_m;
    const float wider = 1 + 0.04F * physique.youth;
    return {{share.x() * half_width_per_height * wider * height_m, physique.stature_m + (share.y() - 1) * height_m,
             physique.joints_m[bone::head].z() + (0.07F + share.z() * half_depth_per_height) * height_m},
            {{{bone::head, 1}}},
            chart};
}

Row add_head_row(Sheet& sheet, const Physique& physique, const HeadRow& shape, Station station) {
    const float fuller =
        1 + shape.softness * (0.34F * physique.heaviness + 0.03F * physique.youth - 0.14F * physique.femininity);
    Row row;
    for (std::size_t column = 0; column < head_columns; ++column) {
        const float z = head_z[column];
        const Vec3 share(head_x[column] * shape.half_width * fuller,
                         std::lerp(shape.back_y, shape.front_y, 0.5F + 0.5F * z),
                         z * (z > 0 ? shape.front : shape.back));
        row.push_back(sheet.add(
            head_point(physique, share, {station.level, 0, 22.5F * column, head_x[column] * shape.half_width})));
    }
    return row;
}

}  // namespace

void add_head(Body& body, const Physique& physique) {
    Sheet& sheet = body.surface;
    body.row(under_jaw) = {sheet.add(head_point(physique, {0, 0.07, 0.1}, {under_jaw.level, 0, 90, 0}))};
    Station station = jaw;
    for (const HeadRow& shape : head_rows) {
        body.row(station) = add_head_row(sheet, physique, shape, station);
        sheet.bridge(body.row(station - 1), body.row(station), Zone::skin, false);
        station = station + 1;
    }
    body.row(head_top) = {sheet.add(head_point(physique, {0, 1, -0.05}, {head_top.level, 0, 90, 0}))};
    sheet.bridge(body.row(crown), body.row(head_top), Zone::skin, false);
}

void add_veil(Body& body, const Physique& physique) {
    constexpr std::array<HeadRow, 3> veil_rows{{
        {0.02, 0.1, 0.92, 0.9, 0.88, 0.4},
        {0.16, 0.2, 1.03, 0.97, 0.99, 0.3},
        {0.32, 0.33, 1.04, 0.99, 1.01, 0.2},
    }};
    Row lower;
    Station station = jaw;
    for (const HeadRow& shape : veil_rows) {
        Row row = add_head_row(body.surface, physique, shape, station);
        if (!lower.empty()) body.surface.bridge(lower, row, Zone::skin, false);
        lower = std::move(row);
        station = station + 1;
    }
    body.surface.bridge(lower, body.row(eye), Zone::skin, false);
}

Sheet make_nose(const Body& body, const Physique& physique) {
    const float size = 1 - 0.3F * physique.youth - 0.2F * physique.femininity + 0.18F * physique.old_age;
    Anchor at = centre_of(body, eye);
    at.origin = find_spot(body, cheek - 0.1F, 0).point;
    at.unit_m *= size;
    Sheet nose;
    const auto add = [&](float x, float y, float z) { return nose.add(at.at(x, y, z)); };
    const Row root{add(0, 0.5, -0.04),   add(-0.08, 0.42, -0.06), add(-0.2, -0.04, -0.08),
                   add(0, -0.12, -0.08), add(0.2, -0.04, -0.08),  add(0.08, 0.42, -0.06)};
    const PointIndex right = add(-0.065, 0.03, 0.19);
    const PointIndex left = add(0.065, 0.03, 0.19);
    nose.faces = {{{root[0], root[1], right}, Zone::skin},
                  {{root[1], root[2], right}, Zone::skin},
                  {{root[2], root[3], right}, Zone::skin},
                  {{root[3], left, right}, Zone::skin},
                  {{root[3], root[4], left}, Zone::skin},
                  {{root[4], root[5], left}, Zone::skin},
                  {{root[5], root[0], left}, Zone::skin},
                  {{root[0], right, left}, Zone::skin},
                  {{root[5], root[4], root[3], root[2], root[1], root[0]}, Zone::skin}};
    return nose;
}

Sheet make_ears(const Body& body) {
    const Anchor head = centre_of(body, eye);
    Sheet ears;
    for (const float side : {-1.0F, 1.0F}) {
        add_strand(ears,
                   {head.knot(0.95F * side, -0.4, 0.02, 0.07), head.knot(1.01F * side, -0.22, -0.02, 0.15),
                    head.knot(1.05F * side, 0.02, -0.06, 0.18), head.knot(1.05F * side, 0.14, -0.08, 0.1)},
                   Zone::skin, 6, 0.7);
    }
    return ears;
}

}  // namespace fitgate::gen
