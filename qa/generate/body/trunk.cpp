#include <algorithm>
#include <cmath>

#include "qa/generate/body/body.h"
#include "qa/model/canonical_bones.h"

namespace fitgate::gen {
namespace {

/// One station of the model's trunk, in metres.
struct TrunkRow {
    float y, z, half_width, front, back;
    float front_dip, back_dip;  ///< How much lower than its sides the row is.
    float gain, belly_gain, feminine;
    Weights weights;
};

constexpr std::array<TrunkRow, 9> trunk_rows{{
    {0.885, -0.035, 0.170, 0.092, 0.116, 0.03, 0.025, 0.72, 0.8, 1.03, {{{bone::pelvis, 1}}}},
    {0.975, -0.033, 0.160, 0.098, 0.108, 0.01, 0, 0.85, 1.45, 0.99, {{{bone::pelvis, 1}}}},
    {1.075, -0.028, 0.145, 0.098, 0.088, 0.01, 0, 1.1, 1.9, 0.8, {{{bone::spine_01, 0.8}, {bone::spine_02, 0.2}}}},
    {1.19, -0.028, 0.153, 0.108, 0.096, 0, 0, 0.85, 1.25, 0.82, {{{bone::spine_02, 0.75}, {bone::spine_03, 0.25}}}},
    {1.32, -0.038, 0.168, 0.122, 0.108, 0.025, 0, 0.6, 0.65, 0.86, {{{bone::spine_03, 1}}}},
    {1.39, -0.048, 0.178, 0.108, 0.100, 0.005, 0, 0.58, 0.55, 0.86, {{{bone::spine_03, 1}}}},
    {1.452, -0.053, 0.172, 0.068, 0.070, 0.02, 0, 0.58, 0.55, 0.87, {{{bone::spine_03, 1}}}},
    {1.487,
     -0.053,
     0.062,
     0.052,
     0.054,
     0.028,
     -0.005,
     0.55,
     0.6,
     0.84,
     {{{bone::spine_03, 0.75}, {bone::neck, 0.25}}}},
    {1.59, -0.034, 0.050, 0.048, 0.048, 0.02, 0, 0.45, 0.5, 0.84, {{{bone::head, 0.8}, {bone::neck, 0.2}}}},
}};

constexpr int trunk_columns = 7;
constexpr std::array<float, trunk_columns> trunk_x{0, 0.48, 0.87, 1, 0.87, 0.48, 0};
constexpr std::array<float, trunk_columns> trunk_z{1, 0.94, 0.6, 0, -0.6, -0.94, -1};
constexpr float model_chest_m = 0.168F;

Weights trunk_weights(const TrunkRow& row, Station station, int column) {
    const bool is_middle = column == 0 || column == trunk_columns - 1;
    const bool is_side = std::abs(column - 3) <= 1;
    const Weights thighs = mix(Weights{{{bone::thigh, 1}}}, {{{bone::opposite(bone::thigh), 1}}}, is_middle ? 0.5F : 0);
    constexpr std::array<float, trunk_columns> thigh_shares{0.38, 0.48, 0.4, 0.44, 0.44, 0.1, 0.22};
    if (station.level == seat.level) return mix(row.weights, thighs, thigh_shares[column]);
    if (station.level == hip.level && column < 3) return mix(row.weights, thighs, 0.075F);
    if (!is_side) return row.weights;
    if (station.level == chest.level) return mix(row.weights, {{{bone::upperarm, 1}}}, 0.21F);
    if (station.level == collarbone.level)
        return {{{bone::clavicle, 0.565}, {bone::spine_03, 0.25}, {bone::upperarm, 0.185}}};
    if (station.level == shoulder.level) return {{{bone::clavicle, 0.675}, {bone::upperarm, 0.325}}};
    return row.weights;
}

Point trunk_point(const Physique& physique, Station station, int column) {
    const TrunkRow& row = trunk_rows.at(static_cast<std::size_t>(station.level - seat.level));
    const bool is_neck = station.level >= neck_base.level;
    const bool is_belly = station.level == waist.level || station.level == hip.level;
    const float angle = radians(30.0F * column);
    const float x = is_neck && column % 6 != 0 ? std::sin(angle) : trunk_x[column];
    const float z = is_neck ? std::cos(angle) : trunk_z[column];
    float girth = physique.girth(row.gain, row.feminine);
    if (is_neck) girth *= 1 + 0.12F * physique.youth;
    if (is_belly) girth *= 1 + 0.06F * (physique.youth + physique.old_age);
    float depth_m = row.back * girth;
    if (z > 0) {
        depth_m = row.front * girth * (1 + row.belly_gain * physique.heaviness) / (1 + row.gain * physique.heaviness);
        if (station.level == chest.level && column < 3) {
            depth_m += physique.femininity * physique.breadth * (column == 1 ? 0.034F : 0.022F);
        }
    }
    const float y_m = row.y - (z > 0 ? row.front_dip : row.back_dip) * z * z;
    return {{x * row.half_width * girth, physique.height_m(y_m), physique.depth_m(row.y, row.z) + z * depth_m},
            trunk_weights(row, station, column),
            {station.level, 0, 30.0F * column, x * row.half_width / model_chest_m}};
}

/// Cloth that is cut from a twisted quad would not lie parallel to cloth that keeps it whole.
void split_in_two(Sheet& sheet, std::size_t quad) {
    const Face whole = sheet.faces[quad];
    sheet.faces[quad].size = 3;
    sheet.faces.push_back({{whole.corners[0], whole.corners[2], whole.corners[3]}, whole.zone});
}

}  // namespace

void add_trunk(Body& body, const Physique& physique) {
    Sheet& sheet = body.surface;
    for (Station station = seat; station.level <= throat.level; station = station + 1) {
        Row& row = body.row(station);
        for (int column = 0; column < trunk_columns; ++column) {
            row.push_back(sheet.add(trunk_point(physique, station, column)));
        }
        if (station.level == seat.level) continue;
        const bool is_modest = physique.is_feminine || physique.youth > 0;
        const bool is_clothed = station.level == hip.level || (is_modest && station.level <= collarbone.level);
        const Zone zone = is_clothed ? Zone::underwear : Zone::skin;
        const std::size_t first = sheet.faces.size();
        const std::span<const PointIndex> lower = body.row(station - 1);
        if (station.level == collarbone.level || station.level == shoulder.level) {  // The armhole.
            sheet.bridge(lower.first(3), std::span(row).first(3), zone, false);
            sheet.bridge(lower.last(3), std::span(row).last(3), zone, false);
            for (const std::size_t face : {first + 1, first + 2}) split_in_two(sheet, face);
        } else {
            sheet.bridge(lower, row, zone, false);
        }
    }
    Point inside_head = centre_of(body, throat).origin;
    inside_head.chart = {throat.level, 0, 90, 0};
    sheet.bridge(body.row(throat), Row{sheet.add(inside_head)}, Zone::skin, false);
}

}  // namespace fitgate::gen
