#include "qa/command/command.h"

#include <algorithm>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "qa/io/installation.h"
#include "qa/io/json.h"
#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

constexpr const char* json_group = "Output";

bool wants_json(const CLI::App& command) {
    const CLI::Option* flag = command.get_option_no_throw("--json");
    return flag != nullptr && flag->get_group() == json_group && flag->count() > 0;
}

/// Under `--json`, a command that stops before it has printed its document still gives one.
void print_stop_as_json(const std::string& message, const Console& console) {
    console.print_json({{"status", "error"}, {"error", printable(message)}});
}

void report_stop(const std::string& message, const Console& console) {
    console.err << message << '\n';
    print_stop_as_json(message, console);
}

int run_action(const Command& command, const Action& action, const Console& console) {
    try {
        return action(console);
    } catch (const InputError& error) {
        report_stop(error.what(), console);
        return command.exit_on_bad_input;
    } catch (const EnvironmentError& error) {
        report_stop(error.what(), console);
    } catch (const std::bad_alloc&) {
        report_stop("fitgate ran out of memory.\nTry fewer --jobs.", console);
    } catch (const std::exception& error) {
        report_stop(
            "fitgate broke: " + std::string(error.what()) + "\nPlease report this, with the command and its files.",
            console);
    }
    return command.exit_on_breakdown;
}

}  // namespace

int dispatch(std::span<const CommandGroup> groups, const Registry& registry, std::vector<std::string> words,
             const Console& console, bool only_parse) {
    if (!words.empty() && words[0] == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    CLI::App app("Geometry QA for modular game characters.", "fitgate");
    app.set_version_flag("--version", "fitgate " + std::string(fitgate_version()));
    app.require_subcommand(1);
    app.footer(
        "Examples:\n  fitgate check body.glb shirt.glb --clips walk.glb\n  fitgate init assets && fitgate run "
        "assets/fitgate.json\n  fitgate explain poke.skin-through-cloth\n  fitgate COMMAND --help");

    std::vector<std::string> names;
    const Command* chosen = nullptr;
    Action action;
    for (const CommandGroup& group : groups) {
        for (const Command& command : group.commands) {
            names.emplace_back(command.name);
            CLI::App& own = *app.add_subcommand(command.name, command.summary)->group(group.title);
            own.footer(std::string("Example:\n  ") + command.example);
            if (words.empty() || words[0] != command.name) continue;
            chosen = &command;
            Arguments arguments(own, registry);
            action = command.declare(arguments);
        }
    }
    if (chosen == nullptr && !words.empty() && !words[0].starts_with('-')) {
        console.err << "There is no command \"" << words[0] << "\" (nearest: \"" << nearest_name(words[0], names)
                    << "\").\nRun fitgate --help for the list.\n";
        return exit_rejected;
    }

    if (words.empty()) {
        console.err << app.help();
        return exit_rejected;
    }
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
        if (chosen == nullptr) throw CLI::RequiredError("A command, as the first word,");
    } catch (const CLI::ParseError& error) {
        if (app.exit(error, console.out, console.err) == 0) return exit_passed;
        if (chosen == nullptr) return exit_rejected;
        if (wants_json(*app.get_subcommand(chosen->name)))
            print_stop_as_json(error.what(), {console.err, console.err, &console.out});
        return chosen->exit_on_bad_input;
    }
    if (only_parse) return exit_passed;
    const bool as_json = wants_json(*app.get_subcommand(chosen->name));
    words.insert(words.begin(), "fitgate");
    return run_action(*chosen, action,
                      {as_json ? console.err : console.out, console.err, as_json ? &console.out : nullptr, words});
}

void Console::print_json(const Json& fields) const {
    if (json == nullptr) return;
    Json document{{"schema", 1}};
    document.update(fields);
    *json << to_text(document);
}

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

void Arguments::offer_json() {
    app_.add_flag("--json")
        ->description("Print the results as JSON, and all else on standard error")
        ->group(json_group);
}

}  // namespace fitgate
