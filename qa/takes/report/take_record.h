#pragma once

#include "qa/report/run_record.h"
#include "qa/takes/clips/profile.h"
#include "qa/takes/gates/loop_seam.h"

namespace fitgate {

/// One intake rule's answer: `fail` rejects the take, and `skipped` is a rule that does not apply.
struct IntakeRow {
    std::string rule;  ///< "IC-1"
    std::string requirement;
    Status status = Status::pass;
    std::string detail;
};

/// The straight clip, or its ping-pong.
struct VariantRecord {
    std::string name;
    bool must_loop = false;
    SeamReading seam;  ///< Judged, whether or not it must loop.
    std::string plot;  ///< Relative to the report.
};

struct TakeRecord {
    std::string file;  ///< Without its folder.
    std::string clip;
    std::vector<IntakeRow> intake;
    // The rest is empty for what a red gate kept from running.
    std::string film_strip;  ///< Relative to the report.
    std::string motion;      ///< Likewise: what the page plays.
    std::string retargeting;
    std::optional<ClipProfile> profile;
    std::vector<VariantRecord> variants;
    bool ships = false;
};

enum class PackVerdict { green, red, rejected };

/// One `convert`: the takes that go into one GLB.
struct PackRecord {
    std::string id;
    std::string date;
    PackVerdict verdict = PackVerdict::green;
    std::string target_note;
    std::vector<TakeRecord> takes;
    RunRecord run;
    std::string details_folder;        ///< Beside the report; it holds the pictures and the usual reports.
    std::vector<std::string> outputs;  ///< GLBs, relative to the exchange folder.
};

}  // namespace fitgate
