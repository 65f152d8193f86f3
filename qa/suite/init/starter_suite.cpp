#include "qa/suite/init/starter_suite.h"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/file_glob.h"
#include "qa/io/text.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

std::string path_in_suite(const Path& file, const Path& folder) {
    return (std::filesystem::proximate(std::filesystem::absolute(file).parent_path(), folder) / file.filename())
        .lexically_normal()
        .generic_string();
}

/// One that `may_be_empty` ends in null.
Json slot_of(std::span<const Path> files, const Path& folder, bool may_be_empty) {
    Json slot = globs_for(files, folder);
    if (may_be_empty) slot.push_back(nullptr);
    return slot;
}

/// Regions that can be worn together, as numbers among a figure's.
struct RegionSet {
    std::set<std::size_t> members;
    /// The one that is always filled, so that this set makes no outfit that another does.
    std::optional<std::size_t> required;
};

/// The smallest regions that share no part; then each of the rest, such as dresses, with those that it leaves free.
std::vector<RegionSet> region_sets(std::span<const SurveyedRegion> regions) {
    const auto overlap = [&](std::size_t a, std::size_t b) {
        return std::ranges::find_first_of(regions[a].parts, regions[b].parts) != regions[a].parts.end();
    };
    std::vector<std::size_t> order(regions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t region) { return regions[region].parts.size(); });
    std::vector<RegionSet> sets(1);
    for (const std::size_t region : order) {
        if (std::ranges::none_of(sets[0].members, [&](std::size_t other) { return overlap(region, other); })) {
            sets[0].members.insert(region);
        } else {
            sets.push_back({{region}, region});
        }
    }
    for (RegionSet& set : std::span(sets).subspan(1)) {
        for (const std::size_t other : sets[0].members) {
            if (!overlap(*set.required, other)) set.members.insert(other);
        }
    }
    return sets;
}

/// Indented to stand among a suite's subjects.
std::string entry_text(const Json& entry, std::span<const std::string> remarks = {}) {
    std::string text = "    ";
    for (const std::string& remark : remarks) text += "// " + remark + "\n    ";
    for (const char letter : to_text(entry)) text += letter == '\n' ? "\n    " : std::string(1, letter);
    return text.substr(0, text.rfind('\n'));
}

std::string figure_entry(const SurveyedFigure& figure, const RegionSet& set, const Path& folder, bool needs_prefix) {
    Json entry{{"kind", "files"}};
    if (needs_prefix) entry["prefix"] = Path(path_in_suite(figure.file, folder)).parent_path().generic_string() + "~";
    entry["body"] = path_in_suite(figure.file, folder);
    for (const std::size_t number : set.members) {
        const SurveyedRegion& region = figure.regions[number];
        entry["wear"].push_back(
            {{"replaces", region.parts}, {"files", slot_of(region.garments, folder, number != set.required)}});
    }
    if (!figure.garments.empty()) entry["wear"].push_back(slot_of(figure.garments, folder, !figure.regions.empty()));
    if (entry.contains("wear") && entry["wear"].size() > 2) entry["coverage"] = "pairwise";
    entry["clips"] = globs_for(figure.clips, folder);

    std::vector<std::string> remarks;
    if (!figure.regions.empty()) {
        remarks = {
            "A slot for each region. Its garments were cut from the body, so they take the place of those parts."};
    } else if (figure.garments.empty()) {
        remarks = {R"(A dressed character. If the report guesses its skin wrongly, name it: "skin": ["Body*"])"};
    } else {
        if (!figure.is_all_skin)
            remarks = {R"(Taken for a bare body in several parts. If it is dressed, add "skin": ["Body*"])"};
        remarks.emplace_back("One slot, so each garment is worn alone. Split it into slots to combine them.");
    }
    return entry_text(entry, remarks);
}

}  // namespace

std::vector<std::string> globs_for(std::span<const Path> files, const Path& folder) {
    std::map<std::string, std::vector<Path>> by_glob;
    for (const Path& file : files)
        by_glob[path_in_suite(file.parent_path() / ("*" + file.extension().string()), folder)].push_back(file);
    std::vector<std::string> items;
    for (const auto& [glob, members] : by_glob) {
        // The suite itself is a .json file, and is not there yet.
        if (glob != "*.json" && expand_glob(folder, glob).size() == members.size()) {
            items.push_back(glob);
            continue;
        }
        for (const Path& file : members) items.push_back(path_in_suite(file, folder));
    }
    return items;
}

std::string starter_suite(const Survey& survey, std::span<const StarterEntry> others, const Path& folder) {
    std::vector<std::string> entries;
    for (const SurveyedFigure& figure : survey.figures) {
        const auto is_namesake = [&](const SurveyedFigure& other) { return other.file.stem() == figure.file.stem(); };
        const bool needs_prefix = std::ranges::count_if(survey.figures, is_namesake) > 1;
        for (const RegionSet& set : region_sets(figure.regions))
            entries.push_back(figure_entry(figure, set, folder, needs_prefix));
    }
    for (const StarterEntry& other : others) entries.push_back(entry_text(other.entry.json()));
    std::string left_out;
    for (const auto& [file, reason] : survey.left_out)
        left_out += printable(fmt::format("// Left out {}: {}", path_in_suite(file, folder), reason)) + "\n";
    return fmt::format(
        R"(// A fitgate suite. Paths start from this file's folder; fitgate's docs/suites.md describes every key.
{{
  "schema": {},
  // "gates": ["poke"],
  // "limits": {{"poke.depth_mm": 2}},
  // "overrides": [{{"garment": "Cape*", "limits": {{"poke.depth_mm": 6}}}}],
  "raster_frames": 4,
  "subjects": [
{}
  ]
}}
{})",
        suite_schema, join(entries, ",\n"), left_out);
}

}  // namespace fitgate
