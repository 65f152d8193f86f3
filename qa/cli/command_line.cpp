#include <algorithm>
#include <ostream>

#include <CLI/CLI.hpp>

#include "qa/cli/command.h"
#include "qa/io/installation.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {

void Arguments::required(const std::string& name, std::string& value, const std::string& help) {
    app_.add_option(name, value, help)->required();
}

void Arguments::required(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    app_.add_option(name, values, help)->required();
}

void Arguments::option(const std::string& name, std::string& value, const std::string& help) {
    app_.add_option(name, value, help)->capture_default_str();
}

void Arguments::option(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    // One value to each use, or a flag before the files would swallow them.
    app_.add_option(name, values, help)->allow_extra_args(false);
}

void Arguments::option(const std::string& name, int& value, int lowest, int highest, const std::string& help) {
    app_.add_option(name, value, help)->check(CLI::Range(lowest, highest).description(""));
}

void Arguments::option(const std::string& name, double& value, double lowest, double highest, const std::string& help) {
    // NaN passes a range check.
    const auto refuse_nan = [](const std::string& text) {
        return to_lower(text).find("nan") == std::string::npos ? "" : "not a number";
    };
    app_.add_option(name, value, help)->check(CLI::Range(lowest, highest).description(""))->check(refuse_nan);
}

void Arguments::choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                       const std::string& help) {
    app_.add_option(name, value, help)->check(CLI::IsMember(choices))->capture_default_str();
}

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
    app_.add_flag(name, value, help);
}

int run_command_line(const std::vector<std::string>& words, const Console& console) {
    CLI::App app("Geometry QA for modular game characters.", "fitgate");
    app.set_version_flag("--version", "fitgate " + std::string(fitgate_version()));
    app.require_subcommand(1);

    const std::vector<Command> commands = all_commands();
    std::vector<std::string> names;
    const Command* chosen = nullptr;
    Action action;
    for (const Command& command : commands) {
        names.emplace_back(command.name);
        Arguments arguments(
            *app.add_subcommand(command.name, command.summary)->footer(std::string("Example:\n  ") + command.example));
        if (words.empty() || words[0] != command.name) continue;
        chosen = &command;
        action = command.declare(arguments);
    }
    if (chosen == nullptr && !words.empty() && !words[0].starts_with('-')) {
        console.err << "There is no command \"" << words[0] << "\" (nearest: \"" << nearest_name(words[0], names)
                    << "\").\nRun fitgate --help for the list.\n";
        return exit_rejected;
    }

    const int exit_on_bad_input = chosen == nullptr ? exit_rejected : chosen->exit_on_bad_input;
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
        return action(console);
    } catch (const CLI::ParseError& error) {
        return app.exit(error, console.out, console.err) == 0 ? exit_passed : exit_on_bad_input;
    } catch (const InputError& error) {
        console.err << error.what() << '\n';
        return exit_on_bad_input;
    } catch (const EnvironmentError& error) {
        console.err << error.what() << '\n';
    } catch (const std::exception& error) {
        console.err << "fitgate broke: " << error.what() << "\nPlease report this, with the command and its files.\n";
    }
    return chosen == nullptr ? exit_broken : chosen->exit_on_breakdown;
}

}  // namespace fitgate
