#pragma once

#include "gates/gate_list.h"
#include "qa/model/asset.h"
#include "qa/report/run_record.h"
#include "qa/takes/files/clip_pack.h"
#include "qa/takes/intake.h"

namespace fitgate {

// The stages that work on files of finished clips.

/// The judged `loop-seam` case of each clip.
std::vector<CaseResult> judge_loops(const Asset& asset, const Limits& limits);

/// The judged `curve-diff` case of each clip. Clips are paired by name, unless each file has only one; a clip
/// without a twin is an error.
std::vector<CaseResult> judge_curves(const Asset& known, const Asset& asset, const Limits& limits);

ClipOrigin origin_of_take(const AdmittedTake& take, const Path& file, const std::string& clip_name);

void record_verdicts(std::span<const CaseResult> cases, Provenance& provenance);

}  // namespace fitgate
