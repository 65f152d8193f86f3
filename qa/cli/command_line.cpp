#include "qa/cli/command_line.h"

#include <algorithm>
#include <deque>

#include "gates/added_gate.h"

namespace fitgate {
namespace {

std::vector<CommandGroup> commands_by_job() {
    constexpr std::array<std::string_view, 5> most_needed{"check", "init", "run", "accept", "fix"};
    std::vector<CommandGroup> groups{{"Start here"}};
    for (const Feature& feature : all_features()) {
        for (const Command& command : feature.commands) {
            const std::string& title =
                std::ranges::count(most_needed, command.name) > 0 ? groups[0].title : feature.job;
            auto group = std::ranges::find(groups, title, &CommandGroup::title);
            if (group == groups.end()) group = groups.insert(group, {title});
            group->commands.push_back(command);
        }
    }
    return groups;
}

}  // namespace

Registry builtin_registry() {
    Registry registry;
    for (const Feature& feature : all_features()) {
        std::ranges::copy(feature.gates.frame_gates, std::back_inserter(registry.gates.frame_gates));
        std::ranges::copy(feature.gates.other_gates, std::back_inserter(registry.gates.other_gates));
        std::ranges::copy(feature.kinds, std::back_inserter(registry.kinds));
    }
    return registry;
}

int run_command_line(const std::vector<std::string>& words, const Console& console, std::span<const CustomGate> added,
                     bool only_parse) {
    Registry registry = builtin_registry();
    std::deque<FrameGate> gates;
    for (const CustomGate& gate : added)
        registry.gates.frame_gates.push_back(&gates.emplace_back(to_frame_gate(gate, registry.gates)));
    return dispatch(commands_by_job(), registry, words, console, only_parse);
}

}  // namespace fitgate
