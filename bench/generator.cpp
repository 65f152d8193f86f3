// Prints the mean and the longest time that one of the given configs takes to build, once its scripts are loaded.
// Each time is a median.

#include "qa/generate/generator.h"

#include <chrono>
#include <iostream>

#include "qa/generate/config_file.h"

int main(int count, char** arguments) {
    constexpr int builds = 200;
    double total_ms = 0;
    double longest_ms = 0;
    for (const char* file : std::span(arguments + 1, count - 1)) {
        const fitgate::Config config = fitgate::read_config(file);
        std::array<double, builds> times_ms{};
        for (double& time_ms : times_ms) {
            const auto start = std::chrono::steady_clock::now();
            fitgate::build_character(config);
            time_ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        }
        std::ranges::sort(times_ms);
        total_ms += times_ms[builds / 2];
        longest_ms = std::max(longest_ms, times_ms[builds / 2]);
    }
    std::cout << total_ms / (count - 1) << ' ' << longest_ms << '\n';
}
