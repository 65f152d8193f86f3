#pragma once

#include "qa/command/command.h"
#include "qa/exam/exam.h"

namespace fitgate {

/// The names in lists that have commas between them. An empty name is kept, for the caller to refuse.
std::vector<std::string> split_lists(std::span<const std::string> lists);

struct LimitArguments {
    std::vector<std::string> texts;
    const GateList* known = nullptr;

    void declare(Arguments& arguments);
    Limits limits() const;

    /// A command's words, and then these flags as they were given.
    std::vector<std::string> after(std::vector<std::string> words) const;
};

/// `--gates` and `--limit`, for the gates that examine a character.
struct GateArguments {
    std::vector<std::string> lists;
    LimitArguments limits;

    void declare(Arguments& arguments, const std::string& default_gates = "all");

    /// Throws `InputError` for an unknown gate or limit.
    ExamPlan plan() const;
};

}  // namespace fitgate
