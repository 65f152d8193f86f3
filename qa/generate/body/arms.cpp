#include <cmath>

#include "qa/generate/body/body.h"
#include "qa/model/canonical_bones.h"

namespace fitgate::gen {
namespace {

/// One station of the model's arm. `along` is 0 at the shoulder joint, 1 at the elbow and 2 at the wrist.
struct ArmRow {
    float along, half_height_m, half_depth_m, gain;
    Weights weights;
};

constexpr std::array<ArmRow, 7> arm_rows{{
    {0.2, 0.054, 0.056, 0.7, {{{bone::upperarm, 0.932}, {bone::clavicle, 0.068}}}},
    {0.56, 0.05, 0.051, 0.8, {{{bone::upperarm, 1}}}},
    {0.82, 0.042, 0.042, 0.75, {{{bone::upperarm, 0.95}, {bone::lowerarm, 0.05}}}},
    {1, 0.039, 0.04, 0.65, {{{bone::upperarm, 0.5}, {bone::lowerarm, 0.5}}}},
    {1.25, 0.041, 0.044, 0.65, {{{bone::lowerarm, 1}}}},
    {1.9, 0.025, 0.03, 0.45, {{{bone::lowerarm, 1}}}},
    {2.02, 0.021, 0.03, 0.35, {{{bone::lowerarm, 0.4}, {bone::hand, 0.6}}}},
}};

Point hand_point(const Vec3& position_m, const Weights& weights, float reach) {
    return {position_m, weights, {collarbone.level, reach, 90, 4}};
}

/// Three joints from `first` on, grown from four points that run anticlockwise about the finger.
void add_finger(Sheet& sheet, const Physique& physique, Row base, BoneIndex first, float half_width_m) {
    const std::vector<Vec3>& joints = physique.joints_m;
    const Vec3 along = (joints[first + 3] - joints[first + 1]).normalized();
    const auto at = [&](int corner) -> Vec3 { return sheet.points[base[corner]].base_m; };
    const Vec3 edge = at(1) - at(0) + at(2) - at(3);
    const Vec3 u = (edge - edge.dot(along) * along).normalized();
    const Vec3 v = along.cross(u);
    for (int joint = 1; joint <= 3; ++joint) {
        const Weights weights = mix(Weights{{{first + joint - 1, 1}}}, {{{first + joint, 1}}}, joint == 3 ? 0 : 0.5F);
        const float half_m = half_width_m * physique.hand_scale * (joint == 3 ? 0.72F : 1);
        Row ring;
        for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
            const Vec3 position_m = joints[first + joint] + half_m * (corner.x() * u + corner.y() * v);
            ring.push_back(sheet.add(hand_point(position_m, weights, knuckles.reach + joint)));
        }
        sheet.bridge(base, ring, Zone::skin);
        base = std::move(ring);
    }
    sheet.faces.push_back({{base[0], base[1], base[2], base[3]}, Zone::skin});
}

/// `cuff` runs from the front down, round the back and over the top.
void add_hand(Sheet& sheet, const Physique& physique, const Row& cuff) {
    const std::vector<Vec3>& joints = physique.joints_m;
    const float scale = physique.hand_scale;
    constexpr std::array<float, 8> palm_y{-0.002, -0.023, -0.022, -0.019, -0.002, 0.016, 0.019, 0.016};
    constexpr std::array<float, 8> palm_z{0.053, 0.032, 0.003, -0.03, -0.046, -0.03, 0.003, 0.034};
    Row middle;
    for (std::size_t i = 0; i < palm_y.size(); ++i) {
        const Vec3 position_m = joints[bone::hand] + scale * Vec3(0.062, palm_y[i], palm_z[i]);
        middle.push_back(sheet.add(hand_point(position_m, {{{bone::hand, 1}}}, palm.reach)));
    }
    const std::size_t thumb_socket = sheet.faces.size();
    sheet.bridge(cuff, middle, Zone::skin);
    const Face socket = sheet.faces[thumb_socket];
    sheet.faces.erase(sheet.faces.begin() + static_cast<std::ptrdiff_t>(thumb_socket));
    add_finger(sheet, physique, Row(socket.begin(), socket.end()), bone::thumb, 0.0125F);

    constexpr std::array fingers{bone::index, bone::middle, bone::ring, bone::pinky};
    Row under;
    Row over;
    for (std::size_t gap = 0; gap <= fingers.size(); ++gap) {
        const BoneIndex before = fingers[gap == 0 ? 0 : gap - 1];
        const BoneIndex after = fingers[std::min(gap, fingers.size() - 1)];
        Vec3 position_m = 0.5F * (joints[before] + joints[after]);
        if (before == after) position_m.z() += scale * (gap == 0 ? 0.013F : -0.012F);
        const Weights weights = mix({{{bone::hand, 1}}}, mix(Weights{{{before, 1}}}, {{{after, 1}}}, 0.5F), 0.45F);
        const Vec3 up_m(0, 0.015F * scale, 0);
        under.push_back(sheet.add(hand_point(position_m - up_m, weights, knuckles.reach)));
        over.push_back(sheet.add(hand_point(position_m + up_m, weights, knuckles.reach)));
    }
    sheet.bridge(std::span(middle).first(5), under, Zone::skin, false);
    sheet.bridge(Row{middle[4], middle[5], middle[6], middle[7], middle[0]}, Row(over.rbegin(), over.rend()),
                 Zone::skin, false);
    sheet.faces.push_back({{middle[0], under[0], over[0]}, Zone::skin});
    sheet.faces.push_back({{middle[4], over[4], under[4]}, Zone::skin});
    for (std::size_t i = 0; i < fingers.size(); ++i) {
        add_finger(sheet, physique, {under[i], under[i + 1], over[i + 1], over[i]}, fingers[i], 0.0112F);
    }
}

/// Keeps the faces from the armhole to the first ring from turning inside out when the arm is lowered.
void shape_armpit(Sheet& sheet, const Row& ring, float girth) {
    for (std::size_t column = 0; column < ring.size(); ++column) {
        const float lowness = std::sin(radians(45.0F * column));
        Point& point = sheet.points[ring[column]];
        point.base_m.x() += 0.017F * girth * std::max(lowness + 0.2F, 0.0F);
        point.weights[0].weight -= 0.027F * lowness;
        point.weights[1].weight += 0.027F * lowness;
    }
    for (const std::size_t column : {0, 2, 3, 4})
        sheet.faces[sheet.faces.size() - ring.size() + column].turn_diagonal();
}

}  // namespace

