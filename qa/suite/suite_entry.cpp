#include "qa/suite/suite_entry.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "qa/io/file_glob.h"
#include "qa/io/text.h"
#include "qa/outfit/outfit.h"

namespace fitgate {
namespace {

void add_limits(const GateList& gates, const JsonValue& field, const std::string& garment_glob, Limits& limits) {
    for (const auto& [name, value] : field.members()) {
        limits.settings.push_back(gates.make_limit(name, value.number(), field.place()));
        limits.settings.back().part_glob = garment_glob;
    }
}

[[noreturn]] void refuse_as_too_many(const JsonValue& entry) {
    entry.refuse(fmt::format("this makes more than {} subjects", most_subjects),
                 R"(Use "coverage": "pairwise", or split the suite)");
}

}  // namespace

void SuiteEntry::require_keys(std::vector<std::string> keys) const {
    keys.insert(keys.end(), {"kind", "prefix", "limits", "overrides"});
    own.require_keys(keys);
}

Limits SuiteEntry::limits() const {
    Limits limits;
    for (const JsonValue& level : {top, own}) add_limits(gates, level["limits"], "", limits);
    for (const JsonValue& level : {top, own}) {
        for (const JsonValue& exception : level["overrides"].items()) {
            exception.require_keys({"garment", "limits"});
            add_limits(gates, exception["limits"], exception["garment"].text(), limits);
        }
    }
    return limits;
}

std::vector<Path> SuiteEntry::files(const JsonValue& globs) const {
    std::vector<Path> files;
    std::set<Path> seen;
    for (const JsonValue& glob : globs.items()) {
        const std::vector<Path> found = expand_glob(folder, glob.text());
        if (found.empty())
            glob.refuse(fmt::format("no file matches \"{}\"", glob.text()), "Paths start from the suite's folder");
        std::copy_if(found.begin(), found.end(), std::back_inserter(files),
                     [&](const Path& file) { return seen.insert(file).second; });
    }
    if (files.empty()) globs.refuse("no file is named", R"(Give a glob, such as "parts/*.glb", or a list of them)");
    for (const Path& file : files) suite.input_files.insert(file.string());
    return files;
}

std::vector<Combination> SuiteEntry::combinations(std::span<const std::size_t> axis_sizes) const {
    const JsonValue coverage = setting("coverage");
    const bool is_pairwise = coverage.is_given() && coverage.choice({"full", "pairwise"}) == 1;
    std::vector<std::size_t> sizes(axis_sizes.begin(), axis_sizes.end());
    std::sort(sizes.rbegin(), sizes.rend());
    if (is_pairwise && sizes.size() > 2) sizes.resize(2);
    double count = 1;
    for (const std::size_t size : sizes) count *= static_cast<double>(size);
    if (count > most_subjects) refuse_as_too_many(own);
    if (!is_pairwise) return all_combinations(axis_sizes);
    note("Pairwise coverage: any two choices meet in some subject, but not every combination is examined.");
    return pairwise_combinations(axis_sizes);
}

std::string SuiteEntry::named(const std::string& name) const {
    return printable(own["prefix"].is_given() ? own["prefix"].text() + name : name);
}

void SuiteEntry::add(std::unique_ptr<Subject> subject) const {
    if (suite.subjects.size() == most_subjects) refuse_as_too_many(own);
    suite.subjects.push_back(std::move(subject));
}

void SuiteEntry::note(const std::string& sentence) const {
    std::vector<std::string>& notes = suite.heading.notes;
    if (std::find(notes.begin(), notes.end(), sentence) == notes.end()) notes.push_back(sentence);
}

std::vector<double> read_numbers(const JsonValue& field, double lowest, double highest) {
    constexpr int most_steps = 1000;
    constexpr double steps_per_unit = 1e4;
    std::vector<double> numbers;
    if (field.is_object()) {
        field.require_keys({"from", "to", "steps"});
        const int steps = field["steps"].whole_number(2, most_steps);
        for (int i = 0; i < steps; ++i) {
            numbers.push_back(std::lerp(field["from"].number(lowest, highest), field["to"].number(lowest, highest),
                                        i / (steps - 1.0)));
        }
    } else {
        for (const JsonValue& item : field.items()) numbers.push_back(item.number(lowest, highest));
    }
    if (numbers.empty()) field.refuse("the list is empty", "Give at least one number");
    // They become part of ids, where 0.30000000000000004 would be a nuisance.
    for (double& number : numbers) number = std::round(number * steps_per_unit) / steps_per_unit + 0.0;
    std::sort(numbers.begin(), numbers.end());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
}

std::vector<std::string> labels_of_files(std::span<const Path> files) {
    std::map<Path, std::set<std::string>> by_stem;
    for (const Path& file : files) by_stem[file.stem()].insert(file.string());
    std::map<std::string, std::string> by_file;
    for (const auto& [stem, namesakes] : by_stem) {
        const std::vector<std::string> paths(namesakes.begin(), namesakes.end());
        const std::vector<std::string> labels = distinct_labels(paths);
        for (std::size_t i = 0; i < paths.size(); ++i) by_file[paths[i]] = printable(labels[i]);
    }
    std::vector<std::string> labels;
    labels.reserve(files.size());
    for (const Path& file : files) labels.push_back(by_file[file.string()]);
    return labels;
}

}  // namespace fitgate
