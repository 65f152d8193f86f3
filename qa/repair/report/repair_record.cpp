#include "qa/repair/report/repair_record.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/judge/verdict.h"
#include "qa/model/area_text.h"
#include "qa/model/names.h"
#include "qa/report/quoting.h"

namespace fitgate {
namespace {

double strained_percent(const repair::Change& change) {
    return 100.0 * static_cast<double>(change.strained_edges) /
           static_cast<double>(std::max<std::size_t>(change.edges, 1));
}

Json change_to_json(const repair::Change& change) {
    const auto rounded = [](double value) { return std::round(100 * value) / 100; };
    return {{"vertices", change.vertices},
            {"mean_displacement_mm", rounded(mean_move_mm(change))},
            {"max_displacement_mm", rounded(change.largest_move_m * mm_per_m)},
            {"strained_edges_percent", rounded(strained_percent(change))},
            {"reweighted_vertices", change.reweighted_vertices}};
}

std::vector<std::string> clips_in(const RunRecord& record) {
    std::vector<std::string> clips;
    for (const CaseResult& result : record.cases) {
        if (clips.empty() || clips.back() != result.clip) clips.push_back(result.clip);
    }
    return clips;
}

std::string unfixed_section(const RunRecord& after) {
    constexpr std::size_t most_listed = 20;
    const std::vector<Site>& sites = after.digest.sites;
    std::string text;
    for (const CaseResult& result : after.cases) {
        if (result.status == Status::error)
            text += fmt::format("- **error** {}\n", markdown_text(result.id() + ": " + result.reason));
    }
    for (const Site& site : std::span(sites).first(std::min(sites.size(), most_listed))) {
        const Finding& finding = site.worst().finding;
        text += fmt::format("- **{}** `{}` in {}: {}", to_string(finding.severity), finding.code,
                            markdown_text(site.worst().judged.result.clip), markdown_text(finding.message));
        text += finding.image.empty() ? "\n" : fmt::format(" [Picture](after/{})\n", finding.image);
    }
    if (sites.size() > most_listed) text += fmt::format("- and {} more\n", sites.size() - most_listed);
    if (!text.empty()) return text;
    return worst_status(after.cases) == Status::skipped ? "Unknown: no gate applies to the written files.\n"
                                                        : "Nothing: no gate fails or warns on the written files.\n";
}

std::string parts_table(const RepairRecord& record) {
    std::string text =
        "| Part | Mean move (mm) | Largest move (mm) | Strained edges (%) | Vertices with new weights | Faces hidden "
        "|\n"
        "|---|---:|---:|---:|---:|---:|\n";
    for (const RepairedPart& part : record.parts) {
        text +=
            fmt::format("| {} | {:.1f} | {:.1f} | {:.1f} | {} of {} | {} of {} |\n", markdown_text(part.name),
                        mean_move_mm(part.change), part.change.largest_move_m * mm_per_m, strained_percent(part.change),
                        part.change.reweighted_vertices, part.change.vertices, part.hidden_faces, part.faces);
    }
    return text;
}

}  // namespace

double mean_move_mm(const repair::Change& change) {
    return change.total_move_m * mm_per_m / static_cast<double>(std::max<std::size_t>(change.vertices, 1));
}

double poke_area_mm2(const RunRecord& record, std::string_view clip) {
    double sum = 0;
    for (const CaseResult& result : record.cases) {
        if (result.gate != "poke" || (!clip.empty() && result.clip != clip)) continue;
        for (const Finding& finding : result.findings) {
            if (finding.severity != Severity::info) sum += finding.figures.at("area_mm2");
        }
    }
    return std::round(sum);
}

repair::Change RepairRecord::cloth_change() const {
    repair::Change sum;
    for (const RepairedPart& part : parts) {
        if (!part.is_skin) sum.add(part.change);
    }
    return sum;
}

std::string poke_area_line(const RepairRecord& record) {
    const double before_mm2 = poke_area_mm2(record.before);
    const auto was_not_measured = [](const CaseResult& result) {
        return result.gate == "poke" && result.status == Status::error;
    };
    if (std::ranges::any_of(record.after.cases, was_not_measured))
        return fmt::format("Visible poke area: {} before; it could not be measured after.", area_text(before_mm2));
    const double after_mm2 = poke_area_mm2(record.after);
    // Rounded down, so that 100% means that nothing is left.
    const std::string share = after_mm2 < before_mm2
                                  ? fmt::format(" ({:.1f}% less)", std::floor(1000 * (1 - after_mm2 / before_mm2)) / 10)
                                  : "";
    return fmt::format("Visible poke area: {} before, {} after{}.", area_text(before_mm2), area_text(after_mm2), share);
}

std::string change_line(const RepairRecord& record) {
    const repair::Change change = record.cloth_change();
    return fmt::format(
        "Cloth moved {:.1f} mm on average and {:.1f} mm at most; {:.1f}% of its edges changed length by {:.0f}% or "
        "more; "
        "silhouette IoU {:.3f}.",
        mean_move_mm(change), change.largest_move_m * mm_per_m, strained_percent(change), 100 * repair::strained_share,
        record.silhouette_iou);
}

std::string repair_json(const RepairRecord& record) {
    const auto outcome = [](const RunRecord& run) {
        Json json{{"status", to_string(worst_status(run.cases))}, {"poke_area_mm2", poke_area_mm2(run)}};
        for (const std::string& clip : clips_in(run))
            json["clips"].push_back({{"clip", clip}, {"poke_area_mm2", poke_area_mm2(run, clip)}});
        return json;
    };
    Json json{{"schema", repair_schema},
              {"remedies", record.remedies},
              {"files", record.files},
              {"masks", record.masks},
              {"changed", record.is_changed},
              {"key", record.key},
              {"before", outcome(record.before)},
              {"after", outcome(record.after)},
              {"cloth", change_to_json(record.cloth_change())},
              {"silhouette_iou", std::round(1e4 * record.silhouette_iou) / 1e4},
              {"parts", Json::array()},
              {"hidden_segments", record.hidden_segments},
              {"unfixed", Json::array()},
              {"notes", record.notes}};
    for (const RepairedPart& part : record.parts) {
        Json entry{{"name", part.name}, {"faces", part.faces}, {"hidden_faces", part.hidden_faces}};
        entry.update(change_to_json(part.change));
        json["parts"].push_back(std::move(entry));
    }
    for (const Site& site : record.after.digest.sites) {
        const Finding& finding = site.worst().finding;
        json["unfixed"].push_back({{"case", site.worst().judged.result.id()},
                                   {"code", finding.code},
                                   {"severity", to_string(finding.severity)},
                                   {"message", finding.message}});
    }
    return to_text(json);
}

std::string repair_markdown(const RepairRecord& record) {
    std::string text =
        fmt::format("# Repair of {}\n\nRemedies: {}.\n\n{} {}\n\n", markdown_text(record.before.subjects[0].name),
                    join(record.remedies), poke_area_line(record), change_line(record));
    text += fmt::format("- [Before](before/report.md): {}\n- [After](after/report.md): {}\n\n",
                        verdict_line(record.before.digest), verdict_line(record.after.digest));
    for (const RepairPicture& picture : record.pictures)
        text += fmt::format("![{}]({})\n\n", markdown_text(picture.caption), picture.file);
    text += "## Not fixed\n\n" + unfixed_section(record.after);
    text +=
        "\n## Visible poke area\n\nEach fault counts once in a clip, at its worst frame. The repair was made for these "
        "clips, so check others too.\n\n| Clip | Before (mm²) | After (mm²) |\n|---|---:|---:|\n";
    for (const std::string& clip : clips_in(record.before)) {
        text += fmt::format("| {} | {:.0f} | {:.0f} |\n", markdown_text(clip), poke_area_mm2(record.before, clip),
                            poke_area_mm2(record.after, clip));
    }
    text += "\n## Changes\n\n" + parts_table(record);
    if (!record.hidden_segments.empty())
        text += fmt::format("\nWhole segments that can go: {}.\n", markdown_text(join(record.hidden_segments)));
    text += "\n## Files\n\n";
    for (const std::string& file : record.files) text += "- " + markdown_text(file) + "\n";
    for (const std::string& file : record.masks) text += "- " + markdown_text(file) + "\n";
    if (!record.notes.empty()) text += "\n## Notes\n\n";
    for (const std::string& note : record.notes) text += "- " + markdown_text(note) + "\n";
    return text;
}

}  // namespace fitgate
