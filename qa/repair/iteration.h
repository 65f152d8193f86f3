#pragma once

#include "qa/repair/trial.h"

namespace fitgate {

struct Repair {
    repair::Mended mended;
    EncodedRepair files;
    Trial trial;
};

/// Repairs, checks with every gate, and repairs what is left. Returns the best that may be written, or nothing if none
/// is better than the input; `notes` then says why.
std::optional<Repair> iterate_to_green(const FixRequest& request, const repair::Workpiece& workpiece,
                                       const Trial& input, std::span<const Path> outputs,
                                       std::vector<std::string>& notes,
                                       const std::function<void(std::string_view)>& tell_stage);

}  // namespace fitgate
