#include "qa/catalogue/report/tables.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/catalogue/catalogue_subjects.h"
#include "qa/io/json.h"
#include "qa/model/names.h"
#include "qa/report/quoting.h"

namespace fitgate::catalogue {
namespace {

using Families = std::map<std::string, const FamilyDigest*>;

std::string status_on(const Families& families, const std::string& name, const std::string& body) {
    if (!families.contains(name)) return {};
    const FamilyDigest& family = *families.at(name);
    const auto place = std::ranges::find_if(
        family.places, [&](const Place& one) { return one.row == 0 && family.columns[one.column] == body; });
    if (place == family.places.end()) return {};
    Status worst = Status::skipped;
    for (const auto& [gate, cell] : place->by_gate) worst = std::max(worst, cell.cases.worst());
    return std::string(to_string(worst));
}

std::string verdict_of(const TableRow& pair) {
    using Rule = std::pair<std::string_view, const char*>;
    for (const auto& [status, verdict] :
         {Rule("error", "error"), Rule("fail", "clips"), Rule("known", "known"), Rule("warn", "compatible"),
          Rule("pass", "compatible"), Rule("skipped", "apart")}) {
        if (std::ranges::count(pair.by_body, status) > 0) return verdict;
    }
    return {};
}

std::string bodies_where(const Tables& tables, const TableRow& row) {
    std::vector<std::string> bodies;
    for (std::size_t i = 0; i < row.by_body.size(); ++i) {
        if (row.by_body[i] == "fail" || row.by_body[i] == "known" || row.by_body[i] == "error")
            bodies.push_back(tables.bodies[i]);
    }
    return join(bodies);
}

bool is_troubled(const TableRow& pair) {
    return pair.verdict == "clips" || pair.verdict == "known" || pair.verdict == "error";
}

std::string pair_counts(const Tables& tables) {
    const auto count = [&](const char* verdict) {
        return std::ranges::count(tables.pairs, verdict, &TableRow::verdict);
    };
    const auto not_run = count("");
    return fmt::format(
        "Pairs of garments: {} compatible, {} that do not overlap, {} never worn together, {} not compatible{}.",
        count("compatible"), count("apart"), count("exclusive"), std::ranges::count_if(tables.pairs, is_troubled),
        not_run == 0 ? "" : fmt::format(", {} not run", not_run));
}

std::string shown(const std::string& word) {
    return word.empty() ? "-" : word == "fail" ? "FAIL" : word;
}

std::string markdown_row(const std::string& first, const std::vector<std::string>& cells) {
    std::string line = "| " + markdown_text(first) + " |";
    for (const std::string& cell : cells) line += " " + markdown_text(cell) + " |";
    return line + "\n";
}

std::string markdown_heading(const std::string& first, const std::vector<std::string>& cells) {
    std::string text = markdown_row(first, cells) + "|---|";
    for (std::size_t i = 0; i < cells.size(); ++i) text += "---|";
    return text + "\n";
}

std::string markdown_by_body(const Tables& tables, const std::string& kind, std::span<const TableRow> rows) {
    if (rows.empty()) return {};
    std::string text = fmt::format("\n## {}s on bodies\n\n{}", kind, markdown_heading(kind, tables.bodies));
    for (const TableRow& row : rows) {
        std::vector<std::string> cells;
        std::ranges::transform(row.by_body, std::back_inserter(cells), shown);
        text += markdown_row(row.names[0], cells);
    }
    return text;
}

std::string markdown_pairs(const Tables& tables) {
    const std::map<std::string, std::string> signs{
        {"compatible", "ok"}, {"clips", "CLIPS"}, {"apart", "·"}, {"exclusive", ""}, {"", "-"}};
    const std::size_t count = tables.garments.size();
    std::vector<std::vector<std::string>> cells(count, std::vector<std::string>(count));
    std::vector<std::string> numbers;
    auto pair = tables.pairs.begin();
    for (std::size_t row = 0; row < count; ++row) {
        numbers.push_back(std::to_string(row + 1));
        for (std::size_t column = row + 1; column < count; ++column, ++pair)
            cells[row][column] = cells[column][row] =
                signs.contains(pair->verdict) ? signs.at(pair->verdict) : pair->verdict;
    }
    std::string text = fmt::format(
        "\n## Garments together\n\n{} A dot is a pair that does not overlap, and a blank one that is never worn "
        "together.\n\n{}",
        pair_counts(tables), markdown_heading("Garment", numbers));
    for (std::size_t row = 0; row < count; ++row)
        text += markdown_row(numbers[row] + " " + tables.garments[row].names[0], cells[row]);
    if (std::ranges::any_of(tables.pairs, is_troubled)) text += "\n" + markdown_heading("Pair", {"Verdict", "On"});
    for (const TableRow& row : tables.pairs) {
        if (is_troubled(row)) text += markdown_row(join(row.names, " + "), {row.verdict, bodies_where(tables, row)});
    }
    return text;
}

Json json_rows(const Tables& tables, std::span<const TableRow> rows) {
    Json all = Json::array();
    for (const TableRow& row : rows) {
        Json json = row.names.size() == 1
                        ? Json{{"name", row.names[0]}}
                        : Json{{"garments", row.names}, {"verdict", row.verdict.empty() ? Json() : Json(row.verdict)}};
        json["bodies"] = Json::object();
        for (std::size_t i = 0; i < row.by_body.size(); ++i) {
            if (!row.by_body[i].empty()) json["bodies"][tables.bodies[i]] = row.by_body[i];
        }
        all.push_back(std::move(json));
    }
    return all;
}

}  // namespace

Tables make_tables(const Catalogue& catalogue, const Digest& digest) {
    Families families;
    for (const FamilyDigest& family : digest.families) families[family.name] = &family;
    const auto row_of = [&](std::vector<std::string> names, const std::string& family,
                            const std::vector<std::string>& items) {
        TableRow row{std::move(names)};
        for (const std::string& body : catalogue.bodies) {
            const bool is_there = std::ranges::all_of(
                items, [&](const std::string& item) { return catalogue.has(variant_file(item, body)); });
            row.by_body.push_back(is_there ? status_on(families, family, body) : "missing");
        }
        return row;
    };
    Tables tables{catalogue.bodies};
    for (auto first = catalogue.items.begin(); first != catalogue.items.end(); ++first) {
        tables.garments.push_back(row_of({first->name}, first->name, {first->name}));
        for (auto second = first + 1; second != catalogue.items.end(); ++second) {
            const std::vector names{first->name, second->name};
            const bool go_together = catalogue.go_together(*first, *second);
            TableRow& pair = tables.pairs.emplace_back(go_together ? row_of(names, pair_family(*first, *second), names)
                                                                   : TableRow{names});
            pair.verdict = go_together ? verdict_of(pair) : "exclusive";
        }
    }
    for (const Descriptor& outfit : catalogue.outfits) {
        std::vector<std::string> items;
        std::ranges::transform(outfit.clothing, std::back_inserter(items), &Wearing::item);
        tables.outfits.push_back(row_of({outfit.name}, outfit_family(outfit), items));
    }
    for (const Site& site : digest.sites) {
        const CaseResult& result = site.worst().judged.result;
        if (result.subject == conventions_family && tables.conventions.empty()) tables.conventions = result.findings;
    }
    return tables;
}

std::string tables_text(const Tables& tables) {
    constexpr std::size_t most_listed = 20;
    std::size_t width = 0;
    for (const TableRow& row : tables.garments) width = std::max(width, row.names[0].size());
    const auto line = [&](const std::string& first, const std::vector<std::string>& cells) {
        std::string text = fmt::format("{:{}}", first, width);
        for (std::size_t i = 0; i < cells.size(); ++i)
            text += fmt::format(" {:{}}", shown(cells[i]), std::max<std::size_t>(tables.bodies[i].size(), 7));
        return text.substr(0, text.find_last_not_of(' ') + 1) + "\n";
    };
    std::string text = tables.garments.empty() ? "" : line("", tables.bodies);
    for (const TableRow& row : tables.garments) text += line(row.names[0], row.by_body);
    text += pair_counts(tables) + "\n";
    std::size_t listed = 0;
    for (const TableRow& row : tables.pairs) {
        if (is_troubled(row) && ++listed <= most_listed)
            text += fmt::format("  {}: {} on {}\n", join(row.names, " + "), row.verdict, bodies_where(tables, row));
    }
    for (const Finding& finding : std::span(tables.conventions).first(std::min(tables.conventions.size(), most_listed)))
        text += fmt::format("{:4}  {}\n", to_string(finding.severity), finding.message);
    return text;
}

std::string tables_markdown(const Tables& tables) {
    std::string text =
        "# Catalogue\n\nEach cell is the worst status over all clips and gates; a dash was not run. "
        "[report.md](report.md) has the causes.\n";
    if (!tables.conventions.empty())
        text += "\n## Conventions\n\n" + markdown_heading("Code", {"Severity", "Problem", "Remedy"});
    for (const Finding& finding : tables.conventions)
        text += markdown_row(finding.code, {std::string(to_string(finding.severity)), finding.message, finding.remedy});
    return text + markdown_by_body(tables, "Garment", tables.garments) +
           markdown_by_body(tables, "Outfit", tables.outfits) + (tables.pairs.empty() ? "" : markdown_pairs(tables));
}

std::string tables_json(const Tables& tables) {
    return to_text({{"schema", tables_schema},
                    {"garments", json_rows(tables, tables.garments)},
                    {"outfits", json_rows(tables, tables.outfits)},
                    {"pairs", json_rows(tables, tables.pairs)}});
}

}  // namespace fitgate::catalogue
