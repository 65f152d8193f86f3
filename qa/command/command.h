#pragma once

#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

#include "qa/io/json.h"

namespace CLI {
class App;
}

namespace fitgate {

struct Registry;

inline constexpr int exit_passed = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_rejected = 2;
inline constexpr int exit_broken = 3;

/// Where a command writes: results to `out`, progress and problems to `err`.
struct Console {
    std::ostream& out;
    std::ostream& err;
    /// Set under `--json`, and then takes one JSON document with a "schema". `out` is then standard error too.
    std::ostream* json = nullptr;
    std::vector<std::string> words = {};  ///< The whole command line, from "fitgate" on.

    /// Under `--json`, prints an object with these fields after its "schema".
    void print_json(const Json& fields) const;
};

/// A command's arguments. It wraps CLI11, whose header costs every file that includes it ten seconds of build time.
/// A name without dashes is positional.
class Arguments {
public:
    Arguments(CLI::App& app, const Registry& registry) : app_(app), registry_(registry) {}

    /// It lasts until the command has run.
    const Registry& registry() const { return registry_; }

    void required(const std::string& name, std::string& value, const std::string& help);
    void required(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void option(const std::string& name, std::string& value, const std::string& help);
    void option(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void option(const std::string& name, int& value, int lowest, int highest, const std::string& help);
    void option(const std::string& name, double& value, double lowest, double highest, const std::string& help);
    void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                const std::string& help);
    void flag(const std::string& name, bool& value, const std::string& help);
    /// Adds `--json`; see `Console::json`.
    void offer_json();

private:
    CLI::App& app_;
    const Registry& registry_;
};

/// Does a command's work once its arguments are parsed, and returns the exit code.
using Action = std::function<int(const Console&)>;

struct Command {
    const char* name;
    const char* summary;
    const char* example;
    /// Declares the arguments, in storage that the returned action keeps alive.
    Action (*declare)(Arguments& arguments);
    /// The exit codes for bad usage or an `InputError`, and for any other exception.
    int exit_on_bad_input = exit_rejected;
    int exit_on_breakdown = exit_broken;
};

/// Commands that do one job.
struct CommandGroup {
    std::string title;
    std::vector<Command> commands;
};

/// Runs the command that `words` name, which are those after the program's name, and returns the exit code. With
/// `only_parse`, a command whose arguments are in order is not run.
int dispatch(std::span<const CommandGroup> groups, const Registry& registry, std::vector<std::string> words,
             const Console& console, bool only_parse = false);

}  // namespace fitgate
