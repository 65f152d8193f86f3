#pragma once

#include <algorithm>
#include <set>
#include <tuple>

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

/// What lets a reviewer see an example. Paths are relative to the output folder; all may be empty.
struct Illustration {
    std::string image;
    std::string image_before;  ///< As it was accepted.
    std::string scene;
    Series series;
    bool is_past_budget = false;  ///< The run had no pictures left for it.
};

/// One finding that stands for many.
struct Example {
    JudgedCase judged;
    std::size_t case_number = 0;  ///< Among all the cases of the run.
    Finding finding;              ///< For a fixed fault, what the baseline accepted.
    std::size_t finding_number = 0;
    Comparison comparison;
    Variant variant;
    Illustration shown;
};

/// What some findings have been seen on.
struct Scope {
    std::vector<std::size_t> case_numbers;  ///< Sorted.
    std::set<std::string> codes;
    std::vector<std::string> bones;  ///< Left and right are one entry, such as "calf_l/r".
    std::set<std::string> families;
    std::map<std::string, std::pair<int, int>> frames_by_clip;
    AxisSets axes;

    void add(const Scope& other);
};

/// What a finding puts its fault down to. A later kind explains the earlier ones.
enum class Blame { motion, weights, shape, binding, loss };

/// One finding's account of a fault.
struct Diagnosis {
    Blame blame = Blame::motion;
    double depth_mm = 0;
    std::pair<double, double> size;
    std::string clip;
    std::string message;
    std::string remedy;
};

/// A family's number, a clip, a gate, and whether the findings there only warn.
using SightingKey = std::tuple<std::size_t, std::string, std::string, bool>;

/// All the findings of a run between two parts, at one bone or its mirror image, that fail it, or are known, or are
/// fixed, or only warn.
struct Site {
    std::string fault_id;                ///< Names the parts and the bone. The same in every run.
    Standing standing = Standing::none;  ///< The gravest among its findings.
    std::string inner_garment;
    std::string outer_garment;
    /// It is known by a row of an earlier analysis, so nothing says whether it has grown.
    bool has_earlier_figures = false;
    Scope scope;
    std::string sentence;
    std::vector<Example> examples;  ///< The worst of each family, worst first.
    Example smallest;
    std::vector<Diagnosis> diagnoses;  ///< The greatest of each kind of blame.
    /// The places of each family's heat map. These include the warnings at the edge of a failure.
    std::map<SightingKey, std::set<std::size_t>> sightings;

    const Example& worst() const { return examples[0]; }
};

/// The sites of one garment that fail the run, or are known, or are fixed, or only warn.
struct Cause {
    std::string id;       ///< Safe in a path or a link, and the same in every run.
    std::string garment;  ///< What someone must open. For a fault of no part, its code.
    Standing standing = Standing::none;
    Scope scope;
    std::string sentence;
    std::vector<std::size_t> sites;  ///< Indices into `Digest::sites`: that of the diagnosis, then the worst first.
    Diagnosis diagnosis;             ///< The likeliest.

    bool fails() const { return standing > Standing::known; }
};

/// The area that shows wrongly on one garment, against the baseline. It is a mean over the frames of the subjects and
/// clips in which any shows, or did.
struct Trend {
    enum class Direction { worse, better, same };
    std::string garment;
    Direction direction = Direction::same;
    double accepted_mm2 = 0;
    double found_mm2 = 0;
    double lost_mm2 = 0;  ///< Of cover or silhouette, on the subject that lost most.
};

/// The cases of one gate on one family, or on one place of its heat map.
struct BoardCell {
    StatusCounts cases;
    double depth_mm = 0;  ///< The greatest among the findings that warn or fail.
    std::string reason;   ///< Of its first error, or else of its first skipped case.
};

/// The subjects of a family that share a row and a column.
struct Place {
    std::size_t row = 0;
    std::size_t column = 0;
    AxisSets axes;
    std::map<std::string, BoardCell> by_gate;
};

struct FamilyDigest {
    std::string name;
    std::size_t subjects = 0;
    AxisSets axes;
    std::map<std::string, BoardCell> by_gate;
    std::vector<std::string> rows;
    std::vector<std::string> columns;
    std::vector<Place> places;
    Illustration portrait;  ///< Of its figure at rest.
};

/// The cases that could not run for one reason.
struct ErrorGroup {
    std::string reason;
    std::string first_case;
    std::size_t cases = 0;
};

/// A run of any size, boiled down. It grows with families and faults, not with the cases that pass.
struct Digest {
    StatusCounts cases;
    std::vector<std::string> gates;
    std::vector<FamilyDigest> families;
    std::vector<Site> sites;    ///< Failing, known, fixed, then warnings; the worst of each first.
    std::vector<Cause> causes;  ///< In the same order.
    std::vector<Trend> trends;  ///< Worse, better, then the same. None without a baseline.
    std::vector<ErrorGroup> errors;
    std::vector<Drift> drifts;
    bool has_earlier_passing_figures = false;  ///< Some were not compared, being of an earlier analysis.
    bool lacks_extents = false;                ///< The baseline has none for any subject, so most losses go unseen.
    /// Cases in the baseline that were not examined and excuse no other. Only a whole run without errors lists them.
    std::vector<std::string> stale_cases;

    const Site& worst_site(const Cause& cause) const { return sites[*std::ranges::min_element(cause.sites)]; }
    /// Null if it has none.
    const Trend* trend_of(const std::string& garment) const;
};

/// New, worse and moved findings are of one class.
inline Standing class_of(Standing standing) {
    return std::min(standing, Standing::moved);
}

}  // namespace fitgate
