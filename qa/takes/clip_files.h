#pragma once

#include "gates/gate_list.h"
#include "qa/model/asset.h"
#include "qa/report/run_record.h"
#include "qa/takes/files/clip_pack.h"
#include "qa/takes/intake.h"
#include "qa/takes/take_edits.h"

namespace fitgate {

// The stages that work on files of finished clips.

/// The judged `loop-seam` case of each clip.
std::vector<CaseResult> judge_loops(const Asset& asset, const Limits& limits);

/// The judged `curve-diff` case of each clip. Clips are paired by name, unless each file has only one; a clip
/// without a twin is an error.
std::vector<CaseResult> judge_curves(const Asset& known, const Asset& asset, const Limits& limits);

/// The judged `motion` case.
CaseResult judge_motion(const MovedTake& moved, const Skeleton& target, const std::string& subject,
                        const Limits& limits);

/// With the names and axes of the target itself.
Clip keyed_for(const StandIn& target, const BakedClip& clip);

/// Those of a provenance that say how its takes were moved.
std::map<std::string, std::string> settings_of(const TakeEdits& edits, const StandIn& target);

ClipOrigin origin_of_take(const AdmittedTake& take, const Path& file, const std::string& clip_name);

void record_verdicts(std::span<const CaseResult> cases, Provenance& provenance);

}  // namespace fitgate
