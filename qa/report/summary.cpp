#include "qa/report/summary.h"

#include <fmt/format.h>

#include "qa/report/markdown_pieces.h"
#include "qa/report/quoting.h"

namespace fitgate {
namespace {

/// `title` must hold no name of a user's.
std::string folded(const std::string& title, const BoundedList& list) {
    return list.between("<details><summary>" + title + "</summary>\n\n", "\n</details>\n\n");
}

std::string sites_markdown(const RunRecord& record, const Cause& cause) {
    constexpr std::size_t budget_bytes = 2000;
    BoundedList sites(budget_bytes);
    for (const std::size_t number : cause.sites) {
        const Site& site = record.digest.sites[number];
        sites.add(fmt::format("- {}{}\n",
                              record.heading.has_suite() ? fmt::format("{}: ", to_string(site.standing)) : "",
                              markdown_text(site_headline(record.heading, site))));
    }
    return sites.between("**" + markdown_text(fmt::format("{:.200}", cause.garment)) + "**\n\n");
}

}  // namespace

std::string summary_markdown(const RunRecord& record) {
    constexpr std::size_t budget_bytes = 4000;
    const Digest& digest = record.digest;
    BoundedList entries(3 * budget_bytes);
    BoundedList details(5 * budget_bytes);
    BoundedList fixed(budget_bytes);
    for (std::size_t i = 0; i < digest.causes.size(); ++i) {
        const Cause& cause = digest.causes[i];
        if (cause.standing == Standing::fixed) fixed.add(sites_markdown(record, cause));
        if (!cause.fails()) continue;
        entries.add(fmt::format("{}. {}", i + 1, cause_markdown(record, cause, ". ")));
        details.add(sites_markdown(record, cause) + cause_commands_markdown(record, cause));
    }
    const auto paragraph = [](const std::string& text) { return text.empty() ? "" : markdown_text(text) + "\n\n"; };
    BoundedList scope(2 * budget_bytes);
    scope.add(scope_markdown(record));
    scope.add(std::string("Pictures, known faults and warnings are in `index.html`.") +
              (record.heading.has_suite() ? " To accept every result, download `results.json` and `images`, and run "
                                            "`fitgate accept FOLDER --reason TEXT`.\n"
                                          : "\n"));
    return "### " + verdict_line(digest) + "\n\n" + errors_markdown(digest, budget_bytes).between("") +
           entries.between("", "") + paragraph(other_changes_text(digest)) + paragraph(earlier_analysis_note(digest)) +
           folded("Where it shows, and what to run", details) +
           folded("Fixed; <code>fitgate accept</code> retires them", fixed) +
           folded("Each garment against the baseline", trends_markdown(digest, budget_bytes)) +
           folded("What was run", scope);
}

}  // namespace fitgate
