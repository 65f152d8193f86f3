#include "qa/takes/clip_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/judge/verdict.h"
#include "qa/takes/gates/curve_diff.h"
#include "qa/takes/gates/motion.h"

namespace fitgate {

std::vector<CaseResult> judge_loops(const Asset& asset, const Limits& limits) {
    std::vector<CaseResult> cases;
    for (const Clip& clip : asset.clips) {
        CaseResult& result = cases.emplace_back(measure_loop_seam(asset.character.skeleton, clip, limits).result);
        result.subject = asset.character.name;
        judge(result);
    }
    return cases;
}

std::vector<CaseResult> judge_curves(const Asset& known, const Asset& asset, const Limits& limits) {
    const auto twin_in = [&](const Asset& other, const Clip& clip) -> const Clip* {
        if (known.clips.size() == 1 && asset.clips.size() == 1) return &other.clips.front();
        const auto twin = std::find_if(other.clips.begin(), other.clips.end(),
                                       [&](const Clip& candidate) { return candidate.name == clip.name; });
        return twin == other.clips.end() ? nullptr : &*twin;
    };
    const auto unpaired = [](const Clip& clip, const char* reason) {
        return CaseResult{"", clip.name, std::string(curve_diff_gate.name), Status::error, reason};
    };
    std::vector<CaseResult> cases;
    for (const Clip& clip : asset.clips) {
        const Clip* twin = twin_in(known, clip);
        cases.push_back(twin == nullptr ? unpaired(clip, "the known-good file has no clip of this name")
                                        : measure_curve_diff(known.character.skeleton, *twin, asset.character.skeleton,
                                                             clip, limits));
    }
    for (const Clip& clip : known.clips) {
        if (twin_in(asset, clip) == nullptr) cases.push_back(unpaired(clip, "only the known-good file has this clip"));
    }
    for (CaseResult& result : cases) {
        result.subject = asset.character.name;
        judge(result);
    }
    return cases;
}

CaseResult judge_motion(const MovedTake& moved, const Skeleton& target, const std::string& subject,
                        const Limits& limits) {
    CaseResult result = measure_motion(moved.source, target, moved.result, limits, &moved.unedited);
    result.subject = subject;
    if (moved.dropped_first_frame) result.findings.push_back(dropped_calibration_frame());
    judge(result);
    return result;
}

Clip keyed_for(const StandIn& target, const BakedClip& clip) {
    return to_keyed_clip(target.own(), target.on_own_rig(clip));
}

std::map<std::string, std::string> settings_of(const TakeEdits& edits, const StandIn& target) {
    std::map<std::string, std::string> settings{{"foot_lock", edits.locks_feet ? "true" : "false"},
                                                {"target_hash", hash_of_rig(target.own())}};
    if (!edits.range.empty()) settings["range"] = edits.range;
    return settings;
}

ClipOrigin origin_of_take(const AdmittedTake& take, const Path& file, const std::string& clip_name) {
    return {clip_name, file, take.clip.name, hash_of_keys(take.clip), take.family};
}

void record_verdicts(std::span<const CaseResult> cases, Provenance& provenance) {
    for (const CaseResult& result : cases) provenance.verdicts[result.id()] = result.status;
}

}  // namespace fitgate
