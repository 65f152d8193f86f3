#include "qa/io/platform.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <vector>

#include "qa/model/error.h"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#else
#include <dlfcn.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace fitgate {
namespace {

[[noreturn]] void fail_to_load(const Path& module, const std::string& reason) {
    throw EnvironmentError(module.string() + ": cannot load it (" + reason +
                           ").\nBuild or install fitgate again, or pass --no-images.");
}

}  // namespace

void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

#ifdef _WIN32

Path program_path() {
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return name;
}

const void* load_symbol(const Path& module, const char* symbol) {
    const HMODULE loaded = LoadLibraryW(module.c_str());
    const FARPROC address = loaded == nullptr ? nullptr : GetProcAddress(loaded, symbol);
    if (address == nullptr) fail_to_load(module, std::system_category().message(static_cast<int>(GetLastError())));
    return reinterpret_cast<const void*>(address);
}

bool is_terminal(std::FILE* stream) {
    const auto console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) != 0 &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void handle_crashes(void (*handler)(int)) {
    for (const int signal : {SIGSEGV, SIGFPE, SIGILL, SIGABRT}) std::signal(signal, handler);
}

void reserve_signal_stack() {}

void remove_in_signal_handler(const char* path) {
    _unlink(path);
}

void complain_in_signal_handler(std::string_view text) {
    _write(2, text.data(), static_cast<unsigned>(text.size()));
}

#else

Path program_path() {
    std::error_code ignored;
#ifdef __APPLE__
    std::array<char, 4096> name{};
    auto size = static_cast<std::uint32_t>(name.size());
    return _NSGetExecutablePath(name.data(), &size) == 0 ? std::filesystem::canonical(name.data(), ignored) : Path();
#else
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

const void* load_symbol(const Path& module, const char* symbol) {
    void* loaded = dlopen(module.c_str(), RTLD_LAZY | RTLD_LOCAL);
    const void* address = loaded == nullptr ? nullptr : dlsym(loaded, symbol);
    if (address == nullptr) fail_to_load(module, dlerror());
    return address;
}

bool is_terminal(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void handle_crashes(void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigaction(signal, &action, nullptr);
}

void reserve_signal_stack() {
    thread_local std::vector<char> room(std::size_t{1} << 17U);
    stack_t stack{};
    stack.ss_sp = room.data();
    stack.ss_size = room.size();
    sigaltstack(&stack, nullptr);
}

void remove_in_signal_handler(const char* path) {
    unlink(path);
}

void complain_in_signal_handler(std::string_view text) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
}

#endif

}  // namespace fitgate