void add_arm(Body& body, const Physique& physique) {
    Sheet& sheet = body.surface;
    const Row& low = body.row(chest);
    const Row& middle = body.row(collarbone);
    const Row& high = body.row(shoulder);
    Row inner{middle[2], low[2], low[3], low[4], middle[4], high[4], high[3], high[2]};
    const std::vector<Vec3>& joints = physique.joints_m;
    for (const ArmRow& row : arm_rows) {
        const BoneIndex from = row.along <= 1 ? bone::upperarm : bone::lowerarm;
        const Vec3 centre_m = joints[from] + (row.along - (row.along <= 1 ? 0 : 1)) * (joints[from + 1] - joints[from]);
        const float girth = physique.girth(row.gain, 0.84) * (1 + 0.06F * physique.youth);
        Row ring;
        for (std::size_t column = 0; column < inner.size(); ++column) {
            const float angle = radians(45.0F * column);
            Chart chart = sheet.points[inner[column]].chart;
            chart.reach += 1;
            chart.across += 0.45F;
            const Vec3 offset_m(0, -std::sin(angle) * row.half_height_m, std::cos(angle) * row.half_depth_m);
            ring.push_back(sheet.add({centre_m + girth * offset_m, row.weights, chart}));
        }
        sheet.bridge(inner, ring, Zone::skin);
        if (&row == arm_rows.data()) shape_armpit(sheet, ring, girth);
        inner = std::move(ring);
    }
    add_hand(sheet, physique, inner);
}

}  // namespace fitgate::gen
