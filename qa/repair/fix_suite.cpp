#include "qa/repair/fix_suite.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "gates/character_gates.h"
#include "qa/io/hash.h"
#include "qa/io/text.h"
#include "qa/model/area_text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/repair/trial.h"
#include "qa/report/quoting.h"
#include "qa/suite/outcome.h"
#include "qa/suite/run_suite.h"

namespace fitgate {
namespace {

std::size_t failing_sites(const RunRecord& record) {
    return std::ranges::count_if(record.digest.sites, [](const Site& site) { return site.standing > Standing::known; });
}

/// Its rows alone: losses and drifts are for a run of the suite to judge.
Baseline rows_of(const std::string& subject, const Baseline& whole) {
    Baseline own;
    for (auto entry = whole.known.lower_bound(subject + "/");
         entry != whole.known.end() && entry->first.starts_with(subject + "/"); ++entry)
        own.known.insert(*entry);
    return own;
}

class SuiteFixer {
public:
    SuiteFixer(const Suite& suite, FixSettings settings, Path folder,
               const std::function<void(std::string_view)>& tell_stage)
        : heading_(suite.heading),
          baseline_(parse_baseline(read_baseline_text(heading_.baseline), heading_.baseline)),
          settings_(std::move(settings)),
          folder_(std::move(folder)),
          tell_stage_(tell_stage) {
        for (LockRule& rule : settings_.locks) rule.may_match_nothing = true;
    }

    std::optional<SuiteRepair::Row> take(const Subject& subject, const SubjectOutcome& outcome) {
        SuiteRepair::Row row{outcome.record.name};
        std::set<std::array<std::string, 3>> faults;
        std::set<std::pair<std::string, std::string>> pairs;
        for (const auto& [variant, cases] : outcome.variants) {
            for (const JudgedCase& judged : compare_with_baseline(cases, baseline_, heading_.tolerance)) {
                if (judged.result.status == Status::error)
                    return SuiteRepair::Row{
                        .subject = row.subject, .remark = judged.result.reason, .status = Status::error};
                for (std::size_t i = 0; i < judged.comparisons.size(); ++i) {
                    const Finding& finding = judged.result.findings[i];
                    if (judged.comparisons[i].standing <= Standing::known) continue;
                    faults.insert({finding.inner, finding.outer, finding.bone});
                    if (is_clothing_gate(judged.result.gate)) pairs.emplace(finding.inner, finding.outer);
                }
            }
        }
        if (faults.empty()) return std::nullopt;
        row.faults_before = row.faults_after = faults.size();
        const std::shared_ptr<OutfitRecipe> recipe = subject.recipe();
        if (recipe == nullptr || pairs.empty()) {
            row.remark = recipe == nullptr ? "it is not made of garment files" : "no clothing gate fails";
            return row;
        }
        // A garment that is in many outfits on one body is repaired in the first.
        std::set<std::string> earlier;
        for (const auto& [inner, outer] : pairs)
            earlier.insert(repaired_in_.try_emplace({recipe->files[0], inner, outer}, row.subject).first->second);
        if (!earlier.contains(row.subject)) {
            row.remark = "its garments are repaired in " + join(std::vector(earlier.begin(), earlier.end())) +
                         "; run the suite on those files";
            return row;
        }
        try {
            repair(*recipe, row);
        } catch (const InputError& error) {
            row.remark = printable(error.what());
            row.status = Status::error;
        }
        return row;
    }

private:
    void repair(OutfitRecipe recipe, SuiteRepair::Row& row) {
        if (std::ranges::count(recipe.plan.gates, &poke_gate) == 0)
            recipe.plan.gates.insert(recipe.plan.gates.begin(), &poke_gate);
        std::string name = safe_file_name(fmt::format("{:.120}", row.subject));
        if (!taken_.insert(to_lower(name)).second) name += "-" + content_hash(row.subject).substr(0, 8);
        const auto reproduce = [&](const DressedSubject&, const CaseResult& result) {
            return std::vector<std::string>{"fitgate", "run",         heading_.suite, "--filter=" + result.id(),
                                            "--out",   "reports/case"};
        };
        const RepairRecord record = fix_outfit(
            {std::move(recipe), settings_, folder_ / name, rows_of(row.subject, baseline_), heading_.tolerance,
             reproduce},
            [&](std::string_view stage) { tell_stage_(fmt::format("{}: {}", printable(row.subject), stage)); });
        row = {row.subject,
               name,
               "",
               failing_sites(record.before),
               failing_sites(record.after),
               poke_area_mm2(record.before),
               poke_area_mm2(record.after),
               mean_move_mm(record.cloth_change()),
               record.after.digest.cases.worst()};
    }

