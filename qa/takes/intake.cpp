#include "qa/takes/intake.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/rig_family_file.h"
#include "qa/io/text.h"
#include "qa/judge/verdict.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/takes/intake_rules.h"
#include "qa/takes/target_rig.h"

namespace fitgate {

TakeRigs load_take_rigs(const Path& target, std::span<const Path> rig_folders, const std::string& family) {
    const Skeleton skeleton = load_target_rig(target);
    const std::vector<RigFamily> families = load_rig_families(rig_folders, skeleton);
    std::string how;
    StandIn stand_in = stand_in_for(skeleton, target, families, how);
    TakeRigs rigs{std::move(stand_in), how, families, !family.empty()};
    if (to_lower(family).ends_with(".json")) {
        rigs.families = {read_rig_family(family, skeleton)};
        return rigs;
    }
    if (family.empty()) return rigs;
    std::vector<std::string> names;
    for (const RigFamily& known : rigs.families) names.push_back(known.name);
    std::erase_if(rigs.families, [&](const RigFamily& known) { return known.name != family; });
    if (!rigs.families.empty()) return rigs;
    throw InputError(fmt::format("There is no rig family \"{}\".\nChoose from {}, or give a map's .json file.", family,
                                 join(names)));
}

bool is_take_glob(const std::string& take) {
    return take.find_first_of("*?") != std::string::npos;
}

std::vector<TakeSource> expand_take_glob(TakeSource source) {
    source.asset = std::make_shared<Asset>(read_asset(source.file));
    const std::string glob = source.take;
    std::vector<TakeSource> takes;
    std::vector<std::string> names;
    for (const Clip& clip : source.asset->clips) {
        source.take = names.emplace_back(clip.name);
        const bool matches = glob_matches(glob, clip.name) || glob_matches(glob, default_clip_name(source));
        if (matches && std::ranges::count(takes, clip.name, &TakeSource::take) == 0) takes.push_back(source);
    }
    if (!takes.empty()) return takes;
    throw InputError(fmt::format("{}: no take matches \"{}\".\nThe file has: {}.", source.file.string(),
                                 printable(glob), names.empty() ? "none" : join(names)));
}

bool AdmittedTake::is_rejected() const {
    return std::any_of(rows.begin(), rows.end(), [](const IntakeRow& row) { return row.status == Status::fail; });
}

AdmittedTake admit_take(const TakeSource& source, const TakeRigs& rigs) {
    Asset asset = source.asset ? *source.asset : read_asset(source.file);
    AdmittedTake take{std::move(asset.character)};
    const RuleAnswer family = choose_family(rigs, take);
    const RuleAnswer one_take = choose_take(source.take, asset.clips);

    ExportSidecar sidecar;
    const RuleAnswer has_sidecar = check_sidecar(source.file, take.family.name == "cc_base", sidecar);
    const auto add = [&](const char* requirement, const RuleAnswer& answer) {
        take.rows.push_back({fmt::format("IC-{}", take.rows.size() + 1), requirement, answer.status, answer.detail});
    };
    add("A humanoid rig of a known family", family);
    add("Baked motion, more than 5 frames", one_take.status == Status::fail
                                                ? RuleAnswer{Status::skipped, "Waits on IC-5."}
                                                : check_baked_motion(asset.clips));
    add("A T-pose bind", family.status == Status::fail ? RuleAnswer{Status::skipped, "Waits on IC-1."}
                                                       : check_bind_pose(take, rigs.target.rig(), sidecar));
    add("In-place motion", {Status::skipped, "Judged later, by root drift."});
    add("One take in the file", one_take);
    add("A skinned mesh", check_skinned_mesh(take.character, source));
    add("No texture above 512 px", check_textures(asset));
    add("A sidecar beside an iClone take", has_sidecar);
    if (!asset.clips.empty()) take.clip = std::move(asset.clips[0]);
    return take;
}

IntakeRow check_output_name(const std::string& id, const TakeRegistry& registry) {
    const auto answer = [](Status status, const std::string& detail) {
        return IntakeRow{"IC-9", "A valid name, not yet in the registry", status, detail};
    };
    if (id.empty()) return answer(Status::skipped, "No --id was given.");
    if (!is_valid_take_id(id)) {
        return answer(Status::fail,
                      fmt::format("\"{}\" is not a valid id. Use up to 64 letters, digits, _ and -, starting "
                                  "with a letter or digit and not ending in _pp.",
                                  printable(id)));
    }
    if (registry.holds(id)) {
        return answer(Status::fail,
                      fmt::format("{} is in the registry. The next free id is {}.", id, next_free_id(registry, id)));
    }
    if (!registry.problem.empty())
        return answer(Status::warn, "The registry was not checked: " + registry.problem + ".");
    return answer(Status::pass, registry.exists ? id + " is free." : "There is no registry yet.");
}

CaseResult intake_case(std::span<const IntakeRow> rows, const std::string& subject, const std::string& clip) {
    CaseResult result{.subject = subject, .clip = clip, .gate = "intake", .metrics = {{"rules", 0}}};
    for (const IntakeRow& row : rows) {
        if (row.status != Status::skipped) ++result.metrics["rules"];
        if (row.status < Status::warn) continue;
        result.findings.push_back(
            {"intake." + row.rule, row.status == Status::fail ? Severity::fail : Severity::warn, row.detail});
    }
    judge(result);
    return result;
}

std::string default_clip_name(const TakeSource& source) {
    return printable(source.take.empty() ? source.file.stem().string()
                                         : source.take.substr(source.take.rfind('|') + 1));
}

}  // namespace fitgate
