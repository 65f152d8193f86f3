#include "qa/io/crash_blame.h"

#include <atomic>
#include <csignal>

#include "qa/io/platform.h"

namespace fitgate {
namespace {

std::atomic<int> exit_code_of_crash = 0;
thread_local const std::string* crash_message = nullptr;

void on_crash(int signal) {
    if (crash_message == nullptr) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
        return;
    }
    complain_in_signal_handler(*crash_message);
    std::_Exit(exit_code_of_crash);
}

}  // namespace

void handle_reader_crashes(int exit_code) {
    exit_code_of_crash = exit_code;
    handle_crashes(on_crash);
}

BlameForCrash::BlameForCrash(const Path& file)
    : message_(file.string() +
               ": the reader of its format crashed on it.\nThe file is probably damaged: copy or export it "
               "again. If other programs open it, please report this.\n") {
    if (exit_code_of_crash != 0) reserve_signal_stack();
    crash_message = &message_;
}

BlameForCrash::~BlameForCrash() {
    crash_message = nullptr;
}

}  // namespace fitgate
