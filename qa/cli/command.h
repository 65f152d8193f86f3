#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace fitgate {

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
};

/// A command's arguments. It wraps CLI11, whose header costs every file that includes it ten seconds of build time.
/// A name without dashes is positional.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_(app) {}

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

/// Every command, in the order of `--help`.
std::vector<Command> all_commands();

/// Runs `fitgate` with these words after the program's name, and returns the exit code.
int run_command_line(const std::vector<std::string>& words, const Console& console);

}  // namespace fitgate
