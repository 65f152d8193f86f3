#pragma once

#include "qa/catalogue/catalogue.h"
#include "qa/judge/digest.h"

namespace fitgate::catalogue {

/// The version of `tables.json`.
inline constexpr int tables_schema = 1;

/// One garment, outfit or pair, with a word for each body: a status, "missing", or nothing if it was not run.
struct TableRow {
    std::vector<std::string> names;
    std::vector<std::string> by_body;
    /// Of a pair: "compatible", "clips", "known", "apart", "exclusive", "error", or nothing if it was not run.
    std::string verdict;
};

/// What a run says of a catalogue, by garment and body.
struct Tables {
    std::vector<std::string> bodies;
    std::vector<TableRow> garments;
    std::vector<TableRow> outfits;
    std::vector<TableRow> pairs;  ///< Each two garments once.
    std::vector<Finding> conventions;
};

Tables make_tables(const Catalogue& catalogue, const Digest& digest);

/// For a terminal: the garments, and the pairs that are not compatible.
std::string tables_text(const Tables& tables);
std::string tables_markdown(const Tables& tables);
std::string tables_json(const Tables& tables);

}  // namespace fitgate::catalogue
