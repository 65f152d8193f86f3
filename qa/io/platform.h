#pragma once

#include <cstdio>

#include "qa/io/files.h"

namespace fitgate {

// All that Linux, macOS and Windows do differently.

/// The running program's file, with links followed; empty if the system will not say.
Path program_path();

/// Loads a module for good, and returns the address of one of its symbols. Throws `EnvironmentError`.
const void* load_symbol(const Path& module, const char* symbol);

/// Whether `stdout` or `stderr` is a terminal that takes escape sequences.
bool is_terminal(std::FILE* stream);

/// Has the allocator keep the few megabytes that every frame frees and takes again, where it would hand them back to
/// the kernel each time.
void keep_freed_memory();

/// Calls the handler on a bad memory access, a division by zero or an abort.
void handle_crashes(void (*handler)(int signal));

/// Lets that handler run on this thread even if the crash is an overflow of its stack.
void reserve_signal_stack();

/// Removes a file with only what a signal handler may call.
void remove_in_signal_handler(const char* path);

/// Writes to standard error in the same way.
void complain_in_signal_handler(std::string_view text);

}  // namespace fitgate
