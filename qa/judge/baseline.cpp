#include "qa/judge/baseline.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/format.h>

#include "qa/io/text.h"
#include "qa/judge/footprint.h"
#include "qa/judge/table_text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

constexpr std::array<TableLayout, 3> known_layouts{{
    {1, "case\tcode\tinner\touter\tbone\tfirst, worst and last frame\tposition_m\tfigures\treason"},
    {2, "case\tcode\tinner\touter\tbone\tfirst, worst and last frame\tposition_m\tfigures\tviews\tanalysis\treason"},
    {3,
     "case\tcode\tinner\touter\tbone\tfirst, worst and last "
     "frame\tposition_m\tfigures\tviews\tanalysis\treason\tfootprint"},
}};
constexpr std::array<TableLayout, 2> passing_layouts{{
    {1, "family/clip/gate\tcases\tfigures"},
    {2, "family/clip/gate\tcases\tfigures\tanalysis"},
}};
constexpr std::array<TableLayout, 1> garment_layouts{{
    {1, "subject\tgarment\tshape\tanalysis\tbone=cover/skin/outline in mm2"},
}};

int analysis_in(const TableRow& row, std::size_t field) {
    const double analysis = row.numbers(field, 1)[0];
    if (analysis < 1 || analysis != std::floor(analysis))
        row.refuse(fmt::format("expected a whole number from 1 in field {}", field + 1));
    if (analysis <= analysis_version) return static_cast<int>(analysis);
    throw InputError(fmt::format("{}: these figures are of analysis {}, and this fitgate has analysis {}.\nUpgrade it.",
                                 row.place(), analysis, analysis_version));
}

void read_views(const TableRow& row, std::size_t field, KnownFault& fault) {
    for (const auto& [name, value] : row.settings(field)) {
        const std::size_t dot = name.find('.');
        if (dot == std::string::npos) row.refuse(fmt::format("expected gate.figure, found \"{}\"", printable(name)));
        fault.views[name.substr(0, dot)][name.substr(dot + 1)] = row.number(value);
    }
}

/// Format 1 has no such field, and only analysis 1 wrote it.
int analysis_since_format_2(const TableRow& row, std::size_t field) {
    return row.version() == 1 ? 1 : analysis_in(row, field);
}

void read_known_row(const TableRow& row, Baseline& baseline) {
    KnownFault fault{Finding{.code = row[1], .inner = row[2], .outer = row[3], .bone = row[4]},
                     row[row.version() == 1 ? 8 : 10], analysis_since_format_2(row, 9)};
    if (row.version() > 1) read_views(row, 8, fault);
    if (row.version() > 2 && row[11] != "-") {
        std::optional<Footprint> footprint = parse_footprint(row[11]);
        if (!footprint) row.refuse("the footprint in field 12 is damaged");
        fault.finding.footprint = std::move(footprint).value_or(Footprint());
    }
    const std::vector<double> frames = row.numbers(5, 3);
    fault.finding.first_frame = static_cast<int>(frames[0]);
    fault.finding.frame = static_cast<int>(frames[1]);
    fault.finding.last_frame = static_cast<int>(frames[2]);
    const std::vector<double> position = row.numbers(6, 3);
    fault.finding.position_m = Eigen::Vector3d(position[0], position[1], position[2]).cast<float>();
    for (const auto& [name, value] : row.settings(7)) fault.finding.figures[name] = row.number(value);
    baseline.known[row[0]].push_back(std::move(fault));
}

void read_passing_row(const TableRow& row, Baseline& baseline) {
    PassingFigures& figures = baseline.passing[row[0]];
    figures.analysis = analysis_since_format_2(row, 3);
    figures.cases = static_cast<std::size_t>(std::abs(row.numbers(1, 1)[0]));
    for (const auto& [name, value] : row.settings(2)) {
        const std::size_t dots = value.find("..");
        figures.ranges[name] = {row.number(value.substr(0, dots)),
                                row.number(dots == std::string::npos ? value : value.substr(dots + 2))};
    }
}

// A bone's name may hold spaces, which part the words of a field.
std::string bone_as_word(std::string_view bone) {
    std::string word;
    for (const char letter : bone) word += letter == ' ' ? "%20" : letter == '%' ? "%25" : std::string(1, letter);
    return word;
}

std::string bone_of_word(std::string_view word) {
    std::string bone;
    while (!word.empty()) {
        bone += word.starts_with("%20") ? ' ' : word[0];
        word.remove_prefix(word.starts_with("%20") || word.starts_with("%25") ? 3 : 1);
    }
    return bone;
}

void read_garment_row(const TableRow& row, Baseline& baseline) {
    Extent& extent = baseline.extents[row[0]][row[1]] = {row[2], {}, analysis_in(row, 3)};
    for (const auto& [bone, areas] : row.settings(4)) {
        RegionExtent& region = extent.regions[bone_of_word(bone)];
        std::istringstream words(areas);
        for (double* area_mm2 : {&region.cover_mm2, &region.skin_mm2, &region.outline_mm2}) {
            std::string word;
            std::getline(words, word, '/');
            *area_mm2 = row.number(word);
        }
    }
}

