#include "tests/support/harness.h"

#include <cstdlib>
#include <random>
#include <sstream>

#include "qa/cli/command_line.h"

namespace fitgate::testing {

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::temp_directory_path() / ("fitgate-test-" + std::to_string(std::random_device{}()))) {
    std::filesystem::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::write(const std::string& name, std::string_view bytes) const {
    write_atomically(path_ / name, bytes);
    return *this / name;
}

Outcome run_fitgate(const std::vector<std::string>& words) {
    std::ostringstream out;
    std::ostringstream err;
    const int exit_code = run_command_line(words, {out, err});
    return {exit_code, out.str(), err.str()};
}

const Registry& registry() {
    static const Registry all = builtin_registry();
    return all;
}

bool has_corpus() {
    const char* folder = std::getenv("FITGATE_CORPUS");
    return folder != nullptr && *folder != '\0';
}

std::string corpus_file(const std::string& name) {
    return (Path(std::getenv("FITGATE_CORPUS")) / name).string();
}

}  // namespace fitgate::testing
