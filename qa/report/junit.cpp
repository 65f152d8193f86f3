#include "qa/report/junit.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "qa/io/text.h"
#include "qa/report/next_commands.h"

namespace fitgate {
namespace {

struct JunitTest {
    std::string gate;
    std::string name;
    Status status;
    std::string message;
    std::string failures;
    std::string output;
    std::vector<std::string> images;
};

JunitTest test_of_case(const CaseResult& result) {
    JunitTest test{result.gate, result.id(), result.status, result.reason};
    for (const Finding& finding : result.findings) {
        if (!finding.image.empty()) test.images.push_back(finding.image);
        if (finding.severity == Severity::info) continue;
        const bool fails = finding.severity == Severity::fail;
        if (fails && result.status == Status::fail && test.failures.empty()) test.message = finding.message;
        (fails ? test.failures : test.output) +=
            printable(finding.code + ": " + finding.message + " " + finding.remedy) + "\n";
    }
    return test;
}

JunitTest test_of_cell(const RunRecord& record, const std::string& family, const std::string& gate,
                       const BoardCell& cell, const std::set<std::size_t>& sites, std::size_t most_sites) {
    const Status status = cell.cases.worst();
    JunitTest test{gate, family + "/*/" + gate, status,
                   fmt::format("{}: {} of {} cases", to_string(status), cell.cases[status], cell.cases.total())};
    if (status == Status::error) test.message += "; report.md gives the reasons";
    for (const std::size_t number : sites) {
        const Site& site = record.digest.sites[number];
        if (site.standing < Standing::known || most_sites-- == 0) break;
        const bool fails = site.standing > Standing::known;
        const std::string sentence =
            fmt::format("{:.400}{}.", site.sentence, site.has_earlier_figures ? earlier_figures_remark : "");
        if (fails && status == Status::fail && test.failures.empty()) test.message = sentence;
        (fails || status == Status::known ? test.failures : test.output) +=
            printable(fmt::format("{}: {} Run: {:.400}", to_string(site.standing), sentence,
                                  rerun_command(record, site.smallest))) +
            "\n";
        for (const Example& example : site.examples) {
            const bool is_its_own = family == "*" ? &example == &site.worst() : example.variant.family == family;
            if (is_its_own && !example.shown.image.empty()) test.images.push_back(example.shown.image);
        }
    }
    return test;
}

std::vector<JunitTest> tests_of_run(const RunRecord& record) {
    const Digest& digest = record.digest;
    // Jenkins fails a build whose report has no test.
    if (digest.cases.total() == 0) return {{"suite", "*/*/suite", Status::skipped, "this shard has no cases"}};
    std::vector<JunitTest> tests;
    if (digest.cases.total() <= most_listed_cases) {
        std::ranges::transform(record.cases, std::back_inserter(tests), test_of_case);
        return tests;
    }
    const std::size_t sites_of_a_cell =
        std::min<std::size_t>(most_listed_cases / (digest.families.size() * digest.gates.size()), 20);
    std::map<std::pair<std::string, std::string>, std::set<std::size_t>> sites;  // By family and gate.
    for (std::size_t number = 0; number < digest.sites.size(); ++number) {
        for (const auto& [key, places] : digest.sites[number].sightings) {
            const auto& [family, clip, gate, only_warns] = key;
            if (!only_warns) sites[{sites_of_a_cell > 0 ? digest.families[family].name : "*", gate}].insert(number);
        }
    }
    std::map<std::string, BoardCell> by_gate;
    for (const FamilyDigest& family : digest.families) {
        for (const auto& [gate, cell] : family.by_gate) {
            if (sites_of_a_cell > 0) {
                tests.push_back(
                    test_of_cell(record, family.name, gate, cell, sites[{family.name, gate}], sites_of_a_cell));
                continue;
            }
            BoardCell& sum = by_gate[gate];
            for (std::size_t i = 0; i < sum.cases.counts.size(); ++i) sum.cases.counts[i] += cell.cases.counts[i];
        }
    }
    constexpr std::size_t sites_of_a_gate = 200;
    for (const auto& [gate, cell] : by_gate)
        tests.push_back(test_of_cell(record, "*", gate, cell, sites[{"*", gate}], sites_of_a_gate));
    return tests;
}

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
    node.append_attribute(name) = printable(value).c_str();
}

void count_one(pugi::xml_node suite, const char* counter) {
    for (pugi::xml_node node : {suite, suite.parent()}) node.attribute(counter) = node.attribute(counter).as_int() + 1;
}

pugi::xml_node append_counted(pugi::xml_node parent, const char* tag, std::string_view name) {
    pugi::xml_node node = parent.append_child(tag);
    set_attribute(node, "name", name);
    for (const char* counter : {"tests", "failures", "errors", "skipped"}) node.append_attribute(counter) = 0;
    return node;
}

/// GitLab shows an element's text, and Jenkins its message.
void append_outcome(pugi::xml_node test, const char* tag, const char* counter, std::string_view message,
                    const std::string& text) {
    pugi::xml_node outcome = test.append_child(tag);
    set_attribute(outcome, "message", message);
    outcome.text() = text.c_str();
    count_one(test.parent(), counter);
}

void append_test(pugi::xml_node suite, const JunitTest& test, const Path& folder) {
    pugi::xml_node node = suite.append_child("testcase");
    // Jenkins splits a class name at its last dot, so users' names stay out of it.
    set_attribute(node, "classname", "fitgate." + test.gate);
    set_attribute(node, "name", test.name);
    count_one(suite, "tests");
    if (test.status == Status::fail) append_outcome(node, "failure", "failures", test.message, test.failures);
    if (test.status == Status::error) append_outcome(node, "error", "errors", test.message, printable(test.message));
    if (test.status == Status::skipped || test.status == Status::known)
        append_outcome(node, "skipped", "skipped", test.message, test.failures);

    std::string output = test.output;
    // GitLab wants the path of a picture from the top of the project.
    std::error_code error;
    for (const std::string& image : test.images)
        output +=
            "[[ATTACHMENT|" + printable(std::filesystem::proximate(folder / image, error).generic_string()) + "]]\n";
    if (!output.empty()) node.append_child("system-out").text() = output.c_str();
}

}  // namespace

std::string junit_xml(const RunRecord& record) {
    pugi::xml_document document;
    const pugi::xml_node suites = append_counted(document, "testsuites", "fitgate");
    for (const JunitTest& test : tests_of_run(record)) {
        const pugi::xml_node known = suites.find_child_by_attribute("name", test.gate.c_str());
        append_test(known.empty() ? append_counted(suites, "testsuite", test.gate) : known, test, record.folder);
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace fitgate
