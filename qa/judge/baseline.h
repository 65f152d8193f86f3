#pragma once

#include "qa/io/files.h"
#include "qa/judge/extent.h"
#include "qa/model/analysis_version.h"
#include "qa/model/finding.h"

namespace fitgate {

/// A failure that someone has looked at and accepted. The finding has no message, remedy or time.
struct KnownFault {
    Finding finding;
    std::string reason;
    int analysis = analysis_version;  ///< The one that measured it.
    /// By gate: the greatest figures with which the other gates reported this fault.
    std::map<std::string, Figures, std::less<>> views;
};

struct FigureRange {
    double lowest = 0;
    double highest = 0;
};

/// The metrics of the cases that pass, for one family of subjects, one clip and one gate.
struct PassingFigures {
    std::size_t cases = 0;
    std::map<std::string, FigureRange, std::less<>> ranges;
    int analysis = analysis_version;

    void add(const Figures& metrics);
};

/// By `family/clip/gate`.
using FigureTable = std::map<std::string, PassingFigures, std::less<>>;

struct Baseline {
    std::map<std::string, std::vector<KnownFault>, std::less<>> known;  ///< By case id.
    FigureTable passing;
    std::map<std::string, Extents, std::less<>> extents = {};  ///< By subject; of a large family, only a few.

    bool empty() const { return known.empty() && passing.empty() && extents.empty(); }
    /// Null if there are none, or they are of an earlier analysis.
    const Extents* current_extents(std::string_view subject) const;
};

/// The files of a baseline's folder. An empty text stands for a missing file.
struct BaselineText {
    std::string known;
    std::string passing;
    std::string garments = {};

    bool operator==(const BaselineText&) const = default;
};

inline constexpr std::string_view known_file_name = "known.tsv";
inline constexpr std::string_view passing_file_name = "passing.tsv";
inline constexpr std::string_view garments_file_name = "garments.tsv";

/// A folder that is not there is an empty baseline.
BaselineText read_baseline_text(const Path& folder);

/// Throws `InputError` for a line that cannot be read, or a newer format or analysis. `folder` is for the message.
Baseline parse_baseline(const BaselineText& text, const Path& folder);

/// One sorted line for each fault, for each row of figures, and for each garment of a subject.
BaselineText format_baseline(const Baseline& baseline);

}  // namespace fitgate
