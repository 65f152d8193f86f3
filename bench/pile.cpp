// Makes the piles by which a benchmark measures growth: many hair cards on one head, or many copies of one garment.

#include <iostream>
#include <random>

#include "qa/geometry/points.h"
#include "qa/geometry/topology.h"
#include "qa/io/asset_file.h"
#include "qa/io/files.h"
#include "qa/io/glb_writer.h"

namespace fitgate {
namespace {

const Part& largest_part(const Character& character) {
    return *std::ranges::max_element(character.parts, {}, [](const Part& part) { return part.mesh.triangles.size(); });
}

/// Cards 20 mm wide and 120 mm long, which start at the scalp and cross each other at all angles.
Part hair_on(const Part& body, int count) {
    constexpr int segments = 3;
    const Mesh& skin = body.mesh;
    Box figure;
    for (const Vec3& point : skin.positions) figure.extend(point);
    std::vector<std::uint32_t> scalp;
    for (std::uint32_t vertex = 0; vertex < skin.positions.size(); ++vertex) {
        if (skin.positions[vertex].y() > figure.max().y() - 0.07F) scalp.push_back(vertex);
    }
    Part hair{.name = "Hair"};
    Mesh& mesh = hair.mesh;
    mesh.joints = skin.joints;
    mesh.materials = {Material{.name = "Hair", .double_sided = true}};
    std::mt19937 random(count);
    const auto jitter = [&] { return Vec3(Vec3::NullaryExpr([&] { return random() % 2001 / 1000.0F - 1; })); };
    for (int card = 0; card < count; ++card) {
        const std::uint32_t root = scalp[random() % scalp.size()];
        const Vec3 up = (skin.normals.at(root) + 0.4F * jitter()).normalized();
        const Vec3 across = up.cross(jitter()).normalized();
        const Vec3 start = skin.positions[root] + 0.012F * up + 0.008F * jitter();
        for (std::uint32_t row = 0; row <= segments; ++row) {
            const Vec3 middle = start + 0.04F * row * (across.cross(up) + (0.3F - 0.1F * row) * up);
            const auto next = static_cast<std::uint32_t>(mesh.positions.size());
            for (const float side_m : {-0.01F, 0.01F}) {
                mesh.positions.emplace_back(middle + side_m * across);
                append_influences(mesh, skin.influences_of(root));
            }
            if (row > 0)
                mesh.triangles.insert(mesh.triangles.end(), {{next - 2, next - 1, next}, {next - 1, next + 1, next}});
        }
    }
    mesh.triangle_materials.assign(mesh.triangles.size(), 0);
    return hair;
}

/// Each 1.5 mm outside the last.
std::vector<Part> layers_of(const Part& garment, int count) {
    const WeldedMesh welded = weld(garment.mesh, garment.mesh.positions);
    Part layer{.name = garment.name};
    layer.mesh.joints = garment.mesh.joints;
    layer.mesh.materials = {Material{}};
    layer.mesh.triangles = welded.triangles;
    layer.mesh.triangle_materials.assign(welded.triangles.size(), 0);
    for (const std::uint32_t vertex : welded.vertices) {
        layer.mesh.positions.push_back(garment.mesh.positions[vertex]);
        append_influences(layer.mesh, garment.mesh.influences_of(vertex));
    }
    const std::vector<Vec3> normals = normals_by_area(layer.mesh.positions, welded.triangles);
    std::vector<Part> layers;
    for (int number = 0; number < count; ++number) {
        layers.push_back(layer);
        layers.back().name += std::to_string(number);
        for (std::size_t i = 0; i < normals.size(); ++i) layer.mesh.positions[i] += 0.0015F * normals[i];
    }
    return layers;
}

}  // namespace
}  // namespace fitgate

int main(int count, char** words) try {
    using namespace fitgate;
    const std::string_view kind = count == 5 ? words[1] : "";
    if (kind != "cards" && kind != "layers")
        throw std::invalid_argument(
            "Usage: fitgate_pile cards BODY N OUT.glb, or fitgate_pile layers GARMENT N OUT.glb");
    Character character = read_asset(words[2]).character;
    const Part& source = largest_part(character);
    character.parts =
        kind == "cards" ? std::vector{hair_on(source, std::stoi(words[3]))} : layers_of(source, std::stoi(words[3]));
    write_atomically(words[4], encode_glb(character));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
