#pragma once

#include "qa/model/asset.h"
#include "qa/motion/humanoid/retarget.h"
#include "qa/motion/humanoid/stand_in.h"
#include "qa/takes/files/take_registry.h"
#include "qa/takes/report/take_record.h"

namespace fitgate {

/// The rigs that takes may come on, and the one that they go to.
struct TakeRigs {
    StandIn target;
    std::string target_map;  ///< How its bones were mapped; empty for the canonical names.
    std::vector<RigFamily> families;
    bool is_family_forced = false;  ///< There is one family, and its probes are not asked.
};

/// `target` may be empty for the canonical rig. `family` is empty to detect it, or a name, or a map's file.
TakeRigs load_take_rigs(const Path& target, std::span<const Path> rig_folders, const std::string& family);

struct TakeSource {
    Path file;
    std::string take;  ///< Which of the file's clips; empty if it has one.
    bool allow_no_mesh = false;
    std::shared_ptr<const Asset> asset = {};  ///< The file, if it has been read for several takes.
};

/// Whether it has `*` or `?`.
bool is_take_glob(const std::string& take);

/// One for each take of the file that `source.take` matches, with or without its armature's name. Throws `InputError`
/// if there is none.
std::vector<TakeSource> expand_take_glob(TakeSource source);

/// A take that has been through IC-1 to IC-8.
struct AdmittedTake {
    Character character;
    Clip clip;
    RigFamily family;
    BoneMapping mapping;
    std::vector<IntakeRow> rows;

    bool is_rejected() const;
};

/// Throws `InputError` only for a file that cannot be read; any other fault is a row.
AdmittedTake admit_take(const TakeSource& source, const TakeRigs& rigs);

/// IC-9.
IntakeRow check_output_name(const std::string& id, const TakeRegistry& registry);

/// The rows as a judged case of gate "intake", with codes such as `intake.IC-2`.
CaseResult intake_case(std::span<const IntakeRow> rows, const std::string& subject, const std::string& clip);

/// The chosen take's name without its armature's, or else the file's.
std::string default_clip_name(const TakeSource& source);

}  // namespace fitgate
