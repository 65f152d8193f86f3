#include "qa/suite/outcome.h"

#include <unordered_map>

#include "qa/io/hash.h"
#include "qa/model/error.h"
#include "qa/suite/content_keys.h"
#include "qa/suite/detail/archive.h"
#include "qa/suite/stored_evidence.h"

namespace fitgate {
namespace {

std::string quick_content_key(const Subject& subject, const Cache& cache) {
    const std::string recipe = subject.recipe_key();
    if (recipe.empty()) return subject.content_key();
    return cache.remember("recipe " + recipe, [&] { return subject.content_key(); });
}

std::string row_key(const Subject& subject, const CaseName& name) {
    return content_hash(pack(name.subject, name.clip, name.gate, subject.case_key(name)));
}

/// A subject's one entry in the cache: packed values by key, the newest last.
class CachedRows {
public:
    CachedRows(const Cache& cache, std::string key) : cache_(cache), key_(std::move(key)) {
        if (const std::optional<std::string> bytes = cache_.find(key_)) unpack(*bytes, rows_);
        for (std::size_t i = 0; i < rows_.size(); ++i) numbers_.emplace(rows_[i].first, i);
    }

    template <class Value>
    bool load(const std::string& key, Value& value) const {
        const auto found = numbers_.find(key);
        if (found != numbers_.end()) unpack(rows_[found->second].second, value);
        return found != numbers_.end();
    }

    template <class Value>
    void add(const std::string& key, const Value& value) {
        if (numbers_.emplace(key, rows_.size()).second) rows_.emplace_back(key, pack(value));
    }

    /// Rows for other clips, gates and versions stay, up to a point.
    void keep(std::size_t most_rows) && {
        if (rows_.size() > most_rows) rows_.erase(rows_.begin(), rows_.end() - static_cast<std::ptrdiff_t>(most_rows));
        cache_.keep(key_, pack(rows_));
    }

private:
    const Cache& cache_;
    std::string key_;
    std::vector<std::pair<std::string, std::string>> rows_;
    std::unordered_map<std::string, std::size_t> numbers_;
};

Examination run_checked(const Subject& subject, std::span<const CaseName> wanted) {
    Examination examination = subject.run(wanted);
    const auto is_named = [](const CaseResult& result, const CaseName& name) { return result.id() == name.id(); };
    if (!std::equal(examination.cases.begin(), examination.cases.end(), wanted.begin(), wanted.end(), is_named))
        throw std::logic_error("a subject ran other cases than it listed: " + examination.record.name);
    return examination;
}

Examination run_cached(const Subject& subject, std::span<const CaseName> wanted, const Cache& cache,
                       std::size_t& cases_run) {
    CachedRows rows(cache, "results " + quick_content_key(subject, cache));
    Examination examination{{}, std::vector<CaseResult>(wanted.size())};
    std::vector<std::string> keys;
    std::vector<CaseName> missing;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (rows.load(keys.emplace_back(row_key(subject, wanted[i])), examination.cases[i])) continue;
        missing.push_back(wanted[i]);
        places.push_back(i);
    }
    // The record's notes may speak of any clip, wanted or not.
    const std::vector<CaseName> all = subject.cases();
    for (std::size_t i = 0; i < all.size() && all.size() != wanted.size(); ++i)
        keys.push_back(row_key(subject, all[i]));
    const std::string record_key = content_hash(pack(keys));
    cases_run = missing.size();
    if (rows.load(record_key, examination.record) && missing.empty()) return examination;

    Examination fresh = run_checked(subject, missing);
    rows.add(record_key, examination.record = std::move(fresh.record));
    for (std::size_t i = 0; i < places.size(); ++i)
        rows.add(keys[places[i]], examination.cases[places[i]] = std::move(fresh.cases[i]));
    std::move(rows).keep(std::max<std::size_t>(3 * all.size(), 500));
    return examination;
}

}  // namespace

SubjectOutcome outcome_of(const Subject& subject, std::span<const CaseName> wanted, const Cache& cache) {
    SubjectOutcome outcome{.cases_run = wanted.size()};
    Examination examination;
    try {
        examination =
            cache.is_on() ? run_cached(subject, wanted, cache, outcome.cases_run) : run_checked(subject, wanted);
    } catch (const InputError& error) {
        examination = {{wanted[0].subject}, {load_error(wanted[0].subject, error.what())}};
        outcome.cases_run = 1;
    }
    outcome.cases_cached = examination.cases.size() - outcome.cases_run;
    outcome.record = std::move(examination.record);
    outcome.variants =
        split_by_subject(std::move(examination.cases), [&](const std::string& name) { return subject.variant(name); });
    return outcome;
}

void show_examples(const Subject& subject, std::span<const Example* const> examples, const Cache& cache,
                   const EvidenceTaker& take) {
    const bool is_cached = cache.is_on() && !program_key().empty();
    const std::string content_key = is_cached ? quick_content_key(subject, cache) : "";
    const auto key_of = [&](const Example& example) {
        const CaseResult& result = example.judged.result;
        return "evidence " + pack(program_key(), content_key,
                                  row_key(subject, {result.subject, result.clip, result.gate}), example.finding);
    };
    const auto find = [&](const std::string& path) { return cache.find(path); };
    const auto keep = [&](const std::string& path, const std::string& text) {
        if (!find(path)) cache.keep(path, text);
    };

    std::vector<EvidenceRequest> missing;
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < examples.size(); ++i) {
        const Example& example = *examples[i];
        std::optional<std::string> bytes = is_cached ? cache.find(key_of(example)) : std::nullopt;
        if (std::optional<Evidence> known = bytes ? unpack_evidence(std::move(*bytes), find) : std::nullopt) {
            take(i, std::move(*known));
            continue;
        }
        const bool is_fixed = example.comparison.standing == Standing::fixed;
        missing.push_back(
            {&example.judged.result, &example.finding, is_fixed ? Showing::picture : Showing::picture_and_motion});
        numbers.push_back(i);
    }
    subject.show(missing, [&](std::size_t i, Evidence evidence) {
        if (is_cached) cache.keep(key_of(*examples[numbers[i]]), pack_evidence(evidence, keep));
        take(numbers[i], std::move(evidence));
    });
}

}  // namespace fitgate
