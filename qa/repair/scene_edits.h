#pragma once

#include "qa/repair/mend/workpiece.h"

namespace fitgate {

inline constexpr int edits_schema = 1;

/// The text of `edits.json`: the repair by places in the rest pose, since an editor numbers its vertices otherwise.
std::string scene_edits_json(const repair::Workpiece& workpiece, const repair::Mended& mended);

}  // namespace fitgate