    const RunHeading& heading_;
    Baseline baseline_;
    FixSettings settings_;
    Path folder_;
    const std::function<void(std::string_view)>& tell_stage_;
    std::map<std::array<std::string, 3>, std::string> repaired_in_;  ///< By the body's file and two parts.
    std::set<std::string> taken_;
};

}  // namespace

SuiteRepair fix_suite(const Suite& suite, std::span<const std::string> filters, const FixSettings& settings,
                      const Path& cache, const Path& folder, const std::function<void(std::string_view)>& tell_stage) {
    std::vector<const Subject*> subjects;
    list_cases(suite, {{filters.begin(), filters.end()}}, [&](const Subject& subject, const CaseName&) {
        if (subjects.empty() || subjects.back() != &subject) subjects.push_back(&subject);
    });
    SuiteRepair repair{subjects.size()};
    SuiteFixer fixer(suite, settings, folder, tell_stage);
    const Cache results(cache);
    for (const Subject* subject : subjects) {
        if (std::optional<SuiteRepair::Row> row = fixer.take(*subject, outcome_of(*subject, subject->cases(), results)))
            repair.rows.push_back(std::move(*row));
    }
    write_atomically(folder / "fix.json", suite_repair_json(repair));
    write_atomically(folder / "report.md", fmt::format("# Repair of {}\n\n{}", markdown_text(suite.heading.suite),
                                                       suite_repair_table(repair)));
    return repair;
}

std::string suite_repair_table(const SuiteRepair& repair) {
    std::string text = fmt::format("{} of {} subjects failed.\n", repair.rows.size(), repair.subjects);
    if (!repair.rows.empty())
        text +=
            "\n| Subject | Faults before | After | Poke area before | After | Mean move | Now "
            "|\n|---|---:|---:|---:|---:|---:|---|\n";
    for (const SuiteRepair::Row& row : repair.rows) {
        text += row.folder.empty() ? fmt::format("| {} | {} | | | | | not repaired: {} |\n", markdown_text(row.subject),
                                                 row.faults_before, markdown_text(row.remark))
                                   : fmt::format("| {} | {} | {} | {} | {} | {:.1f} mm | [{}]({}/report.md) |\n",
                                                 markdown_text(row.subject), row.faults_before, row.faults_after,
                                                 area_text(row.before_mm2), area_text(row.after_mm2), row.mean_move_mm,
                                                 to_string(row.status), row.folder);
    }
    return text;
}

std::string suite_repair_json(const SuiteRepair& repair) {
    Json json{{"schema", repair_schema}, {"subjects", repair.subjects}, {"repairs", Json::array()}};
    for (const SuiteRepair::Row& row : repair.rows) {
        json["repairs"].push_back({{"subject", row.subject},
                                   {"status", to_string(row.status)},
                                   {"folder", row.folder},
                                   {"remark", row.remark},
                                   {"before", {{"faults", row.faults_before}, {"poke_area_mm2", row.before_mm2}}},
                                   {"after", {{"faults", row.faults_after}, {"poke_area_mm2", row.after_mm2}}},
                                   {"mean_displacement_mm", rounded_to(row.mean_move_mm, 2)}});
    }
    return to_text(json);
}

}  // namespace fitgate
