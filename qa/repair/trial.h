#pragma once

#include "qa/repair/fix.h"
#include "qa/repair/mend/workpiece.h"

namespace fitgate {

/// Whether moving, weighting or hiding can cause or end a finding of this gate.
bool is_clothing_gate(std::string_view gate);

/// Files, and what every gate makes of them.
struct Trial {
    Trial(const FixRequest& request, std::span<const Asset> assets);

    /// Those that the baseline does not accept.
    struct Failure {
        std::string clip;
        std::string gate;
        Finding finding;
    };

    bool has_clothing_failure() const;
    /// None of its failures is of a kind, between two parts, that the input has none of.
    bool adds_nothing_to(const Trial& input) const;
    /// Less is better.
    std::pair<double, std::size_t> badness() const;

    DressedSubject subject;
    Examination examination;
    std::vector<Failure> failures;
    /// Inner and outer parts all of whose failing patches the baseline accepts.
    std::set<std::pair<std::string, std::string>> accepted_pairs;
};

/// A repair as the files that it would be written as.
struct EncodedRepair {
    EncodedRepair(const repair::Workpiece& workpiece, const repair::Mended& mended, bool as_morph,
                  std::span<const Path> where);

    /// Reads them back as if they were at their paths.
    std::vector<Asset> read(std::span<const Asset> originals) const;
    void write(std::span<const Asset> originals) const;

    std::vector<Path> paths;
    std::vector<std::string> contents;
};

}  // namespace fitgate
