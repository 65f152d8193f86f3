#pragma once

#include "qa/takes/report/take_record.h"

namespace fitgate {

/// One line, such as "RED: stopped by loop-seam."
std::string pack_verdict_line(const PackRecord& pack);

/// The text of `<id>-<date>.md`.
std::string take_report(const PackRecord& pack);

/// "pass", "warn", "REJECT" or "n/a".
std::string_view intake_word(Status status);

std::string profile_text(const ClipProfile& profile);

}  // namespace fitgate
