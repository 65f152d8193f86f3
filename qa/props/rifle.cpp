#include "qa/props/prop.h"

namespace fitgate {
namespace {

/// A cross-section: how far along the rifle it is, its middle from front to back, and its half width and half depth.
struct RifleSection {
    float y_m, z_m, half_x_m, half_z_m;
};

void add_rifle_piece(Mesh& mesh, std::uint32_t material, std::initializer_list<RifleSection> sections) {
    constexpr std::uint32_t sides = 8;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const RifleSection& section : sections) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const float angle = 2 * pi * (static_cast<float>(side) + 0.5F) / sides;
            mesh.positions.emplace_back(section.half_x_m * std::sin(angle), section.y_m,
                                        section.z_m + section.half_z_m * std::cos(angle));
        }
    }
    const auto last = static_cast<std::uint32_t>(mesh.positions.size()) - sides;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const std::uint32_t next = (side + 1) % sides;
        for (std::uint32_t ring = first; ring < last; ring += sides) {
            mesh.triangles.push_back({ring + side, ring + next, ring + sides + next});
            mesh.triangles.push_back({ring + side, ring + sides + next, ring + sides + side});
        }
        if (side == 0 || next == 0) continue;
        mesh.triangles.push_back({first, first + next, first + side});
        mesh.triangles.push_back({last, last + side, last + next});
    }
    mesh.triangle_materials.resize(mesh.triangles.size(), material);
}

}  // namespace

Character rifle_model() {
    enum : std::uint32_t { wood, steel };
    Mesh mesh;
    mesh.materials = {
        {.name = "walnut", .base_colour = {0.2F, 0.08F, 0.03F, 1}},
        {.name = "gunmetal", .base_colour = {0.06F, 0.065F, 0.07F, 1}, .metallic = 1, .roughness = 0.45F}};
    add_rifle_piece(mesh, wood,
                    {{-0.45, 0.04, 0.02, 0.062},
                     {-0.26, 0.022, 0.018, 0.036},
                     {-0.22, 0.012, 0.016, 0.02},
                     {-0.14, 0.004, 0.016, 0.02},
                     {-0.09, 0.004, 0.02, 0.026},
                     {0.12, 0, 0.019, 0.022},
                     {0.52, -0.004, 0.015, 0.016}});
    add_rifle_piece(mesh, steel, {{-0.11, -0.022, 0.015, 0.015}, {0.05, -0.022, 0.015, 0.015}});  // The action.
    add_rifle_piece(mesh, steel, {{0.04, -0.016, 0.01, 0.01}, {0.65, -0.012, 0.008, 0.008}});     // The barrel.
    add_rifle_piece(mesh, steel, {{-0.05, 0.04, 0.012, 0.03}, {0.02, 0.034, 0.012, 0.022}});      // The magazine.
    add_rifle_piece(mesh, steel, {{-0.11, 0.036, 0.004, 0.014}, {-0.06, 0.04, 0.004, 0.016}});    // The trigger guard.
    add_rifle_piece(mesh, steel, {{0.61, -0.025, 0.003, 0.008}, {0.63, -0.027, 0.003, 0.011}});   // The foresight.
    bind_rigidly(mesh, {0});
    return {
        "rifle", {{{"rifle", no_bone, {}, false}}}, {{.name = "rifle", .role = Role::rigid, .mesh = std::move(mesh)}}};
}

}  // namespace fitgate
