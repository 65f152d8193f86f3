#include "qa/suite/run_suite.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/geometry/parallel.h"
#include "qa/io/hash.h"
#include "qa/io/installation.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/suite/accept/acceptance.h"
#include "qa/suite/detail/archive.h"
#include "qa/suite/in_order.h"
#include "qa/suite/outcome.h"
#include "qa/suite/portraits.h"
#include "qa/suite/stored_evidence.h"

namespace fitgate {
namespace {

std::vector<CaseName> cases_matching(const Subject& subject, std::span<const std::string> filters) {
    std::vector<CaseName> cases = subject.cases();
    std::erase_if(cases, [&](const CaseName& name) {
        const auto matches = [&](const std::string& filter) { return glob_matches(filter, name.id()); };
        return !filters.empty() && std::none_of(filters.begin(), filters.end(), matches);
    });
    return cases;
}

struct Selected {
    std::vector<const Subject*> all;
    std::vector<const Subject*> own;                ///< Those of this shard.
    std::vector<const Subject*> first_of_families;  ///< Among `all`.
    std::map<std::string, std::size_t> family_numbers;
};

Selected select_subjects(const Suite& suite, const SuiteScope& scope) {
    // A misspelt filter beside a good one would skip its cases without a word.
    for (const std::string& filter : scope.filters) {
        const auto has_a_match = [&](const auto& subject) { return !cases_matching(*subject, {&filter, 1}).empty(); };
        if (std::any_of(suite.subjects.begin(), suite.subjects.end(), has_a_match)) continue;
        throw InputError(
            fmt::format("--filter \"{}\" matches no case of {}.\nIt must match a whole id, so put * around a part of "
                        "one; --list shows them.",
                        filter, suite.heading.suite));
    }
    const Shard shard = scope.shard.value_or(Shard{});
    Selected selected;
    for (const std::unique_ptr<Subject>& subject : suite.subjects) {
        const std::vector<CaseName> cases = cases_matching(*subject, scope.filters);
        if (cases.empty()) continue;
        if (selected.all.size() % shard.count == shard.index - 1) selected.own.push_back(subject.get());
        selected.all.push_back(subject.get());
        if (selected.family_numbers
                .try_emplace(subject->variant(cases[0].subject).family, selected.family_numbers.size())
                .second)
            selected.first_of_families.push_back(subject.get());
    }
    return selected;
}

/// The members of a family are made from the same inputs, so its first stands for them all.
std::string key_of_all_shards(const Selected& selected, std::span<const std::string> filters) {
    std::vector<std::string> keys(selected.all.size() + selected.first_of_families.size());
    for_each_index(keys.size(), [&](std::size_t i) {
        if (i < selected.all.size()) {
            for (const CaseName& name : cases_matching(*selected.all[i], filters))
                keys[i] = content_hash(pack(keys[i], name.id(), selected.all[i]->case_key(name)));
            return;
        }
        try {
            keys[i] = selected.first_of_families[i - selected.all.size()]->inputs_key();
        } catch (const InputError& error) {
            keys[i] = error.what();
        }
    });
    return content_hash(pack(std::string(fitgate_version()), keys));
}

/// A shard keeps its pictures, for the merge.
PictureSource pictures_of(const Selected& selected, const SuiteOptions& options, const Path& baseline,
                          const Cache& cache, ShardWriter* shard_file) {
    const auto keep = [shard_file](const std::string& name, std::string bytes) {
        if (shard_file != nullptr) shard_file->add(name, bytes);
        return bytes;
    };
    return {options.most_pictured,
            [&, shard_file](std::size_t subject_number, std::span<const Example* const> examples,
                            const EvidenceTaker& take) {
                const auto add = [&](const std::string& name, const std::string& bytes) {
                    shard_file->add(name, bytes);
                };
                show_examples(*selected.own[subject_number], examples, cache, [&](std::size_t i, Evidence evidence) {
                    if (shard_file != nullptr) add(evidence_record(*examples[i]), pack_evidence(evidence, add));
                    take(i, std::move(evidence));
                });
            },
            [baseline, keep](const std::string& name) {
                const Path path = accepted_picture_path(baseline, name);
                return keep(accepted_record(name), std::filesystem::exists(path) ? read_file(path) : "");
            },
            [&, keep] {
                if (options.scope.shard.value_or(Shard{}).index > 1) return std::string();
                return keep(contact_sheet_record, contact_sheet_png(selected.first_of_families, cache));
            },
            [&, keep](const std::string& family) {
                const auto number = selected.family_numbers.find(family);
                if (number == selected.family_numbers.end() || number->second >= most_portraits) return std::string();
                return keep(portrait_record(family), portrait_png(*selected.first_of_families[number->second], cache));
            }};
}

}  // namespace

void list_cases(const Suite& suite, const SuiteScope& scope,
                const std::function<void(const Subject&, const CaseName&)>& visit) {
    for (const Subject* subject : select_subjects(suite, scope).own) {
        for (const CaseName& name : cases_matching(*subject, scope.filters)) visit(*subject, name);
    }
}

RunRecord run_suite(const Suite& suite, const SuiteOptions& options) {
    const SuiteScope& scope = options.scope;
    const Selected selected = select_subjects(suite, scope);
    const FolderLock lock = lock_folder(options.out);
    RunHeading heading = suite.heading;
    heading.filters = scope.filters;
    remove_leftovers(heading.baseline);
    const BaselineText baseline_text = read_baseline_text(heading.baseline);
    Baseline baseline = parse_baseline(baseline_text, heading.baseline);

    std::unique_ptr<ShardWriter> shard_file;
    if (scope.shard) {
        shard_file = std::make_unique<ShardWriter>(
            options.out, ShardHeader{*scope.shard, selected.all.size(), options.most_pictured,
                                     key_of_all_shards(selected, scope.filters), heading, baseline_text});
        heading.shard = fmt::format("{}/{}", scope.shard->index, scope.shard->count);
    }

    const Cache cache(options.cache);
    cache.prune();
    Reporter reporter(heading, std::move(baseline), options.out);
    SuiteProgress progress{selected.own.size()};
    for_each_in_order(selected.own.size(), [&](std::size_t number) -> OrderedStep {
        const std::vector<CaseName> wanted = cases_matching(*selected.own[number], scope.filters);
        SubjectOutcome outcome = outcome_of(*selected.own[number], wanted, cache);
        if (shard_file) shard_file->add(outcome_record(number), pack(outcome.record, outcome.variants));
        const std::size_t cases_run = outcome.cases_run;
        const std::size_t cases_cached = outcome.cases_cached;
        return [&, cases_run, cases_cached,
                report = reporter.take(std::move(outcome.record), std::move(outcome.variants))] {
            report();
            ++progress.subjects_done;
            progress.cases_run += cases_run;
            progress.cases_cached += cases_cached;
            if (options.on_progress) options.on_progress(progress);
        };
    });
    RunRecord record =
        std::move(reporter).finish(pictures_of(selected, options, heading.baseline, cache, shard_file.get()),
                                   shard_file ? &shard_file->file() : nullptr);
    if (!cache.problem().empty() && options.on_cache_problem) options.on_cache_problem(cache.problem());
    // An earlier shard's file would pass for this run's in a merge.
    if (!shard_file) std::filesystem::remove(options.out / shard_file_name);
    return record;
}

}  // namespace fitgate
