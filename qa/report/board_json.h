#pragma once

#include "qa/io/json.h"
#include "qa/report/run_record.h"

namespace fitgate {

/// What the review board shows. `Run` in `qa/report/board/types.d.ts` describes it.
Json board_json(const RunRecord& record);

}  // namespace fitgate
