#pragma once

#include "qa/model/character.h"
#include "qa/model/finding.h"
#include "qa/outfit/dressed.h"
#include "qa/report/evidence.h"

namespace fitgate {

struct PartRecord {
    std::string name;
    std::string role;
    std::size_t triangles = 0;
    std::string kind;
};

struct SubjectRecord {
    std::string name;
    std::vector<PartRecord> parts;
    std::vector<std::string> notes;
};

/// Everything that a run found. Every report and the exit code are made from this, so they cannot disagree.
struct RunRecord {
    std::vector<SubjectRecord> subjects;
    Figures limits;  ///< Those in force, as `gate.name`.
    std::vector<CaseResult> cases;
    /// For the review board, by the `image` of a finding. Its picture is written already.
    std::map<std::string, Evidence> evidence;
};

SubjectRecord describe_subject(const Dressed& dressed);

/// A figure as every report gives it: to a hundredth of a millimetre or so, which hides float noise.
double rounded_figure(std::string_view name, double value);

}  // namespace fitgate
