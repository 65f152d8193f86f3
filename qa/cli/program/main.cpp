#include <iostream>

#include "qa/cli/command.h"

int main(int argc, char** argv) {
    return fitgate::run_command_line({argv + 1, argv + argc}, {std::cout, std::cerr});
}
