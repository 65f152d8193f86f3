#include "qa/run/suite/suite.h"

#include <fmt/format.h>

#include "qa/io/installation.h"
#include "qa/run/catalogue/catalogue_folder.h"
#include "qa/run/catalogue/catalogue_subjects.h"
#include "qa/run/suite/file_glob.h"
#include "qa/run/suite/subjects/file_subjects.h"
#include "qa/run/suite/subjects/generated_subjects.h"
#include "qa/run/suite/subjects/play_plan.h"
#include "qa/run/takes/take_subjects.h"

namespace fitgate {
namespace {

struct SubjectKind {
    const char* name;
    void (*add_subjects)(const SuiteEntry& entry);
};

constexpr std::array subject_kinds{
    SubjectKind{"generated", add_generated_subjects},
    SubjectKind{"files", add_file_subjects},
    SubjectKind{"catalogue", add_catalogue_subjects},
    SubjectKind{"takes", add_take_subjects},
};

void require_new_names(const SuiteEntry& entry, std::size_t first, std::set<std::string>& names) {
    for (std::size_t i = first; i < entry.suite.subjects.size(); ++i) {
        const std::vector<CaseName> cases = entry.suite.subjects[i]->cases();
        for (std::size_t j = 0; j < cases.size(); ++j) {
            if ((j > 0 && cases[j].subject == cases[j - 1].subject) || names.insert(cases[j].subject).second) continue;
            entry.own.refuse(fmt::format("there is already a subject \"{}\"", cases[j].subject),
                             "Rename one of them, or give this entry a \"prefix\"");
        }
    }
}

}  // namespace

Suite read_suite(const Path& path) {
    const bool is_folder = catalogue::is_catalogue(path);
    const std::shared_ptr<const Json> document = is_folder ? suite_of_catalogue() : read_json_document(path);
    const Field top(*document, path.string(), "docs/suites.md");
    top.require_version(suite_schema);
    top.require_keys(with_play_keys({"schema", "subjects", "baseline", "tolerance", "limits", "overrides"}));

    Suite suite;
    const Path folder = is_folder ? path : path.parent_path();
    suite.heading.suite = from_working_folder(path).generic_string();
    const Path baseline = top["baseline"].is_given() ? Path(top["baseline"].text()) : "baselines" / path.stem();
    suite.heading.baseline = from_working_folder(folder / baseline).generic_string();
    if (top["tolerance"].is_given()) suite.heading.tolerance = top["tolerance"].number(0, 1);

    std::vector<std::string> kind_names;
    kind_names.reserve(subject_kinds.size());
    for (const SubjectKind& kind : subject_kinds) kind_names.emplace_back(kind.name);
    std::set<std::string> names;
    for (const Field& own : top["subjects"].items()) {
        const SuiteEntry entry{own, top, folder, suite};
        const std::size_t first = suite.subjects.size();
        subject_kinds[own["kind"].choice(kind_names)].add_subjects(entry);
        const std::size_t names_before = names.size();
        require_new_names(entry, first, names);
        // Beside a sound entry, it would pass without a word.
        if (names.size() == names_before)
            own.refuse("this entry has no cases", "Give it something to wear, and gates that apply to its clips");
    }
    if (names.empty()) top["subjects"].refuse("the suite has no cases", "List some subjects, or run fitgate init");
    return suite;
}

Path default_suite_path() {
    return fixtures_folder() / "suites" / "default.json";
}

}  // namespace fitgate
