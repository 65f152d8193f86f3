#pragma once

#include <set>

#include "qa/judge/series.h"
#include "qa/judge/standing.h"
#include "qa/judge/variant.h"

namespace fitgate {

/// Cases by `Status`.
struct StatusCounts {
    std::array<std::size_t, 6> counts{};

    std::size_t& operator[](Status status) { return counts[static_cast<std::size_t>(status)]; }
    std::size_t operator[](Status status) const { return counts[static_cast<std::size_t>(status)]; }
    std::size_t total() const;
    /// `skipped` if there are none.
    Status worst() const;
};

/// The values of each axis, both in the order in which they were met.
struct AxisSets {
    std::vector<std::pair<std::string, std::vector<std::string>>> sets;

    void add(const std::string& axis, const std::string& value);
    void add(const AxisSets& others);
    /// None for an axis that was never met.
    std::vector<std::string> values_of(const std::string& axis) const;
};

/// One finding that stands for a cause.
struct Example {
    JudgedCase judged;
    std::size_t case_number = 0;  ///< Among all the cases of the run.
    Finding finding;              ///< For a fixed cause, what the baseline accepted.
    std::size_t finding_number = 0;
    const KnownFault* accepted = nullptr;
    std::string family;
};

/// All the findings of a run between two parts at one bone that fail it, or are known, or are fixed, or only warn.
struct Cause {
    /// Names the parts and the bone. The same in every run.
    std::string fault_id;
    Standing standing = Standing::none;  ///< The gravest among its findings.
    /// It is known by a row of an earlier analysis, so nothing says whether it has grown.
    bool has_earlier_figures = false;
    std::string sentence;
    std::size_t cases = 0;
    std::set<std::string> codes;
    std::map<std::string, std::size_t> families;  ///< With the number of its cases in each.
    std::map<std::string, std::pair<int, int>> frames_by_clip;
    AxisSets axes;
    Example worst;
    Example smallest;
    // Of the worst example. Paths are relative to the output folder; all may be empty.
    std::string image;
    std::string image_before;  ///< As it was accepted.
    std::string scene;
    Series series;

    bool fails() const { return standing > Standing::known; }
};

/// The cases of one gate on one family, or on one place of its heat map.
struct BoardCell {
    StatusCounts cases;
    std::set<std::size_t> causes;  ///< Indices into `Digest::causes`.
    double depth_mm = 0;           ///< The greatest among the findings that warn or fail.
};

struct FamilyDigest {
    std::string name;
    std::size_t subjects = 0;
    AxisSets axes;
    std::map<std::string, BoardCell> by_gate;
    std::vector<std::string> rows;
    std::vector<std::string> columns;
    std::map<std::pair<std::size_t, std::size_t>, std::map<std::string, BoardCell>> by_place;  ///< Row, column, gate.
};

/// The cases that could not run for one reason.
struct ErrorGroup {
    std::string reason;
    std::string first_case;
    std::size_t cases = 0;
};

/// A run of any size, boiled down. It grows with families and causes, not with cases.
struct Digest {
    StatusCounts cases;
    std::vector<std::string> gates;
    std::vector<FamilyDigest> families;
    std::vector<Cause> causes;  ///< Failing, known, fixed, then warnings; the worst of each first.
    std::vector<ErrorGroup> errors;
    std::vector<Drift> drifts;
    bool has_earlier_passing_figures = false;  ///< Some were not compared, being of an earlier analysis.
    /// Cases in the baseline that were not examined and excuse no other. Only a whole run without errors lists them.
    std::vector<std::string> stale_cases;
};

}  // namespace fitgate
