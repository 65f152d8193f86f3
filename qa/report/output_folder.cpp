#include "qa/report/output_folder.h"

#include <algorithm>
#include <fstream>

#include "qa/io/interruption.h"
#include "qa/judge/tally.h"
#include "qa/report/board.h"
#include "qa/report/junit.h"
#include "qa/report/results_json.h"

namespace fitgate {
namespace {

/// Returns the files under `images` that it uses.
std::vector<std::string> write_board(const RunRecord& record, const Reproduction& reproduce, const Path& folder) {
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
    std::vector<std::string> files = publish_viewer(folder, board);
    write_atomically(folder / "index.html", board_html(board));
    return files;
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
    write_atomically(folder / "results.json", results_json(record));
    write_atomically(folder / "junit.xml", junit_xml(record, folder));
    write_atomically(folder / "report.md", markdown_report(record, reproduce));

    std::vector<std::string> images = write_board(record, reproduce, folder);
    for (const CaseResult& result : record.cases) {
        for (const Finding& finding : result.findings) {
            if (!finding.image.empty()) images.push_back(finding.image);
        }
    }
    retire_old_images(folder, images);
}

}  // namespace fitgate
