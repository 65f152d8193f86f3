#include <iostream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "qa/cli/command.h"

int main(int argc, char** argv) {
#ifdef __GLIBC__
    // Every frame frees and takes a few megabytes. Left alone, glibc hands them back to the kernel each time.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
    return fitgate::run_command_line({argv + 1, argv + argc}, {std::cout, std::cerr});
}
