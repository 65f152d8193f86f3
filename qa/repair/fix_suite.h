#pragma once

#include "qa/io/json.h"
#include "qa/repair/fix.h"
#include "qa/suite/suite.h"

namespace fitgate {

struct SuiteRepair {
    struct Row {
        std::string subject;
        std::string folder;  ///< Of its repair, from the output folder; empty if it has none.
        std::string remark;  ///< Why not.
        std::size_t faults_before = 0;
        std::size_t faults_after = 0;
        double before_mm2 = 0;
        double after_mm2 = 0;
        double mean_move_mm = 0;
        Status status = Status::fail;
    };
    std::size_t subjects = 0;
    std::vector<Row> rows;  ///< One for each subject that fails.
};

/// Repairs each subject that matches a filter and fails, with the suite's clips, limits and baseline, in a folder of
/// its own. Writes `report.md` and `fix.json` for them all.
SuiteRepair fix_suite(const Suite& suite, std::span<const std::string> filters, const FixSettings& settings,
                      const Path& cache, const Path& folder, const std::function<void(std::string_view)>& tell_stage);

/// As Markdown, which reads well in a terminal too.
std::string suite_repair_table(const SuiteRepair& repair);
std::string suite_repair_json(const SuiteRepair& repair);

}  // namespace fitgate
