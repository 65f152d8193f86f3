#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "gates/gate_list.h"
#include "qa/cli/commands.h"
#include "qa/io/json.h"
#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

std::string limit_name(const GateInfo& gate, const LimitInfo& limit) {
    return fmt::format("{}.{}", gate.name, limit.name);
}

/// The gates, narrowed to the one code or limit if the topic is one. A code keeps its gate's limits.
std::vector<GateInfo> gates_on_topic(const GateList& known, const std::string& topic) {
    std::vector<GateInfo> found;
    std::vector<std::string> topics;
    const auto is_topic = [&](std::string_view name) { return to_lower(topics.emplace_back(name)) == to_lower(topic); };
    for (const GateInfo* gate : known.all()) {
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

Json explain_as_json(std::span<const GateInfo> gates) {
    Json all;
    for (const GateInfo& gate : gates) {
        Json json{{"name", gate.name},
                  {"version", gate.version},
                  {"summary", gate.summary},
                  {"codes", Json::array()},
                  {"limits", Json::array()}};
        for (const CodeInfo& code : gate.codes)
            json["codes"].push_back({{"code", code.code}, {"meaning", code.meaning}});
        for (const LimitInfo& limit : gate.limits)
            json["limits"].push_back({{"name", limit_name(gate, limit)},
                                      {"default", limit.default_value},
                                      {"lowest", limit.lowest},
                                      {"highest", limit.highest},
                                      {"meaning", limit.meaning}});
        all.push_back(std::move(json));
    }
    return all;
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
    return [options, &known = arguments.registry().gates](const Console& console) {
        const std::vector<GateInfo> gates = gates_on_topic(known, options->topic);
        if (console.json != nullptr) {
            console.print_json({{"gates", explain_as_json(gates)}});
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
