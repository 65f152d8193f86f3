#include "qa/cli/program.h"

int main(int argc, char** argv) {
    return fitgate::run_program(argc, argv);
}
