#include "qa/report/reporter.h"

#include <fstream>

#include <nlohmann/json.hpp>

#include "qa/geometry/parallel.h"
#include "qa/io/interruption.h"
#include "qa/model/error.h"
#include "qa/report/board_json.h"
#include "qa/report/image_folder.h"
#include "qa/report/junit.h"
#include "qa/report/markdown.h"
#include "qa/report/results_json.h"
#include "qa/report/summary.h"
#include "qa/report/web_page.h"

namespace fitgate {

CasesByVariant split_by_subject(std::vector<CaseResult> cases,
                                const std::function<Variant(const std::string&)>& variant_of) {
    CasesByVariant split;
    for (CaseResult& result : cases) {
        if (split.empty() || split.back().second[0].subject != result.subject)
            split.push_back({variant_of(result.subject), {}});
        split.back().second.push_back(std::move(result));
    }
    return split;
}

Reporter::Reporter(RunHeading heading, Baseline baseline, Path folder, Reproduction reproduce)
    : lock_(folder.empty() ? nullptr : lock_folder(folder)),
      record_{.heading = std::move(heading),
              .baseline = std::make_shared<Baseline>(std::move(baseline)),
              .reproduce = std::move(reproduce),
              .folder = std::move(folder)},
      tally_(*record_.baseline, record_.heading.tolerance) {
    if (!record_.heading.has_suite()) return;
    lines_on_disk_.emplace(record_.folder / "cases");
    record_.reproduce = [suite = record_.heading.suite](const CaseResult& result) {
        return std::vector<std::string>{"fitgate", "run", suite, "--filter=" + result.id(), "--out", "reports/case"};
    };
}

std::function<void()> Reporter::take(SubjectRecord subject, CasesByVariant cases) {
    std::vector<JudgedSubject> variants;
    std::string lines;
    for (auto& entry : cases) {
        const JudgedSubject& one = variants.emplace_back(std::move(entry.first), std::move(entry.second), subject.worn,
                                                         *record_.baseline, record_.heading.tolerance);
        for (const JudgedCase& judged : one.cases)
            lines += to_line(case_to_json(judged.result, judged.comparisons, one.variant.family)) + '\n';
    }
    return [this, variants = std::move(variants), lines = std::move(lines), record = std::move(subject)] {
        if (lines_on_disk_) {
            lines_on_disk_->write(lines);
        } else {
            lines_in_memory_ << lines;
        }
        first_cases_.push_back(case_count_);
        if (!variants.empty() && witnessed_.try_emplace(variants[0].variant.family).second)
            record_.subjects.push_back({record.name, record.parts, record.notes});
        for (const JudgedSubject& one : variants) {
            if (one.cases[0].result.subject == record.worn.subject) note_if_witness(one.variant, record.worn);
            tally_.add(one, record.worn);
            case_count_ += one.cases.size();
            if (lines_on_disk_ && case_count_ > most_listed_cases) {
                record_.cases = std::vector<CaseResult>();
                continue;
            }
            for (const JudgedCase& judged : one.cases) record_.cases.push_back(judged.result);
        }
    };
}

void Reporter::note_if_witness(const Variant& variant, const WornGarments& worn) {
    constexpr std::size_t most_of_a_family = 16;
    if (worn.extents.empty()) return;
    std::set<std::string>& rows = witnessed_[variant.family];
    const bool is_first =
        rows.size() < most_of_a_family && rows.insert(variant.row.empty() ? variant.column : variant.row).second;
    if (is_first || record_.baseline->extents.contains(worn.subject))
        record_.witnesses.emplace_back(variant.family, WornGarments{worn.subject, worn.garment_of_part, worn.extents});
}

void Reporter::write_results(const std::function<void(std::string_view)>& write) {
    // Pictures are chosen after the cases were written, so the few cases that have one are written again.
    std::map<std::size_t, Example> pictured;
    for (const Site& site : record_.digest.sites) {
        for (const Example& example : site.examples) {
            if (example.shown.image.empty() || example.comparison.standing == Standing::fixed) continue;
            CaseResult& result = pictured.try_emplace(example.case_number, example).first->second.judged.result;
            result.findings[example.finding_number].image = example.shown.image;
            if (!record_.cases.empty()) record_.cases[example.case_number] = result;
        }
    }

    write(results_opening(record_));
    std::ifstream file;
    if (lines_on_disk_) file.open(lines_on_disk_->close(), std::ios::binary);
    std::istream& lines = lines_on_disk_ ? static_cast<std::istream&>(file) : lines_in_memory_;
    std::string line;
    for (std::size_t number = 0; number < case_count_; ++number) {
        if (!std::getline(lines, line))
            throw EnvironmentError(record_.folder.string() +
                                   ": the list of cases vanished.\nRun again, and leave the folder alone.");
        if (const auto found = pictured.find(number); found != pictured.end()) {
            const Example& example = found->second;
            line = to_line(case_to_json(example.judged.result, example.judged.comparisons, example.variant.family));
        }
        write(number == 0 ? "\n" : ",\n");
        write(line);
    }
    write(results_closing);
}

void Reporter::write_reports(StagedFile* also) {
    const Path& folder = record_.folder;
    const std::vector<std::string> images = publish_viewer(folder, record_);
    std::array files{StagedFile(folder / "results.json"), StagedFile(folder / "junit.xml"),
                     StagedFile(folder / "report.md"), StagedFile(folder / "summary.md"),
                     StagedFile(folder / "index.html")};
    if (lines_on_disk_) write_results([&](std::string_view text) { files[0].write(text); });
    files[0].write(record_.results_json);
    files[1].write(junit_xml(record_));
    files[2].write(report_markdown(record_));
    files[3].write(summary_markdown(record_));
    files[4].write(web_page("board.js", board_json(record_), "report.md"));
    for (StagedFile& file : files) file.close();
    const Uninterrupted replacing;
    if (also != nullptr) also->commit();
    for (StagedFile& file : files) file.commit();
    retire_old_images(folder, images);
}

RunRecord Reporter::finish(const PictureSource& pictures, StagedFile* also) && {
    record_.digest = std::move(tally_).finish(record_.heading.is_whole());
    if (const std::string note = earlier_analysis_note(record_.digest); !note.empty())
        record_.heading.notes.insert(record_.heading.notes.begin(), note);
    illustrate(record_, pictures, first_cases_);
    if (!lines_on_disk_) write_results([&](std::string_view text) { record_.results_json += text; });
    if (!record_.folder.empty()) write_reports(also);
    return std::move(record_);
}

RunRecord report_alone(std::vector<Examination> examinations, const Path& folder, Reproduction reproduce,
                       Baseline baseline, double tolerance) {
    RunHeading heading{.tolerance = tolerance};
    for (Examination& examination : examinations) heading.limits.merge(examination.limits);
    Reporter reporter(std::move(heading), std::move(baseline), folder, std::move(reproduce));
    for (Examination& examination : examinations)
        reporter.take(std::move(examination.record),
                      split_by_subject(std::move(examination.cases), [&](const std::string& name) {
                          return Variant{.family = name, .arguments = examination.arguments};
                      }))();
    const auto evidence_of = [&](std::size_t subject, std::span<const Example* const> examples,
                                 const EvidenceTaker& take) {
        for (std::size_t i = 0; i < examples.size(); ++i) {
            const auto found = examinations[subject].evidence.find(examples[i]->finding.image);
            take(i, found == examinations[subject].evidence.end() ? Evidence() : found->second);
        }
    };
    return std::move(reporter).finish({folder.empty() ? 0 : SIZE_MAX, evidence_of});
}

}  // namespace fitgate
