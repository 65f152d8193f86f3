#pragma once

#include "qa/exam/exam.h"
#include "qa/suite/suite_entry.h"

namespace fitgate {

struct SuiteClip {
    ClipFile file;  ///< With one clip, whose name is unique in its plan.
    PlayOptions play;
    std::string key;  ///< Of its content and of how it is played.

    const std::string& name() const { return file.asset.clips[0].name; }
};

/// What is done to each character of one entry.
struct PlayPlan {
    ExamPlan exam;
    std::vector<SuiteClip> clips;
    std::vector<std::string> layers;                              ///< Globs over garments, from the inside out.
    int influences = 0;                                           ///< How many weights a vertex keeps; 0 for all.
    std::optional<JsonValue> springs = {};                        ///< As `declare_springs` takes them.
    std::shared_ptr<const std::vector<RigFamily>> families = {};  ///< Null for just the shipped ones.
};

/// Adds the keys that `read_play_plan` and "coverage" take.
std::vector<std::string> with_play_keys(std::vector<std::string> keys);

/// A clip file that cannot be read is added to the suite as a broken subject.
std::shared_ptr<const PlayPlan> read_play_plan(const SuiteEntry& entry, Proportions proportions);

}  // namespace fitgate