std::vector<std::string> garment_row(const std::string& subject, const std::string& garment, const Extent& extent) {
    std::vector<std::string> regions;
    regions.reserve(extent.regions.size());
    for (const auto& [bone, region] : extent.regions) {
        regions.push_back(fmt::format("{}={:.0f}/{:.0f}/{:.0f}", bone_as_word(bone), region.cover_mm2, region.skin_mm2,
                                      region.outline_mm2));
    }
    return {subject, garment, extent.shape, std::to_string(extent.analysis),
            regions.empty() ? "-" : join(regions, " ")};
}

/// Four significant digits are far finer than any tolerance, and keep float noise out of diffs.
std::string short_number(double value) {
    return std::abs(value) >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value + 0.0);
}

std::vector<std::string> known_row(const std::string& case_id, const KnownFault& fault) {
    const Finding& finding = fault.finding;
    std::vector<std::string> figures;
    for (const auto& [name, value] : finding.figures) figures.push_back(name + "=" + short_number(value));
    std::vector<std::string> views;
    for (const auto& [gate, of_view] : fault.views) {
        for (const auto& [name, value] : of_view)
            views.push_back(fmt::format("{}.{}={}", gate, name, short_number(value)));
    }
    const Vec3 position_m = ((finding.position_m * 100).array().round() / 100 + 0.0F).matrix();
    return {case_id,
            finding.code,
            finding.inner,
            finding.outer,
            finding.bone,
            fmt::format("{} {} {}", finding.first_frame, finding.frame, finding.last_frame),
            fmt::format("{:.2f} {:.2f} {:.2f}", position_m.x(), position_m.y(), position_m.z()),
            join(figures, " "),
            views.empty() ? "-" : join(views, " "),
            std::to_string(fault.analysis),
            fault.reason,
            finding.footprint.empty() ? "-" : footprint_text(finding.footprint)};
}

std::vector<std::string> passing_row(const std::string& group, const PassingFigures& figures) {
    std::vector<std::string> ranges;
    for (const auto& [name, range] : figures.ranges) {
        const std::string lowest = short_number(range.lowest);
        const std::string highest = short_number(range.highest);
        ranges.push_back(lowest == highest ? fmt::format("{}={}", name, lowest)
                                           : fmt::format("{}={}..{}", name, lowest, highest));
    }
    return {group, std::to_string(figures.cases), ranges.empty() ? "-" : join(ranges, " "),
            std::to_string(figures.analysis)};
}

}  // namespace

void PassingFigures::add(const Figures& metrics) {
    ++cases;
    for (const auto& [name, value] : metrics) {
        FigureRange& range = ranges.try_emplace(name, FigureRange{value, value}).first->second;
        range = {std::min(range.lowest, value), std::max(range.highest, value)};
    }
}

const Extents* Baseline::current_extents(std::string_view subject) const {
    const auto found = extents.find(subject);
    const auto is_current = [](const auto& garment) { return garment.second.analysis == analysis_version; };
    return found != extents.end() && std::ranges::all_of(found->second, is_current) ? &found->second : nullptr;
}

BaselineText read_baseline_text(const Path& folder) {
    const auto text_of = [&](std::string_view name) {
        std::error_code error;
        return std::filesystem::exists(folder / name, error) ? read_text(folder / name) : std::string();
    };
    return {text_of(known_file_name), text_of(passing_file_name), text_of(garments_file_name)};
}

Baseline parse_baseline(const BaselineText& text, const Path& folder) {
    Baseline baseline;
    read_table(text.known, known_layouts, (folder / known_file_name).string(),
               [&](const TableRow& row) { read_known_row(row, baseline); });
    read_table(text.passing, passing_layouts, (folder / passing_file_name).string(),
               [&](const TableRow& row) { read_passing_row(row, baseline); });
    read_table(text.garments, garment_layouts, (folder / garments_file_name).string(),
               [&](const TableRow& row) { read_garment_row(row, baseline); });
    return baseline;
}

BaselineText format_baseline(const Baseline& baseline) {
    std::vector<std::vector<std::string>> known;
    for (const auto& [case_id, faults] : baseline.known) {
        for (const KnownFault& fault : faults) known.push_back(known_row(case_id, fault));
    }
    std::vector<std::vector<std::string>> passing;
    for (const auto& [group, figures] : baseline.passing) passing.push_back(passing_row(group, figures));
    std::vector<std::vector<std::string>> garments;
    for (const auto& [subject, extents] : baseline.extents) {
        for (const auto& [garment, extent] : extents) garments.push_back(garment_row(subject, garment, extent));
    }
    return {format_table(known_layouts.back(), known), format_table(passing_layouts.back(), passing),
            format_table(garment_layouts.back(), garments)};
}

}  // namespace fitgate
