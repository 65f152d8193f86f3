#pragma once

#include "qa/report/bounded_list.h"
#include "qa/report/run_record.h"

namespace fitgate {

// What `report.md` and `summary.md` both say.

/// What was run, and how.
std::string scope_markdown(const RunRecord& record);

/// The garment and its trend, then after `gap` the likeliest account and its remedy.
std::string cause_markdown(const RunRecord& record, const Cause& cause, std::string_view gap);

/// How to repair it, and how to accept it.
std::string cause_commands_markdown(const RunRecord& record, const Cause& cause);

BoundedList errors_markdown(const Digest& digest, std::size_t budget_bytes);
BoundedList trends_markdown(const Digest& digest, std::size_t budget_bytes);

}  // namespace fitgate
