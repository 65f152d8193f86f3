#include "qa/run/suite/starter_suite.h"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "qa/io/text.h"
#include "qa/model/names.h"
#include "qa/report/case_line.h"
#include "qa/run/suite/file_glob.h"
#include "qa/run/suite/suite.h"

namespace fitgate {
namespace {

std::string path_in_suite(const Path& file, const Path& folder) {
    return (std::filesystem::proximate(std::filesystem::absolute(file).parent_path(), folder) / file.filename())
        .lexically_normal()
        .generic_string();
}

std::string list_text(std::span<const std::string> items, std::string_view indent) {
    if (items.size() < 2) return "[" + join(items) + "]";
    return fmt::format("[\n{0}  {1}\n{0}]", indent, join(items, fmt::format(",\n{}  ", indent)));
}

/// A slot that `may_be_empty` ends in null.
std::string quoted_globs(std::span<const Path> files, const Path& folder, std::string_view indent,
                         bool may_be_empty = false) {
    std::map<std::string, std::vector<Path>> by_glob;
    for (const Path& file : files)
        by_glob[path_in_suite(file.parent_path() / ("*" + file.extension().string()), folder)].push_back(file);
    std::vector<std::string> items;
    for (const auto& [glob, members] : by_glob) {
        // The suite itself is a .json file, and is not there yet.
        if (glob != "*.json" && expand_glob(folder, glob).size() == members.size()) {
            items.push_back(json_string(glob));
            continue;
        }
        for (const Path& file : members) items.push_back(json_string(path_in_suite(file, folder)));
    }
    if (may_be_empty) items.emplace_back("null");
    return list_text(items, indent);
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

std::string regions_wear(const SurveyedFigure& figure, const RegionSet& set, const Path& folder) {
    std::vector<std::string> slots;
    for (const std::size_t number : set.members) {
        const SurveyedRegion& region = figure.regions[number];
        std::vector<std::string> parts;
        for (const std::string& part : region.parts) parts.push_back(json_string(part));
        slots.push_back(fmt::format("{{\n          \"replaces\": [{}],\n          \"files\": {}\n        }}",
                                    join(parts),
                                    quoted_globs(region.garments, folder, "          ", number != set.required)));
    }
    if (!figure.garments.empty()) slots.push_back(quoted_globs(figure.garments, folder, "        ", true));
    return fmt::format(
        "      // A slot for each region. Its garments were cut from the body, so they take the place of those parts.\n"
        "      \"wear\": [\n        {}\n      ],\n{}",
        join(slots, ",\n        "), slots.size() > 2 ? "      \"coverage\": \"pairwise\",\n" : "");
}

std::string figure_entry(const SurveyedFigure& figure, const RegionSet& set, const Path& folder, bool needs_prefix) {
    std::string text = "    {\n      \"kind\": \"files\",\n";
    if (needs_prefix) {
        const std::string place = Path(path_in_suite(figure.file, folder)).parent_path().generic_string();
        text += fmt::format("      \"prefix\": {},\n", json_string(place + "~"));
    }
    text += fmt::format("      \"body\": {},\n", json_string(path_in_suite(figure.file, folder)));
    if (!figure.regions.empty()) {
        text += regions_wear(figure, set, folder);
    } else if (figure.garments.empty()) {
        text +=
            "      // A dressed character. If the report guesses its skin wrongly, name it: \"skin\": [\"Body*\"]\n";
    } else {
        if (!figure.is_all_skin)
            text += "      // Taken for a bare body in several parts. If it is dressed, add \"skin\": [\"Body*\"]\n";
        text += fmt::format(
            "      // One slot, so each garment is worn alone. Split it into slots to combine them.\n"
            "      \"wear\": [\n        {}\n      ],\n",
            quoted_globs(figure.garments, folder, "        "));
    }
    return text + fmt::format("      \"clips\": {}\n    }}", quoted_globs(figure.clips, folder, "      "));
}

}  // namespace

std::string starter_suite(const Survey& survey, const Path& folder) {
    std::vector<std::string> entries;
    for (const SurveyedFigure& figure : survey.figures) {
        const auto is_namesake = [&](const SurveyedFigure& other) { return other.file.stem() == figure.file.stem(); };
        const bool needs_prefix = std::ranges::count_if(survey.figures, is_namesake) > 1;
        for (const RegionSet& set : region_sets(figure.regions))
            entries.push_back(figure_entry(figure, set, folder, needs_prefix));
    }
    for (const Path& root : survey.catalogues) {
        const std::string place =
            std::filesystem::proximate(std::filesystem::absolute(root / "."), folder).generic_string();
        const std::string prefix = survey.catalogues.size() == 1
                                       ? ""
                                       : fmt::format(", \"prefix\": {}", json_string(safe_file_name(place) + "~"));
        entries.push_back(fmt::format(R"(    {{"kind": "catalogue", "folder": {}{}}})", json_string(place), prefix));
    }
    if (!survey.configs.empty()) {
        entries.push_back(fmt::format(R"(    {{
      "kind": "generated",
      "configs": {},
      "age": "all",
      "figure": "all",
      "build": [0.7, 1.4],
      "clips": "builtin:walk"
    }})",
                                      quoted_globs(survey.configs, folder, "      ")));
    }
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
