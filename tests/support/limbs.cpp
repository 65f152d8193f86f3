#include "tests/support/limbs.h"

#include "tests/support/harness.h"
#include "tests/support/mesh_edit.h"

namespace fitgate::testing {

Radius constant_radius(float radius_m) {
    return [=](float, float) { return radius_m; };
}

Radius with_lump(float radius_m, float height_m, float at_x_m) {
    return [=](float x_m, float angle_rad) {
        constexpr float foot_m = 0.04F;
        const float away_m = std::hypot(x_m - at_x_m, std::remainder(angle_rad, 2 * pi) * radius_m);
        return radius_m + (away_m < foot_m ? height_m * (1 + std::cos(pi * away_m / foot_m)) / 2 : 0);
    };
}

Skeleton arm_skeleton() {
    return {{{"root", no_bone, {}},
             {"upper", 0, {Vec3(0, arm_height_m, 0)}},
             {"lower", 1, {Vec3(0.3F, 0, 0)}},
             {"hand", 2, {Vec3(0.28F, 0, 0)}}}};
}

Part tube_part(const std::string& name, const Tube& tube) {
    const Skeleton skeleton = arm_skeleton();
    Part part{name, name};
    Mesh& mesh = part.mesh;
    for (const Affine& world : rest_world_transforms(skeleton))
        mesh.joints.push_back({static_cast<BoneIndex>(mesh.joints.size()), world.inverse()});
    const auto add_vertex = [&](float x_m, float radius_m, float angle_rad) {
        mesh.positions.emplace_back(x_m, arm_height_m - radius_m * std::sin(angle_rad), radius_m * std::cos(angle_rad));
        const float past_elbow = std::clamp((x_m - 0.25F) / 0.1F, 0.0F, 1.0F);
        std::vector<Influence> influences{{1, 1 - past_elbow}, {x_m > 0.58F ? 3U : 2U, past_elbow}};
        if (!tube.only_bone.empty())
            influences = {{static_cast<std::uint32_t>(find_bone(skeleton, tube.only_bone)), 1}};
        append_influences(mesh, influences);
        return static_cast<std::uint32_t>(mesh.positions.size() - 1);
    };
    const auto vertex_at = [&](int ring, int side) {
        return static_cast<std::uint32_t>(ring * tube.sides + side % tube.sides);
    };
    for (int ring = 0; ring < tube.rings; ++ring) {
        const float x_m = std::lerp(tube.from_m, tube.to_m, static_cast<float>(ring) / (tube.rings - 1));
        for (int side = 0; side < tube.sides; ++side) {
            const float angle_rad = 2 * pi * side / tube.sides;
            add_vertex(x_m, tube.radius(x_m, angle_rad), angle_rad);
            if (ring == 0) continue;
            mesh.triangles.push_back(
                {vertex_at(ring - 1, side), vertex_at(ring - 1, side + 1), vertex_at(ring, side + 1)});
            mesh.triangles.push_back({vertex_at(ring - 1, side), vertex_at(ring, side + 1), vertex_at(ring, side)});
        }
    }
    if (tube.is_capped) {
        const std::uint32_t start = add_vertex(tube.from_m, 0, 0);
        const std::uint32_t end = add_vertex(tube.to_m, 0, 0);
        for (int side = 0; side < tube.sides; ++side) {
            mesh.triangles.push_back({start, vertex_at(0, side + 1), vertex_at(0, side)});
            mesh.triangles.push_back({end, vertex_at(tube.rings - 1, side), vertex_at(tube.rings - 1, side + 1)});
        }
    }
    mesh.materials = {{name}};
    mesh.triangle_materials.assign(mesh.triangles.size(), 0);
    return part;
}

Part arm_part(const Radius& radius, int rings, int sides) {
    Part part = tube_part("body", {radius, 0, 0.7F, rings, sides, true});
    part.role = Role::skin;
    return part;
}

Part sleeve_part(float radius_m) {
    return tube_part("sleeve", {constant_radius(radius_m)});
}

Character limb_character(std::vector<Part> parts) {
    return {"arm", arm_skeleton(), std::move(parts)};
}

BoneIndex add_own_bone(Character& character, const Bone& bone, const std::function<bool(const Vec3&)>& is_on_it) {
    const BoneIndex added = character.skeleton.size();
    character.skeleton.bones.push_back(bone);
    Mesh& mesh = character.parts.back().mesh;
    const auto joint = static_cast<std::uint32_t>(mesh.joints.size());
    mesh.joints.push_back({added, rest_world_transforms(character.skeleton).back().inverse()});
    edit_influences(mesh, [&](std::size_t vertex, std::vector<Influence>& influences) {
        if (is_on_it(mesh.positions[vertex])) influences = {{joint, 1}};
    });
    return added;
}

Part coarse_arm() {
    return arm_part(constant_radius(arm_radius_m), 15, 12);
}

Part coarse_sleeve(const std::string& name, float radius_m) {
    return tube_part(name, {.radius = constant_radius(radius_m), .rings = 11, .sides = 12});
}

Clip elbow_bend(float angle_deg) {
    Track elbow{2};
    elbow.rotation.times_s = {0, 5 / 30.0F, 10 / 30.0F};
    elbow.rotation.values = {Quat::Identity(), Quat(Eigen::AngleAxisf(radians(angle_deg), Vec3::UnitZ())),
                             Quat::Identity()};
    return {"Bend", {elbow}, {}};
}

std::vector<CaseResult> run_gate(const std::string& gate, const Character& character, const std::optional<Clip>& clip,
                                 ExamPlan plan) {
    if (plan.gates.empty()) plan.gates = registry().gates.select({&gate, 1}, "test");
    std::vector<Playback> playlist{rest_playback()};
    if (clip) playlist.push_back({*clip, frame_times(*clip, 30), {}});
    return Exam(dress({character}), std::move(plan)).run(playlist);
}

std::vector<std::string> codes_of(const CaseResult& result, Severity severity) {
    std::vector<std::string> codes;
    for (const Finding& finding : result.findings) {
        if (finding.severity == severity) codes.push_back(finding.code);
    }
    return codes;
}

}  // namespace fitgate::testing
