#pragma once

#include <functional>
#include <random>

#include "qa/model/character.h"

namespace fitgate::testing {

/// A change to a dressed character. Where it is made is chosen without any of the gates' own code.
struct Mutation {
    std::string name;
    bool is_fault;
    /// Whether it is made with all the skin drawn, as in a game that culls none.
    bool draws_all_skin;
    /// Returns false if the character has no place for it.
    std::function<bool(Character&, std::mt19937&)> apply;
};

std::vector<Mutation> planted_faults();
std::vector<Mutation> harmless_changes();

}  // namespace fitgate::testing
