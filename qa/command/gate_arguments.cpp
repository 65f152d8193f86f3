#include "qa/command/gate_arguments.h"

#include <sstream>

#include "qa/suite/suite.h"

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
    known = &arguments.registry().gates;
    arguments.option("--limit", texts, "GATE.NAME=VALUE, in place of a default limit; may be repeated");
}

Limits LimitArguments::limits() const {
    Limits limits;
    for (const std::string& text : texts) limits.settings.push_back(known->parse_limit(text, "--limit"));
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
    return {.gates = limits.known->select(split_lists(lists), "--gates"),
            .limits = limits.limits(),
            .offered_gates = limits.known->frame_gates};
}

}  // namespace fitgate
