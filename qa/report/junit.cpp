#include "qa/report/junit.h"

#include <algorithm>
#include <sstream>

#include <pugixml.hpp>

#include "qa/io/text.h"

namespace fitgate {
namespace {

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

void append_case(pugi::xml_node suite, const CaseResult& result, const Path& folder) {
    pugi::xml_node test = suite.append_child("testcase");
    // Jenkins splits a class name at its last dot, so users' names stay out of it.
    set_attribute(test, "classname", "fitgate." + result.gate);
    set_attribute(test, "name", result.id());
    count_one(suite, "tests");

    std::string failures;
    std::string output;
    for (const Finding& finding : result.findings) {
        if (finding.severity == Severity::info) continue;
        (finding.severity == Severity::fail ? failures : output) +=
            printable(finding.code + ": " + finding.message + " " + finding.remedy) + "\n";
    }
    for (const Finding& finding : result.findings) {
        if (finding.image.empty()) continue;
        std::error_code error;
        output += "[[ATTACHMENT|" +
                  printable(std::filesystem::proximate(folder / finding.image, error).generic_string()) + "]]\n";
    }
    if (result.status == Status::fail) {
        const auto failure = std::ranges::find(result.findings, Severity::fail, &Finding::severity);
        append_outcome(test, "failure", "failures", failure == result.findings.end() ? result.reason : failure->message,
                       failures);
    } else if (result.status == Status::error) {
        append_outcome(test, "error", "errors", result.reason, printable(result.reason));
    } else if (result.status == Status::skipped || result.status == Status::known) {
        append_outcome(test, "skipped", "skipped", result.reason, failures);
    }
    if (!output.empty()) test.append_child("system-out").text() = output.c_str();
}

}  // namespace

std::string junit_xml(const RunRecord& record, const Path& folder) {
    pugi::xml_document document;
    const pugi::xml_node suites = append_counted(document, "testsuites", "fitgate");
    for (const CaseResult& result : record.cases) {
        const pugi::xml_node known = suites.find_child_by_attribute("name", result.gate.c_str());
        append_case(known.empty() ? append_counted(suites, "testsuite", result.gate) : known, result, folder);
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace fitgate
