#pragma once

#include "qa/exam/check.h"
#include "qa/takes/clips/loops.h"
#include "qa/takes/intake.h"
#include "qa/takes/take_edits.h"

namespace fitgate {

/// Which variant must be smooth. `by_name` is the cycle for a clip with "loop" in its name, else the ping-pong.
enum class LoopKind { by_name, cycle, pingpong, none };

/// What every pack of one run shares.
struct ConvertPlan {
    Path exchange;
    TakeRigs rigs;
    std::string target_note;
    TakeRegistry registry;
    LoopKind loop = LoopKind::by_name;
    bool in_place = false;
    TakeEdits edits;
    float ease_s = default_ease_s;
    Limits limits;
    std::optional<DressedSubject> worn;
    std::string date;
};

struct PackRequest {
    std::string id;
    std::vector<TakeSource> sources;
    std::vector<std::string> clip_names;  ///< One per source, all different.
    bool sets_bad_takes_aside = false;    ///< Otherwise one bad take stops them all.
};

struct ConvertedPack {
    PackRecord record;
    Path report;
    std::vector<Examination> examinations;  ///< Of the takes, and of what was worn.
};

/// Intake, retargeting, `motion`, both loops and, if something is worn, `poke`; it stops at the first red one.
/// Writes the GLBs, under `rejected/` unless all is green, and the report: all of them, or none.
ConvertedPack convert_pack(const PackRequest& request, const ConvertPlan& plan, const Reproduction& reproduce);

}  // namespace fitgate
