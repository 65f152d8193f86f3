#include "tests/support/mannequin.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/glb_writer.h"
#include "qa/motion/bone_segments.h"

namespace fitgate::testing {
namespace {

Skeleton mannequin_skeleton() {
    Skeleton skeleton{{{"Hips", no_bone, {Vec3(0, 0.95F, 0)}},
                       {"Spine", 0, {Vec3(0, 0.17F, 0)}},
                       {"Chest", 1, {Vec3(0, 0.18F, 0)}},
                       {"Neck", 2, {Vec3(0, 0.2F, 0)}},
                       {"Head", 3, {Vec3(0, 0.1F, 0)}}}};
    for (const auto& [word, side] : {std::pair<std::string, float>("Left", 1), {"Right", -1}}) {
        const BoneIndex arm = skeleton.size();
        skeleton.bones.insert(skeleton.bones.end(), {{word + "Arm", 2, {Vec3(side * 0.16F, 0.12F, 0)}},
                                                     {word + "ForeArm", arm, {Vec3(side * 0.28F, 0, 0)}},
                                                     {word + "Hand", arm + 1, {Vec3(side * 0.26F, 0, 0)}},
                                                     {word + "UpLeg", 0, {Vec3(side * 0.08F, -0.05F, 0)}},
                                                     {word + "Leg", arm + 3, {Vec3(0, -0.42F, 0)}},
                                                     {word + "Foot", arm + 4, {Vec3(0, -0.4F, 0)}}});
    }
    return skeleton;
}

std::string bone_at(const Vec3& point_m) {
    const std::string side = point_m.x() > 0 ? "Left" : "Right";
    const float out_m = std::abs(point_m.x());
    const float up_m = point_m.y();
    if (out_m > 0.19F && up_m > 1.2F && up_m < 1.6F)
        return side + (out_m > 0.7F ? "Hand" : out_m > 0.44F ? "ForeArm" : "Arm");
    if (up_m < 0.87F) return side + (up_m > 0.48F ? "UpLeg" : up_m > 0.08F ? "Leg" : "Foot");
    return up_m > 1.585F ? "Head" : up_m > 1.5F ? "Neck" : up_m > 1.3F ? "Chest" : up_m > 1.12F ? "Spine" : "Hips";
}

std::vector<Ring> in_short_steps(const std::vector<Ring>& profile) {
    constexpr float longest_step_m = 0.02F;
    std::vector<Ring> rings{profile[0]};
    for (std::size_t i = 1; i < profile.size(); ++i) {
        const auto [from, to] = std::pair(profile[i - 1], profile[i]);
        const float steps =
            std::ceil(std::hypot(to.along_m - from.along_m, to.radius_m - from.radius_m) / longest_step_m);
        for (int step = 1; step <= static_cast<int>(steps); ++step)
            rings.push_back({std::lerp(from.along_m, to.along_m, step / steps),
                             std::lerp(from.radius_m, to.radius_m, step / steps)});
    }
    return rings;
}

void add_lathe(const Skeleton& skeleton, const Lathe& lathe, Mesh& mesh) {
    constexpr std::uint32_t sides = 32;
    const std::vector<Ring> rings = in_short_steps(lathe.profile);
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::uint32_t side = 0; side < sides; ++side) {
            const Vec3 outward = Eigen::AngleAxisf(2 * pi * side / sides, lathe.axis) * lathe.axis.unitOrthogonal();
            const Vec3& point = mesh.positions.emplace_back(lathe.origin_m + rings[ring].along_m * lathe.axis +
                                                            rings[ring].radius_m * outward);
            const BoneIndex bone = find_bone(skeleton, lathe.only_bone.empty() ? bone_at(point) : lathe.only_bone);
            append_influences(mesh, std::vector<Influence>{{static_cast<std::uint32_t>(bone), 1}});
            if (ring == 0) continue;
            const std::uint32_t own = first + side;
            const std::uint32_t next = first + (side + 1) % sides;
            if (rings[ring - 1].radius_m > 0) mesh.triangles.push_back({own - sides, next - sides, next});
            if (rings[ring].radius_m > 0) mesh.triangles.push_back({own - sides, next, own});
        }
    }
}

}  // namespace

Part turned_part(const std::string& name, const std::vector<Lathe>& lathes) {
    const Skeleton skeleton = mannequin_skeleton();
    Part part{name, name};
    for (const Affine& world : rest_world_transforms(skeleton))
        part.mesh.joints.push_back({static_cast<BoneIndex>(part.mesh.joints.size()), world.inverse()});
    for (const Lathe& lathe : lathes) add_lathe(skeleton, lathe, part.mesh);
    part.mesh.materials = {{.name = name, .double_sided = true}};
    part.mesh.triangle_materials.assign(part.mesh.triangles.size(), 0);
    return part;
}

