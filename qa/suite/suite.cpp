#include "qa/suite/suite.h"

#include <fmt/format.h>

#include "qa/io/file_glob.h"
#include "qa/io/installation.h"
#include "qa/suite/subjects/play_plan.h"

namespace fitgate {
namespace {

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

Suite read_suite(const Path& path, const Registry& registry) {
    std::optional<JsonValue> of_folder;
    std::vector<std::string> kind_names;
    for (const SubjectKind& kind : registry.kinds) {
        kind_names.push_back(kind.name);
        if (!of_folder && kind.suite_of_folder != nullptr) of_folder = kind.suite_of_folder(path);
    }
    const JsonValue top = of_folder ? *of_folder : JsonValue(path, "docs/suites.md");
    top.require_version(suite_schema);
    top.require_keys(with_play_keys({"schema", "subjects", "baseline", "tolerance", "limits", "overrides"}));

    Suite suite;
    const Path folder = of_folder ? path : path.parent_path();
    suite.heading.suite = from_working_folder(path).generic_string();
    const Path baseline = top["baseline"].is_given() ? Path(top["baseline"].text()) : "baselines" / path.stem();
    suite.heading.baseline = from_working_folder(folder / baseline).generic_string();
    if (top["tolerance"].is_given()) suite.heading.tolerance = top["tolerance"].number(0, 1);

    std::set<std::string> names;
    for (const JsonValue& own : top["subjects"].items()) {
        const SuiteEntry entry{own, top, folder, suite, registry.gates};
        const std::size_t first = suite.subjects.size();
        registry.kinds[own["kind"].choice(kind_names)].add_subjects(entry);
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
