#include "qa/cli/gate_arguments.h"

#include <sstream>

#include "gates/registry.h"
#include "qa/judge/verdict.h"

namespace fitgate {

std::vector<std::string> split_lists(std::span<const std::string> lists) {
    std::vector<std::string> names;
    for (const std::string& list : lists) {
        std::istringstream stream(list + ",");
        for (std::string name; std::getline(stream >> std::ws, name, ',');) names.push_back(name);
    }
    return names;
}

void LimitArguments::declare(Arguments& arguments) {
    arguments.option("--limit", texts, "GATE.NAME=VALUE, in place of a default limit; may be repeated");
}

Limits LimitArguments::limits() const {
    Limits limits;
    for (const std::string& text : texts) limits.settings.push_back(parse_limit(text, "--limit"));
    return limits;
}

std::vector<std::string> LimitArguments::after(std::vector<std::string> words) const {
    for (const std::string& text : texts) words.insert(words.end(), {"--limit", text});
    return words;
}

void GateArguments::declare(Arguments& arguments, const std::string& default_gates) {
    arguments.option("--gates", lists, "The gates to run, with commas between (default: " + default_gates + ")");
    limits.declare(arguments);
}

ExamPlan GateArguments::plan() const {
    return {select_frame_gates(split_lists(lists), "--gates"), limits.limits()};
}

int exit_code_for(std::span<const CaseResult> cases) {
    const Status worst = worst_status(cases);
    if (worst == Status::error || worst == Status::skipped) return exit_rejected;
    return worst == Status::fail ? exit_failed : exit_passed;
}

}  // namespace fitgate
