#pragma once

#include "qa/armor/wearer.h"
#include "qa/command/gate_arguments.h"

namespace fitgate {

/// The arguments that `armor` and `range` share: a body, its armour, its clips and the gates.
class ArmorArguments {
public:
    void declare(Arguments& arguments, const std::string& files_help);

    const std::vector<std::string>& files() const { return outfit_files_.files; }
    const std::vector<std::string>& clips() const { return outfit_files_.clips; }
    const std::vector<std::string>& kits() const { return choice_.kits; }

    // Each throws `InputError` for what it cannot use.
    armor::Wearer wearer() const;
    armor::Loadout loadout() const;
    ExamPlan plan() const { return gates_.plan(); }

    /// The files and flags that were given, but for `--gates`.
    std::vector<std::string> words() const;

private:
    OutfitFiles outfit_files_;
    armor::PieceChoice choice_;
    std::vector<std::string> settings_;
    std::vector<std::string> advisory_;
    GateArguments gates_;
    double fps_ = 30;
};

}  // namespace fitgate
