#include <iostream>

#include "qa/io/isolated_reading.h"

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    return fitgate::serve_one_read({argv + std::min(argc, 1), argv + argc}, std::cout);
}
