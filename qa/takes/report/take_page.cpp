#include "qa/takes/report/take_page.h"

#include <nlohmann/json.hpp>

#include "qa/io/text.h"
#include "qa/report/web_page.h"
#include "qa/takes/clips/loops.h"
#include "qa/takes/report/take_pictures.h"
#include "qa/takes/report/take_report.h"

namespace fitgate {
namespace {

Json findings_to_json(const PackRecord& pack, const TakeRecord& take) {
    constexpr std::size_t most_listed = 50;
    Json json = Json::array();
    for (const Severity severity : {Severity::fail, Severity::warn}) {
        for (const CaseResult& result : pack.run.cases) {
            if (result.clip != take.clip && result.clip != rest_clip_name) continue;
            if (severity == Severity::fail && result.status == Status::error)
                json.push_back({{"status", "error"}, {"code", result.gate}, {"text", printable(result.reason)}});
            for (const Finding& finding : result.findings) {
                if (finding.severity != severity || json.size() >= most_listed) continue;
                json.push_back({{"status", to_string(severity)},
                                {"code", finding.code},
                                {"text", printable(finding.message + " " + finding.remedy)}});
                if (!finding.image.empty()) json.back()["image"] = pack.details_folder + "/" + finding.image;
            }
        }
    }
    return json;
}

Json take_to_json(const PackRecord& pack, const TakeRecord& take) {
    Json json{{"clip", printable(take.clip)},
              {"file", printable(take.file)},
              {"ships", take.ships},
              {"motion", take.motion},
              {"account", printable(take.retargeting) + (take.profile ? "\n" + profile_text(*take.profile) : "")},
              {"findings", findings_to_json(pack, take)},
              {"intake", Json::array()},
              {"variants", Json::array()}};
    for (const IntakeRow& row : take.intake)
        json["intake"].push_back({{"rule", row.rule},
                                  {"requirement", row.requirement},
                                  {"status", to_string(row.status)},
                                  {"detail", printable(row.detail)}});
    for (const VariantRecord& variant : take.variants) {
        const CaseResult& seam = variant.seam.result;
        json["variants"].push_back({{"name", variant.name},
                                    {"must_loop", variant.must_loop},
                                    {"is_smooth", seam.status < Status::fail},
                                    {"has_closing_frame", variant.seam.has_closing_frame},
                                    {"figures", seam.metrics},
                                    {"plot", variant.plot}});
    }
    return json;
}

/// The joints of one figure in one frame, then the top of its head and its nose.
void append_points(std::span<const Placement> joints, std::span<const BoneIndex> drawn, BoneIndex head,
                   const Quat& head_at_rest, float head_m, std::vector<Vec3>& points_m) {
    constexpr float usual_head_m = 1.6F;
    for (const BoneIndex bone : drawn) points_m.push_back(joints[bone].position_m);
    const Quat turn = joints[head].rotation * head_at_rest.conjugate();
    for (const Vec3& offset_m : {Vec3(0, 0.1F, 0.02F), Vec3(0, 0.08F, 0.17F)})
        points_m.emplace_back(joints[head].position_m + turn * offset_m * head_m / usual_head_m);
}

}  // namespace

std::string take_page(const PackRecord& pack) {
    Json json{{"id", printable(pack.id)},
              {"date", pack.date},
              {"is_green", pack.verdict == PackVerdict::green},
              {"verdict", printable(pack_verdict_line(pack))},
              {"target", printable(pack.target_note)},
              {"folder", pack.details_folder},
              {"takes", Json::array()}};
    for (const TakeRecord& take : pack.takes) json["takes"].push_back(take_to_json(pack, take));
    return web_page("take.js", json, pack.details_folder + ".md");
}

std::string motion_script(const SourceMotion& source, const Skeleton& target, const BakedClip& result, float ease_s) {
    // Fingers are two thirds of the joints.
    constexpr int most_frames_with_fingers = 2000;
    const BoneIndex pelvis = find_bone(target, "pelvis");
    const BoneIndex head = find_bone(target, "Head");
    std::vector<BoneIndex> drawn;
    Json joints = Json::array();
    const auto number_of = [&](BoneIndex bone) {
        const auto found = std::ranges::find(drawn, bone);
        return found == drawn.end() ? -1 : found - drawn.begin();
    };
    for (BoneIndex bone = pelvis; bone < target.size(); ++bone) {
        const std::string& name = target[bone].name;
        if ((bone != pelvis && !descends_from(target, bone, pelvis)) ||
            (is_finger_bone(name) && result.frames() > most_frames_with_fingers))
            continue;
        drawn.push_back(bone);
        joints.push_back({{"parents",
                           {source.is_mapped[bone] ? number_of(mapped_parent(source, target, bone)) : -1,
                            number_of(target[bone].parent)}},
                          {"side", name.ends_with("_l")   ? "left"
                                   : name.ends_with("_r") ? "right"
                                                          : "middle"},
                          {"is_finger", is_finger_bone(name)}});
    }
    const std::vector<Placement> rest = rest_placements(target);
    const std::array heads_m{head_height_m(target, source.bind), head_height_m(target, rest)};
    std::array<std::vector<Vec3>, 2> points_m;
    for (int frame = 0; frame < result.frames(); ++frame) {
        append_points(source.frames[frame], drawn, head, source.bind[head].rotation, heads_m[0], points_m[0]);
        std::vector<Placement> placements;
        for (const Affine& world : world_transforms(target, result.poses[frame]))
            placements.push_back({world.translation(), decompose(world).rotation});
        append_points(placements, drawn, head, rest[head].rotation, heads_m[1], points_m[1]);
    }
    return data_script({{"step_s", result.step_s},
                        {"frames", result.frames()},
                        {"joints", joints},
                        {"head_heights_m", heads_m},
                        {"points", Json::array({base64_of(points_m[0]), base64_of(points_m[1])})},
                        {"ping_pong", base64_of(ping_pong_frames(result, ease_s))}});
}

}  // namespace fitgate
