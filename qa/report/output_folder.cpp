#include "qa/report/output_folder.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "qa/io/interruption.h"
#include "qa/io/staged_file.h"
#include "qa/judge/tally.h"
#include "qa/report/board.h"
#include "qa/report/junit.h"
#include "qa/report/results_json.h"

namespace fitgate {
namespace {

/// The run as the review board takes it. Writes the evidence under `folder`.
SweepRecord publish_board_record(const RunRecord& record, const Reproduction& reproduce, const Path& folder) {
    const Baseline none;
    Tally tally(none, default_tolerance);
    std::map<std::string, std::vector<CaseResult>> by_subject;
    for (const CaseResult& result : record.cases) by_subject[result.subject].push_back(result);
    for (auto& [subject, cases] : by_subject) tally.add({{subject}, std::move(cases), none, default_tolerance});

    SweepRecord board{{.limits = record.limits}, std::move(tally).finish(true), record.subjects, "", reproduce};
    for (const SubjectRecord& subject : record.subjects)
        board.heading.notes.insert(board.heading.notes.end(), subject.notes.begin(), subject.notes.end());
    for (SweepCause& cause : board.digest.causes) {
        cause.image = cause.worst.finding.image;
        const auto evidence = record.evidence.find(cause.image);
        if (evidence != record.evidence.end()) publish_evidence(folder, evidence->second, cause);
    }
    return board;
}

}  // namespace

void retire_old_images(const Path& folder, std::span<const std::string> images) {
    const Path list = folder / "images" / ".written-by-fitgate";
    std::error_code ignored;
    std::ifstream old_names(list);
    for (std::string name; std::getline(old_names, name);) {
        const bool is_kept = std::find(images.begin(), images.end(), "images/" + name) != images.end();
        if (!is_kept && (name.ends_with(".png") || name.ends_with(".js")))
            std::filesystem::remove(folder / "images" / Path(name).filename(), ignored);
    }
    old_names.close();

    std::string names;
    for (const std::string& image : images) names += Path(image).filename().string() + "\n";
    if (names.empty()) {
        std::filesystem::remove(list, ignored);
    } else {
        write_atomically(list, names);
    }
}

void write_reports(const RunRecord& record, const Reproduction& reproduce, const Path& folder) {
    const Uninterrupted replacing;
    std::array files{StagedFile(folder / "results.json"), StagedFile(folder / "junit.xml"),
                     StagedFile(folder / "report.md"), StagedFile(folder / "index.html")};
    const SweepRecord board = publish_board_record(record, reproduce, folder);
    std::vector<std::string> images = publish_viewer(folder, board);
    files[0].write(results_json(record));
    files[1].write(junit_xml(record, folder));
    files[2].write(markdown_report(record, reproduce));
    files[3].write(board_html(board));
    for (StagedFile& file : files) file.close();
    for (StagedFile& file : files) file.commit();

    for (const CaseResult& result : record.cases) {
        for (const Finding& finding : result.findings) {
            if (!finding.image.empty()) images.push_back(finding.image);
        }
    }
    retire_old_images(folder, images);
}

}  // namespace fitgate
