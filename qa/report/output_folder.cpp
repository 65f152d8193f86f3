#include "qa/report/output_folder.h"

#include <algorithm>
#include <fstream>

#include "qa/report/junit.h"
#include "qa/report/results_json.h"

namespace fitgate {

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
    write_atomically(folder / "results.json", results_json(record));
    write_atomically(folder / "junit.xml", junit_xml(record, folder));
    write_atomically(folder / "report.md", markdown_report(record, reproduce));

    std::vector<std::string> images;
    for (const CaseResult& result : record.cases) {
        for (const Finding& finding : result.findings) {
            if (!finding.image.empty()) images.push_back(finding.image);
        }
    }
    retire_old_images(folder, images);
}

}  // namespace fitgate
