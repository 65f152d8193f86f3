#include "tests/suite/studio.h"

#include <nlohmann/json.hpp>

#include "qa/io/glb_writer.h"
#include "qa/io/hash.h"

namespace fitgate::testing {

Character tube_file(const std::string& name, float radius_m, float bottom_m, float top_m, float swelling_m) {
    constexpr std::uint32_t sides = 16;
    constexpr std::uint32_t rings = 9;
    Part part{name};
    Mesh& mesh = part.mesh;
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const bool is_swollen = (ring == 4 || ring == 5) && side < 2;
            const float radius = radius_m + (is_swollen ? swelling_m : 0);
            const float angle = 2 * pi * side / sides;
            mesh.positions.emplace_back(radius * std::sin(angle), std::lerp(bottom_m, top_m, ring / (rings - 1.0F)),
                                        radius * std::cos(angle));
            const std::uint32_t here = ring * sides + side;
            const std::uint32_t next = ring * sides + (side + 1) % sides;
            if (ring + 1 < rings)
                mesh.triangles.insert(mesh.triangles.end(),
                                      {{here, next, next + sides}, {here, next + sides, here + sides}});
        }
    }
    mesh.materials = {{name}};
    mesh.triangle_materials.assign(mesh.triangles.size(), 0);
    bind_rigidly(mesh, {0});
    return {name, {{{"spine"}, {"head", 0, {Vec3(0, 1, 0)}}}}, {part}};
}

Studio::Studio() {
    write_model("body", tube_file("body", 0.1F, 0, 1));
    write_model("vests/silk", tube_file("silk", 0.105F, 0.3F, 0.7F));
    write_wool_vest(0);
    write_model("coats/long", tube_file("long", 0.115F, 0.1F, 0.8F));
    write_model("coats/short", tube_file("short", 0.115F, 0.2F, 0.8F));
    Character rig = tube_file("rig", 1, 0, 1);
    rig.parts.clear();
    const Quat leaning(Eigen::AngleAxisf(0.4F, Vec3::UnitZ()));
    const Clip lean{"lean", {{0, {}, {Interpolation::linear, {0, 0.2F}, {Quat::Identity(), leaning}}}}};
    folder.write("clips/lean.glb", encode_glb(rig, {&lean, 1}));
    write_suite();
}

void Studio::write_wool_vest(float swelling_m) const {
    write_model("vests/wool", tube_file("wool", 0.105F, 0.3F, 0.7F, swelling_m));
}

void Studio::write_model(const std::string& name, const Character& character) const {
    folder.write(name + ".glb", encode_glb(character));
}

void Studio::write_suite(const std::string& keys) const {
    folder.write("suite.json", "{" + keys + R"(
        // Four outfits, at rest and leaning.
        "gates": ["poke"], "clips": "clips/*.glb",
        "subjects": [{"kind": "files", "body": "body.glb", "wear": ["vests/*.glb", "coats/*.glb"]}]})");
}

Outcome Studio::run(std::vector<std::string> more, const std::string& out) const {
    if (std::find(more.begin(), more.end(), "--max-images") == more.end()) more.emplace_back("--no-images");
    more.insert(more.begin(), {"run", folder / "suite.json", "--cache", folder / "cache", "--out", folder / out});
    return run_fitgate(more);
}

Outcome Studio::accept(const std::string& reason, std::vector<std::string> more) const {
    more.insert(more.begin(), {"accept", folder / "reports", "--reason", reason});
    return run_fitgate(more);
}

nlohmann::json Studio::json(const std::string& name) const {
    return nlohmann::json::parse(text(name));
}

int Studio::cases_run() const {
    return json("reports/timings.json").at("cases_run");
}

std::map<std::string, std::string> Studio::reports(const std::string& out) const {
    std::map<std::string, std::string> hashes;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / out)) {
        const std::string name = entry.path().lexically_relative(folder / out).string();
        if (entry.is_regular_file() && name != "timings.json") hashes[name] = content_hash(read_file(entry.path()));
    }
    return hashes;
}

}  // namespace fitgate::testing
