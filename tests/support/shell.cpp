#include "tests/support/shell.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <sys/wait.h>

#include "qa/io/platform.h"
#include "qa/report/quoting.h"

namespace fitgate::testing {

Outcome run_shell(const ScratchFolder& folder, const std::string& line) {
    const ScratchFolder logs;
    const auto quoted = [](const std::string& word) { return shell_command(std::vector{word}); };
    const auto text_of = [&](const std::string& name) {
        std::ostringstream text;
        text << std::ifstream(logs / name).rdbuf();
        return text.str();
    };
    const int status = std::system(fmt::format("cd {} && PATH={}:$PATH && (\n{}\n) </dev/null >{} 2>{}",
                                               quoted(folder / ""), quoted(program_path().parent_path().string()), line,
                                               quoted(logs / "out"), quoted(logs / "err"))
                                       .c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), text_of("out"), text_of("err")};
}

}  // namespace fitgate::testing
