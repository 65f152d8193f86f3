#include "qa/armor/draft/shapes.h"

#include <algorithm>

#include "qa/armor/draft/palette.h"

namespace fitgate::armor {
namespace {

using PointRow = std::vector<Vec3>;

/// To 10 µm, which hides the last digits of a sine, and shuts a ring exactly.
Vec3 snapped(const Vec3& point_m) {
    return ((point_m * 1e5F).array().round() / 1e5F + 0.0F).matrix();
}

/// Its vertices are its own, so that it has one colour.
void add_band(Mesh& mesh, const PointRow& from, const PointRow& to, std::size_t swatch) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const auto count = static_cast<std::uint32_t>(from.size());
    for (const PointRow* row : {&from, &to}) std::ranges::transform(*row, std::back_inserter(mesh.positions), snapped);
    mesh.uvs.resize(mesh.positions.size(), swatch_uv(swatch));
    const auto add = [&](const Triangle& triangle) {
        const Corners corners{mesh.positions[triangle[0]], mesh.positions[triangle[1]], mesh.positions[triangle[2]]};
        if (area_of(corners) > 1e-9F) mesh.triangles.push_back(triangle);
    };
    for (std::uint32_t i = 0; i + 1 < count; ++i) {
        const std::array<std::uint32_t, 4> quad{first + i, first + i + 1, first + count + i + 1, first + count + i};
        // The diagonals mirror each other about the front.
        const std::uint32_t start = 2 * i + 1 < count ? 0 : 1;
        add({quad[start], quad[start + 1], quad[start + 2]});
        add({quad[start], quad[start + 2], quad[(start + 3) % 4]});
    }
}

void add_form(Mesh& mesh, const Rings& wall, float turn_rad, const Vec3& size_m) {
    const auto row_of = [&](const Ring& ring) {
        PointRow row;
        for (int i = 0; i <= wall.sides; ++i) {
            const float angle_rad = radians(ring.half_arc_deg) * (2.0F * i / wall.sides - 1);
            const float keel = wall.keel * std::max(1 - std::abs(angle_rad) / radians(40), 0.0F);
            row.push_back(on_slot(ring.along + ring.tilt * std::cos(angle_rad), ring.radius * (1 + keel),
                                  angle_rad + turn_rad, size_m));
        }
        if (ring.half_arc_deg == 180) row.back() = row.front();
        return row;
    };
    for (std::size_t i = 0; i + 1 < wall.rings.size(); ++i)
        add_band(mesh, row_of(wall.rings[i]), row_of(wall.rings[i + 1]), wall.rings[i].swatch);
}

void add_form(Mesh& mesh, const Solid& solid, float turn_rad, const Vec3& size_m) {
    const Vec3 foot_m = on_slot(solid.along, solid.radius, turn_rad, size_m);
    const Vec3 outwards = Vec3(std::sin(turn_rad) / size_m.x(), 0, std::cos(turn_rad) / size_m.z()).normalized();
    const Vec3 across = Vec3::UnitY().cross(outwards);
    const auto row_at = [&](float height, float width) {
        const float reach = solid.is_dome ? width / 2 : width / std::sqrt(2.0F);
        PointRow row;
        for (int i = 0; i <= solid.sides; ++i) {
            const float angle_rad = 2 * pi * (i % solid.sides + (solid.is_dome ? 0 : 0.5F)) / solid.sides;
            const float along_m = reach * solid.size_m.y() * -std::cos(angle_rad) + solid.lean_m * height * height;
            row.emplace_back(foot_m + reach * solid.size_m.x() * std::sin(angle_rad) * across +
                             along_m * Vec3::UnitY() + height * solid.size_m.z() * outwards);
        }
        return row;
    };
    std::vector<PointRow> rows{row_at(0, 0), row_at(0, 1)};
    if (!solid.is_dome) rows.push_back(row_at(1, solid.taper));
    for (int step = 1; solid.is_dome && step < solid.steps; ++step) {
        const float height = static_cast<float>(step) / solid.steps;
        rows.push_back(row_at(height, std::lerp(1 - height, std::sqrt(1 - height * height), solid.taper)));
    }
    rows.push_back(row_at(1, 0));
    for (std::size_t i = 0; i + 1 < rows.size(); ++i) add_band(mesh, rows[i], rows[i + 1], solid.swatch);
}

}  // namespace

Mesh build_shapes(std::span<const PieceShape> shapes, const Vec3& slot_size_m) {
    Mesh mesh;
    for (const PieceShape& shape : shapes) {
        for (const float turn_deg : shape.turns_deg)
            std::visit([&](const auto& form) { add_form(mesh, form, radians(turn_deg), slot_size_m); }, shape.form);
    }
    mesh.materials = {palette_material(0)};
    mesh.triangle_materials.assign(mesh.triangles.size(), 0);
    return mesh;
}

}  // namespace fitgate::armor
