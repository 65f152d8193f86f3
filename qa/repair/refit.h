#pragma once

#include "qa/exam/check.h"
#include "qa/repair/mend/push.h"

namespace fitgate {

struct RefitRequest {
    /// The reference body, then the garment; or one file that holds both. A body is a file or a folder of segments.
    std::vector<std::string> reference;
    std::vector<std::string> targets;  ///< The bodies to fit it to.
    std::vector<std::string> clips;
    PlayOptions play;
    repair::PushLimits push_limits;
    ExamPlan plan;
    Path folder;
};

struct Refitted {
    std::string target;
    Path file;
    Examination check;  ///< Of the written file on its body.
};

/// Writes the garment for each target as `<its stem>.glb`, and calls `done` with each as soon as it is checked.
/// Throws `InputError`, before it writes a file, if that would replace an input.
void refit_garment(const RefitRequest& request, const std::function<void(const Refitted&)>& done);

}  // namespace fitgate
