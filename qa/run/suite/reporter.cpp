#include "qa/run/suite/reporter.h"

#include <algorithm>

#include "qa/model/error.h"
#include "qa/report/board.h"
#include "qa/report/case_line.h"
#include "qa/report/junit.h"
#include "qa/report/output_folder.h"
#include "qa/report/sweep/sweep_json.h"
#include "qa/report/sweep/sweep_junit.h"
#include "qa/report/sweep/sweep_markdown.h"
#include "qa/run/workers.h"

namespace fitgate {

Reporter::Reporter(SweepHeading heading, const Baseline& baseline, Path folder)
    : record_{std::move(heading)},
      baseline_(baseline),
      folder_(std::move(folder)),
      tally_(baseline, record_.heading.tolerance),
      case_lines_(folder_ / "cases") {
    remove_leftovers(folder_);
    record_.reproduce = [suite = record_.heading.suite](const CaseResult& result) {
        return std::vector<std::string>{"fitgate", "run", suite, "--filter=" + result.id(), "--out", "reports/case"};
    };
}

OrderedStep Reporter::take(SubjectOutcome outcome) {
    std::vector<JudgedSubject> subjects;
    std::string lines;
    for (auto& [variant, results] : outcome.variants) {
        const JudgedSubject& subject =
            subjects.emplace_back(std::move(variant), std::move(results), baseline_, record_.heading.tolerance);
        for (const JudgedCase& judged : subject.cases) {
            append_case_line(lines, judged.result, judged.comparisons, subject.variant.family);
            lines += '\n';
        }
    }
    return [this, subjects = std::move(subjects), lines = std::move(lines), record = std::move(outcome.record)] {
        case_lines_.write(lines);
        first_cases_.push_back(case_count_);
        if (families_.insert(subjects[0].variant.family).second) record_.subjects.push_back(record);
        for (const JudgedSubject& subject : subjects) {
            tally_.add(subject);
            case_count_ += subject.cases.size();
            if (case_count_ > most_junit_tests) {
                few_cases_ = {};
                continue;
            }
            for (const JudgedCase& judged : subject.cases) few_cases_.cases.push_back(judged.result);
        }
    };
}

void Reporter::illustrate(const Gallery& gallery) {
    if (gallery.most_pictured == 0) return;
    record_.contact_sheet = publish_picture(folder_, "contact-sheet", gallery.contact_sheet_png());
    std::vector<SweepCause>& causes = record_.digest.causes;
    for_each_index(std::min(causes.size(), gallery.most_pictured), [&](std::size_t rank) {
        SweepCause& cause = causes[rank];
        if (cause.standing == Standing::none) return;
        if (cause.standing != Standing::known)
            cause.image_before = publish_picture(folder_, cause.fault_id, gallery.accepted_png(cause.fault_id));
        if (cause.standing == Standing::fixed) return;
        const auto next = std::upper_bound(first_cases_.begin(), first_cases_.end(), cause.worst.case_number);
        publish_evidence(folder_, gallery.evidence(next - first_cases_.begin() - 1, cause.worst, rank), cause);
    });
}

void Reporter::write_results(StagedFile& file) {
    // Pictures are chosen after the cases were written, so the few cases that have one are written again.
    std::map<std::size_t, Example> pictured;
    for (const SweepCause& cause : record_.digest.causes) {
        if (cause.image.empty()) continue;
        const Example& worst = cause.worst;
        CaseResult& result = pictured.try_emplace(worst.case_number, worst).first->second.judged.result;
        result.findings[worst.finding_number].image = cause.image;
        if (!few_cases_.cases.empty()) few_cases_.cases[worst.case_number] = result;
    }

    file.write(sweep_json_opening(record_));
    std::ifstream lines(case_lines_.close(), std::ios::binary);
    std::string line;
    for (std::size_t number = 0; number < case_count_; ++number) {
        if (!std::getline(lines, line))
            throw EnvironmentError(folder_.string() +
                                   ": the list of cases vanished.\nRun again, and leave the folder alone.");
        if (const auto found = pictured.find(number); found != pictured.end()) {
            const Example& example = found->second;
            line.clear();
            append_case_line(line, example.judged.result, example.judged.comparisons, example.family);
        }
        file.write(number == 0 ? "\n" : ",\n");
        file.write(line);
    }
    file.write(sweep_json_closing);
}

SweepRecord Reporter::finish(const Gallery& gallery, StagedFile* also) && {
    record_.digest = std::move(tally_).finish(record_.heading.is_whole());
    if (const std::string note = earlier_analysis_note(record_.digest); !note.empty())
        record_.heading.notes.insert(record_.heading.notes.begin(), note);
    illustrate(gallery);
    const std::vector<std::string> images = publish_viewer(folder_, record_);

    std::array files{StagedFile(folder_ / "results.json"), StagedFile(folder_ / "junit.xml"),
                     StagedFile(folder_ / "report.md"), StagedFile(folder_ / "summary.md"),
                     StagedFile(folder_ / "index.html")};
    write_results(files[0]);
    files[1].write(few_cases_.cases.empty() ? grouped_junit_xml(record_, folder_) : junit_xml(few_cases_, folder_));
    files[2].write(sweep_markdown(record_));
    files[3].write(sweep_summary(record_));
    files[4].write(board_html(record_));
    for (StagedFile& file : files) file.close();
    const Uninterrupted replacing;
    if (also != nullptr) also->commit();
    for (StagedFile& file : files) file.commit();
    retire_old_images(folder_, images);
    return std::move(record_);
}

}  // namespace fitgate
