#pragma once

#include "qa/command/conclusion.h"
#include "qa/command/gate_arguments.h"
#include "qa/takes/files/export_sidecar.h"
#include "qa/takes/intake.h"
#include "qa/takes/take_edits.h"

namespace fitgate {

/// The flags that say how a take is read and where it goes.
struct TakeArguments {
    std::string exchange = "exchange";
    std::string family;
    std::string target;
    std::vector<std::string> rig_folders;
    bool allow_no_mesh = false;

    void declare(Arguments& arguments);

    /// Those of the exchange folder, under the flags.
    ExchangeSettings settings() const;
    /// Takes in the exchange folder's `rigs/`, if it has one.
    TakeRigs rigs() const;
};

/// The flags for what is done to a take.
struct EditArguments {
    std::string range;
    bool no_foot_lock = false;

    void declare(Arguments& arguments);
    TakeEdits edits() const { return {.locks_feet = !no_foot_lock, .range = range}; }
};

void print_intake(std::span<const IntakeRow> rows, std::ostream& out);

/// Each case's findings, a line each, and why a case could not run.
void print_findings(std::span<const CaseResult> cases, Severity least, std::ostream& out);

/// Prints the cases and their verdict and, unless `folder` is empty, writes the reports there. Returns the exit code.
int conclude_take_gate(Examination examination, const std::string& folder, const Console& console);

}  // namespace fitgate
