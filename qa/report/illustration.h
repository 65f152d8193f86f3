#pragma once

#include "qa/report/run_record.h"

namespace fitgate {

/// Where the pictures of a run come from: its subjects, or the shards that it is merged from.
/// Each function may be called from many threads, and may return nothing.
struct PictureSource {
    /// For this many examples. A warning gets none, unless its finding came with one.
    std::size_t most_pictured = 0;
    /// For all the examples of one subject. `subject_number` counts the subjects that were taken.
    std::function<void(std::size_t subject_number, std::span<const Example* const> examples, const EvidenceTaker& take)>
        evidence;
    /// A picture of the baseline's, by its name.
    std::function<std::string(const std::string& name)> accepted_png = [](const std::string&) { return ""; };
    std::function<std::string()> contact_sheet_png = [] { return ""; };
    std::function<std::string(const std::string& family)> portrait_png = [](const std::string&) { return ""; };
};

/// Only the first families get a portrait.
inline constexpr std::size_t most_portraits = 200;

/// Writes the run's pictures and 3D views, and tells its examples where they are. `first_cases` has the number of each
/// subject's first case.
void illustrate(RunRecord& record, const PictureSource& pictures, std::span<const std::size_t> first_cases);

}  // namespace fitgate
