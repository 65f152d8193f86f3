#include <algorithm>

#include "qa/generate/body/body.h"
#include "qa/model/canonical_bones.h"

namespace fitgate::gen {
namespace {

/// One station of the model's leg, in metres.
struct LegRow {
    float y, z, half_width, front, back;
    float gain;
    Weights weights;
};

constexpr std::array<LegRow, 10> leg_rows{{
    {0, -0.084, 0.046, 0.188, 0.054, 0.2, {{{bone::foot, 1}}}},
    {0.038, -0.084, 0.046, 0.178, 0.056, 0.2, {{{bone::foot, 1}}}},
    {0.072, -0.083, 0.039, 0.082, 0.046, 0.3, {{{bone::foot, 0.9}, {bone::calf, 0.1}}}},
    {0.12, -0.08, 0.033, 0.038, 0.037, 0.4, {{{bone::calf, 0.8}, {bone::foot, 0.2}}}},
    {0.22, -0.068, 0.039, 0.040, 0.044, 0.55, {{{bone::calf, 1}}}},
    {0.355, -0.052, 0.053, 0.048, 0.064, 0.6, {{{bone::calf, 1}}}},
    {0.445, -0.042, 0.052, 0.050, 0.058, 0.6, {{{bone::calf, 0.92}, {bone::thigh, 0.08}}}},
    {0.519, -0.035, 0.053, 0.060, 0.052, 0.6, {{{bone::calf, 0.5}, {bone::thigh, 0.5}}}},
    {0.6, -0.035, 0.061, 0.066, 0.062, 0.7, {{{bone::thigh, 0.95}, {bone::calf, 0.05}}}},
    {0.765, -0.035, 0.077, 0.084, 0.086, 0.75, {{{bone::thigh, 1}}}},
}};

/// Eight columns, from the inner front round the outside to the inner side, as they leave the seat.
constexpr std::array<float, 8> leg_x{-0.72, 0, 0.72, 1, 0.72, 0, -0.72, -1};
constexpr std::array<float, 8> leg_z{0.72, 1, 0.72, 0, -0.72, -1, -0.72, 0};
constexpr std::array<float, 8> leg_turn_deg{30, 0, 45, 90, 135, 180, 150, 90};
constexpr float sole_height_m = 0.004F;

Point leg_point(const Physique& physique, std::size_t level, std::size_t column) {
    const LegRow& row = leg_rows[level];
    const float girth = physique.girth(row.gain, level >= thigh.level ? 1.02F : 0.93F) * (1 + 0.06F * physique.youth);
    const bool is_foot = level <= instep.level;
    float x = leg_x[column];
    float z = leg_z[column];
    Weights weights = row.weights;
    if (level <= toes.level && z >= 0) {
        if (z > 0) weights = mix(weights, {{{bone::ball, 1}}}, 0.6F);
        x = z > 0 ? 1.15F * x : x;
        z = z > 0 ? 0.55F + 0.45F * z : 0.3F;
    }
    const float depth_m = (z > 0 ? row.front : row.back) * (is_foot && z > 0 ? physique.foot_scale : girth);
    return {{physique.joints_m[bone::thigh].x() + x * row.half_width * girth,
             std::max(physique.height_m(row.y), sole_height_m), physique.depth_m(row.y, row.z) + z * depth_m},
            weights,
            {static_cast<float>(level), 0, leg_turn_deg[column], 0.53F + 0.45F * leg_x[column]}};
}

}  // namespace

void add_leg(Body& body, const Physique& physique) {
    Sheet& sheet = body.surface;
    Row lower;
    for (std::size_t level = 0; level < leg_rows.size(); ++level) {
        Row row;
        for (std::size_t column = 0; column < leg_x.size(); ++column) {
            row.push_back(sheet.add(leg_point(physique, level, column)));
        }
        if (level == 0) {
            for (const auto& [a, b, c, d] : {std::array{0, 7, 3, 2}, std::array{7, 6, 4, 3}}) {
                sheet.faces.push_back({{row[a], row[b], row[c], row[d]}, Zone::skin});
            }
            sheet.faces.push_back({{row[2], row[1], row[0]}, Zone::skin});
            sheet.faces.push_back({{row[6], row[5], row[4]}, Zone::skin});
        } else {
            sheet.bridge(lower, row, Zone::skin);
        }
        lower = std::move(row);
    }
    Row top = body.row(seat);
    top.push_back(sheet.add({{0, physique.height_m(0.822), physique.depth_m(0.822, -0.04)},
                             sheet.points[top.front()].weights,
                             {seat.level, 0, 90, 0}}));
    sheet.bridge(lower, top, Zone::underwear);
}

void add_drape(Body& body, const Physique& physique) {
    // The second column stands inside the leg, so that the leg's own half of the cloth shields it in a stride and
    // only a narrow gusset stretches between the two.
    constexpr std::array<float, 7> drape_x{0, 0.18, 0.86, 1, 0.78, 0.13, 0};
    constexpr std::array<float, 7> drape_z{0.93, 1, 0.87, 0, -0.76, -1, -1};
    Sheet& sheet = body.surface;
    const Row& top = body.row(seat);
    const Vec3 side_m = sheet.points[top[3]].base_m;
    const float thigh_edge_m = leg_point(physique, leg_rows.size() - 1, 3).base_m.x();
    const float half_width_m = std::max(side_m.x(), thigh_edge_m) + 0.012F;
    const float front_m = sheet.points[top.front()].base_m.z() - side_m.z();
    const float back_m = side_m.z() - sheet.points[top.back()].base_m.z();
    Row lower;
    for (auto level = static_cast<std::size_t>(ankle.level); level < leg_rows.size(); ++level) {
        const LegRow& leg = leg_rows[level];
        const float drop_m = side_m.y() - physique.height_m(leg.y);
        Row row;
        for (std::size_t column = 0; column < drape_x.size(); ++column) {
            const float depth_m = (drape_z[column] > 0 ? front_m + 0.028F : back_m + 0.004F) + 0.07F * drop_m;
            Weights weights = level < below_knee.level ? Weights{{{bone::calf, 1}}} : leg.weights;
            if (drape_z[column] < 0 && level != knee.level && std::abs(level - knee.level) < 2) {
                // A wider blend behind the knee lets the cloth crease there without turning inside out.
                weights = mix(Weights{{{bone::thigh, 1}}}, {{{bone::calf, 1}}}, level < knee.level ? 0.75F : 0.25F);
            }
            if (drape_x[column] == 0) weights = mix(weights, mirrored({.weights = weights}).weights, 0.5F);
            row.push_back(sheet.add({{drape_x[column] * (half_width_m + 0.11F * drop_m), physique.height_m(leg.y),
                                      side_m.z() - 0.02F * drop_m + drape_z[column] * depth_m},
                                     weights,
                                     {static_cast<float>(level), 0, 30.0F * column, 1.2F * drape_x[column]}}));
        }
        if (!lower.empty()) sheet.bridge(lower, row, Zone::skin, false);
        lower = std::move(row);
    }
    const std::size_t first = sheet.faces.size();
    sheet.bridge(lower, top, Zone::skin, false);
    // Split the other way, the front rises with the thigh under it.
    for (const std::size_t face : {first, first + 1}) sheet.faces[face].turn_diagonal();
}

}  // namespace fitgate::gen