Lathe dome(const Vec3& centre_m, float radius_m, float from_top_deg, const std::string& bone) {
    constexpr int steps = 14;
    Lathe lathe{{}, centre_m, Vec3::UnitY(), bone};
    for (int step = steps; step >= 0; --step) {
        const float angle_rad = radians(from_top_deg) * step / steps;
        lathe.profile.push_back({radius_m * std::cos(angle_rad), radius_m * std::max(std::sin(angle_rad), 0.0F)});
    }
    return lathe;
}

Lathe on_left_arm(std::vector<Ring> profile) {
    return {std::move(profile), Vec3(0, shoulder_height_m, 0), Vec3::UnitX()};
}

Lathe neck_and_head(float from_height_m) {
    Lathe lathe{{{from_height_m, head_radius_m / 2}}};
    for (const Ring& ring : dome(Vec3::Zero(), head_radius_m, 150).profile)
        lathe.profile.push_back({skull_height_m + ring.along_m, ring.radius_m});
    return lathe;
}

Lathe bare_arm(float side, float from_m) {
    Lathe lathe = on_left_arm({{from_m, limb_radius_m}, {0.86F, limb_radius_m}, {0.88F, 0}});
    lathe.axis *= side;
    return lathe;
}

Lathe bare_leg(float side) {
    return {{{0, 0}, {0, limb_radius_m}, {0.92F, limb_radius_m}}, Vec3(side * 0.08F, 0, 0)};
}

Part whole_body() {
    Lathe trunk = neck_and_head(1.52F);
    trunk.profile.insert(trunk.profile.begin(), {{0.87F, 0}, {0.9F, trunk_radius_m}, {1.48F, trunk_radius_m}});
    return turned_part("body", {trunk, bare_arm(1), bare_arm(-1), bare_leg(1), bare_leg(-1)});
}

Part trunk_wear(const std::string& name, float radius_m, float from_height_m, float to_height_m) {
    return turned_part(name, {{{{from_height_m, radius_m}, {to_height_m, radius_m}}}});
}

Part pushed(Part part, const Vec3& place_m, const Vec3& by_m, float reach_m) {
    for (Vec3& point : part.mesh.positions)
        point += by_m * (1 + std::cos(pi * std::min((point - place_m).norm() / reach_m, 1.0F))) / 2;
    return part;
}

Part coloured(Part part, const Vec3& colour) {
    for (Material& material : part.mesh.materials) material.base_colour.head<3>() = colour;
    return part;
}

Character mannequin(std::vector<Part> parts) {
    return {"mannequin", mannequin_skeleton(), std::move(parts)};
}

double Verdict::metric(const std::string& gate, const std::string& name) const {
    for (const nlohmann::json& result : results.at("cases")) {
        if (result.at("gate") == gate) return result.at("metrics").value(name, 0.0);
    }
    throw std::out_of_range("No case of the gate " + gate);
}

Verdict check_files(const std::vector<std::string>& glbs, const std::vector<std::string>& flags) {
    const ScratchFolder folder;
    std::vector<std::string> words{"check"};
    for (const std::string& glb : glbs) words.push_back(folder.write(fmt::format("file{}.glb", words.size()), glb));
    words.insert(words.end(), {"--no-images", "--out", folder / "out"});
    words.insert(words.end(), flags.begin(), flags.end());
    Verdict verdict{run_fitgate(words)};
    if (verdict.outcome.exit_code > 1) {
        verdict.failures = {verdict.outcome.err};  // So that no test takes a refusal for a pass.
        return verdict;
    }
    verdict.results = nlohmann::json::parse(read_file(folder / "out/results.json"));
    for (const nlohmann::json& result : verdict.results.at("cases")) {
        for (const nlohmann::json& finding : result.at("findings")) {
            if (finding.at("severity") == "info") continue;
            std::vector<std::string>& codes = finding.at("severity") == "fail" ? verdict.failures : verdict.warnings;
            if (std::ranges::count(codes, finding.at("code").get<std::string>()) == 0)
                codes.push_back(finding.at("code"));
        }
    }
    return verdict;
}

Verdict check_figure(std::vector<Part> parts, const std::vector<std::string>& flags) {
    return check_files({encode_glb(mannequin(std::move(parts)))}, flags);
}

}  // namespace fitgate::testing
