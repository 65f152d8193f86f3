#include "qa/generate/body/body.h"

#include <algorithm>
#include <cmath>

#include "qa/model/canonical_bones.h"

namespace fitgate::gen {
namespace {

Vec3 face_normal(const Sheet& sheet, const Face& face) {
    const auto at = [&](int corner) -> const Vec3& { return sheet.points[face.corners[corner % face.size]].base_m; };
    return (at(2) - at(0)).cross(at(3) - at(1)).normalized();
}

/// Where a joint closes, the layers keep their order only if they are stacked towards the crease's open side.
void steer_out_of_creases(Point& point) {
    const Chart& at = point.chart;
    const bool is_by_armpit = at.reach <= deltoid.reach && (at.level == chest.level || at.level == collarbone.level);
    if (is_by_armpit && std::abs(at.turn_deg - 90) == 30) {
        point.out = {point.out.x(), 0.9F * point.out.y(), at.turn_deg < 90 ? 1.0F : -1.0F};
    }
    if (at.level == seat.level && at.turn_deg < 90) point.out.y() += 0.8F;
}

/// Sets `out` for the points from `first_point` on, from the left-hand faces from `first_face` on.
void aim_points(Sheet& sheet, std::size_t first_point, std::size_t first_face) {
    std::vector<Vec3> normals;
    for (std::size_t face = first_face; face < sheet.faces.size(); ++face) {
        normals.push_back(face_normal(sheet, sheet.faces[face]));
        for (const PointIndex point : sheet.faces[face]) {
            if (point >= first_point) sheet.points[point].out += normals.back();
        }
    }
    for (Point& point : std::span(sheet.points).subspan(first_point)) {
        if (point.base_m.x() == 0) point.out.x() = 0;
        point.out.normalize();
    }
    std::vector<float> least_cosine(sheet.points.size(), 1);
    for (std::size_t face = first_face; face < sheet.faces.size(); ++face) {
        for (const PointIndex point : sheet.faces[face]) {
            least_cosine[point] =
                std::min(least_cosine[point], sheet.points[point].out.dot(normals[face - first_face]));
        }
    }
    for (std::size_t index = first_point; index < sheet.points.size(); ++index) {
        Point& point = sheet.points[index];
        point.out /= std::max(least_cosine[index], 0.85F);
        steer_out_of_creases(point);
        // Cloth lies thinner on fingers, which would merge, and under the foot, which stands on the ground.
        if (point.chart.reach >= knuckles.reach) point.out *= 0.4F;
        if (point.chart.level == sole.level) point.out.y() = -0.3F;
    }
}

void add_right_half(Body& body) {
    Sheet& sheet = body.surface;
    Row twins(sheet.points.size());
    for (std::size_t index = 0; index < twins.size(); ++index) {
        const bool is_shared = sheet.points[index].base_m.x() == 0;
        twins[index] = is_shared ? static_cast<PointIndex>(index) : sheet.add(mirrored(sheet.points[index]));
    }
    const auto left_count = static_cast<int>(sheet.faces.size());
    for (int index = 0; index < left_count; ++index) {
        Face face = sheet.faces[index];
        for (int i = 0; i < face.size; ++i) face.corners[i] = twins[face.corners[i]];
        std::reverse(face.corners.begin() + 1, face.corners.begin() + face.size);
        sheet.faces.push_back(face);
    }
    for (std::vector<int>& faces : body.faces) {
        for (std::size_t i = 0, count = faces.size(); i < count; ++i) faces.push_back(faces[i] + left_count);
    }
}

}  // namespace

Point mirrored(Point point) {
    point.base_m.x() *= -1;
    point.out.x() *= -1;
    point.chart.across *= -1;
    for (Pull& pull : point.weights) pull.bone = bone::opposite(pull.bone);
    return point;
}

Body make_body(const Physique& physique) {
    Body body;
    Sheet& sheet = body.surface;
    sheet.points.reserve(1024);
    sheet.faces.reserve(1024);
    const auto add = [&](Form form, void (*add_form)(Body&, const Physique&)) {
        const auto first = static_cast<int>(sheet.faces.size());
        add_form(body, physique);
        for (int face = first; face < std::ssize(sheet.faces); ++face) {
            body.faces[static_cast<std::size_t>(form)].push_back(face);
        }
    };
    add(Form::trunk, add_trunk);
    add(Form::arms, add_arm);
    add(Form::legs, add_leg);
    add(Form::head, add_head);
    aim_points(sheet, 0, 0);
    const std::size_t skin_points = sheet.points.size();
    const std::size_t skin_faces = sheet.faces.size();
    add(Form::drape, add_drape);
    add(Form::veil, add_veil);
    aim_points(sheet, skin_points, skin_faces);
    add_right_half(body);
    for (int point = 0; point < std::ssize(sheet.points); ++point) sheet.points[point].source = point;
    for (int face = 0; face < std::ssize(sheet.faces); ++face) sheet.faces[face].source = face;
    return body;
}

Anchor centre_of(const Body& body, Station station) {
    if (station.level < seat.level || station.level >= head_top.level)
        throw Unmakeable("that station has no centre.\nGive one from seat to crown.");
    const Row& row = body.row(station);
    const std::vector<Point>& points = body.surface.points;
    const Point middle = mix(points[row.front()], points[row.back()], 0.5F);
    return {{middle.base_m, middle.weights}, points[row[row.size() / 2]].base_m.x()};
}

Spot find_spot(const Body& body, Station station, float turn_deg) {
    const std::span<const int> faces = body.faces_of(station.level > throat.level ? Form::head : Form::trunk);
    const Vec2 wanted(std::abs(turn_deg), station.level);
    for (const int index : faces.first(faces.size() / 2)) {
        const Face& face = body.surface.faces[index];
        const auto corner = [&](int i) -> const Point& { return body.surface.points[face.corners[i]]; };
        const auto place = [&](int i) {
            const Chart& chart = corner(i).chart;
            // The top of the head is at every turn.
            return Vec2(chart.level == head_top.level ? wanted.x() : chart.turn_deg, chart.level);
        };
        if (std::abs(place(0).y() - station.level) > 1) continue;
        for (int i = 1; i + 1 < face.size; ++i) {
            Eigen::Matrix2f edges;
            edges << place(i) - place(0), place(i + 1) - place(0);
            const Vec2 shares = edges.inverse() * (wanted - place(0));
            if (!(shares.minCoeff() > -1e-4F && shares.sum() < 1.0001F)) continue;
            const Point far = mix(corner(i), corner(i + 1), shares.y() / std::max(shares.sum(), 1e-6F));
            const Point point = mix(corner(0), far, shares.sum());
            return {turn_deg < 0 ? mirrored(point) : point, index};
        }
    }
    throw Unmakeable("that place is not on the trunk or the head.\nGive a station from seat to head_top.");
}

}  // namespace fitgate::gen
