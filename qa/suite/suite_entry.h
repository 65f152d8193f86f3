#pragma once

#include "qa/suite/coverage.h"
#include "qa/suite/suite.h"

namespace fitgate {

/// One element of a suite's "subjects", as the reader of its kind sees it.
struct SuiteEntry {
    JsonValue own;
    JsonValue top;  ///< The whole suite.
    Path folder;    ///< The suite's, from which its paths start.
    Suite& suite;
    const GateList& gates;

    /// Refuses any key but these and the ones that every entry may have.
    void require_keys(std::vector<std::string> keys) const;

    /// The entry's value, or else the suite's.
    JsonValue setting(const std::string& key) const { return own[key].is_given() ? own[key] : top[key]; }

    /// The "limits" of the suite and the entry, then their "overrides".
    Limits limits() const;

    /// The files that a glob, or a list of them, matches. Each must match some.
    std::vector<Path> files(const JsonValue& globs) const;

    /// The combinations that the entry's "coverage" asks for.
    std::vector<Combination> combinations(std::span<const std::size_t> axis_sizes) const;

    /// The name, after the entry's "prefix".
    std::string named(const std::string& name) const;

    void add(std::unique_ptr<Subject> subject) const;
    /// Adds a sentence on the method to the reports, unless it is there.
    void note(const std::string& sentence) const;
};

/// A list of numbers, or `{"from", "to", "steps"}`.
std::vector<double> read_numbers(const JsonValue& field, double lowest, double highest);

/// `distinct_labels`, but quick for thousands of files.
std::vector<std::string> labels_of_files(std::span<const Path> files);

}  // namespace fitgate
