#include <ostream>

#include <fmt/format.h>

#include "gates/registry.h"
#include "qa/cli/commands.h"
#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/report/case_line.h"

namespace fitgate {
namespace {

std::string limit_name(const GateInfo& gate, const LimitInfo& limit) {
    return fmt::format("{}.{}", gate.name, limit.name);
}

/// The gates, narrowed to the one code or limit if the topic is one. A code keeps its gate's limits.
std::vector<GateInfo> gates_on_topic(const std::string& topic) {
    std::vector<GateInfo> found;
    std::vector<std::string> topics;
    const auto is_topic = [&](std::string_view name) { return to_lower(topics.emplace_back(name)) == to_lower(topic); };
    for (const GateInfo* gate : all_gates()) {
        if (topic.empty() || is_topic(gate->name)) found.push_back(*gate);
        for (const CodeInfo& code : gate->codes) {
            if (is_topic(code.code))
                found.push_back({gate->name, gate->version, gate->summary, {&code, 1}, gate->limits});
        }
        for (const LimitInfo& limit : gate->limits) {
            if (is_topic(limit_name(*gate, limit)))
                found.push_back({gate->name, gate->version, gate->summary, {}, {&limit, 1}});
        }
    }
    if (!found.empty()) return found;
    throw InputError(
        fmt::format("There is no code, gate or limit \"{}\" (nearest: \"{}\").\nRun fitgate explain for the list.",
                    printable(topic), nearest_name(topic, topics)));
}

void explain_as_text(std::span<const GateInfo> gates, std::ostream& out) {
    for (const GateInfo& gate : gates) {
        out << (&gate == gates.data() ? "" : "\n") << gate.name << ": " << gate.summary << '\n';
        for (const CodeInfo& code : gate.codes) out << "  " << code.code << "\n      " << code.meaning << '\n';
        for (const LimitInfo& limit : gate.limits) {
            out << fmt::format("  --limit {}={:g}  (from {:g} to {:g})\n      {}\n", limit_name(gate, limit),
                               limit.default_value, limit.lowest, limit.highest, limit.meaning);
        }
    }
}

void explain_as_markdown(std::span<const GateInfo> gates, std::ostream& out) {
    out << "<!-- Made by: fitgate explain --markdown > docs/codes.md -->\n\n# Codes and limits\n\n"
           "Codes are permanent, and `fitgate explain CODE` prints any of them. Change a limit with "
           "`--limit GATE.NAME=VALUE`, or in a [suite](suites.md).\n";
    for (const GateInfo& gate : gates) {
        out << fmt::format("\n## {}\n\n{}\n\n| Code | Meaning |\n|---|---|\n", gate.name, gate.summary);
        for (const CodeInfo& code : gate.codes) out << fmt::format("| `{}` | {} |\n", code.code, code.meaning);
        if (!gate.limits.empty()) out << "\n| Limit | Default | Meaning |\n|---|---:|---|\n";
        for (const LimitInfo& limit : gate.limits)
            out << fmt::format("| `{}` | {:g} | {} |\n", limit_name(gate, limit), limit.default_value, limit.meaning);
    }
}

void explain_as_json(std::span<const GateInfo> gates, std::ostream& out) {
    out << R"({"schema": 1, "gates": [)";
    for (const GateInfo& gate : gates) {
        std::vector<std::string> codes;
        for (const CodeInfo& code : gate.codes)
            codes.push_back(
                fmt::format(R"({{"code": {}, "meaning": {}}})", json_string(code.code), json_string(code.meaning)));
        std::vector<std::string> limits;
        for (const LimitInfo& limit : gate.limits) {
            limits.push_back(fmt::format(R"({{"name": {}, "default": {}, "lowest": {}, "highest": {}, "meaning": {}}})",
                                         json_string(limit_name(gate, limit)), limit.default_value, limit.lowest,
                                         limit.highest, json_string(limit.meaning)));
        }
        out << (&gate == gates.data() ? "\n" : ",\n")
            << fmt::format(R"({{"name": {}, "version": {}, "summary": {}, "codes": [{}], "limits": [{}]}})",
                           json_string(gate.name), gate.version, json_string(gate.summary), join(codes), join(limits));
    }
    out << "\n]}\n";
}

Action declare_explain(Arguments& arguments) {
    struct Options {
        std::string topic;
        bool as_markdown = false;
    };
    const auto options = std::make_shared<Options>();
    arguments.option("CODE", options->topic, "A finding's code, a gate or a limit (default: all of them)");
    arguments.flag("--markdown", options->as_markdown, "Print it as a page of the manual");
    arguments.offer_json();
    return [options](const Console& console) {
        const std::vector<GateInfo> gates = gates_on_topic(options->topic);
        if (console.json != nullptr) {
            explain_as_json(gates, *console.json);
        } else if (options->as_markdown) {
            explain_as_markdown(gates, console.out);
        } else {
            explain_as_text(gates, console.out);
        }
        return exit_passed;
    };
}

}  // namespace

Command explain_command() {
    return {"explain", "Say what a code means, and which limits decide it", "fitgate explain poke.skin-through-cloth",
            declare_explain};
}

}  // namespace fitgate
