#pragma once

#include "qa/io/json.h"
#include "qa/report/run_record.h"

namespace fitgate {

inline constexpr int results_schema = 1;

Json subject_to_json(const SubjectRecord& subject);
Json case_to_json(const CaseResult& result);

/// The text of `results.json`. It holds no times, dates or folders, so the same inputs give the same bytes.
std::string results_json(const RunRecord& record);

}  // namespace fitgate
