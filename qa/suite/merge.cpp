#include "qa/suite/merge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "qa/model/error.h"
#include "qa/suite/detail/archive.h"
#include "qa/suite/in_order.h"
#include "qa/suite/outcome.h"
#include "qa/suite/stored_evidence.h"

namespace fitgate {
namespace {

/// Empty if they are shards of one run.
std::string_view difference_between(const ShardHeader& a, const ShardHeader& b) {
    if (a.shard.count != b.shard.count) return "the number of shards";
    if (a.heading.analysis != b.heading.analysis) return "the version of fitgate";
    if (pack(a.heading) != pack(b.heading)) return "the suite, its settings or --filter";
    if (a.cases_key != b.cases_key) return "the cases, the content of their files, or the version of fitgate";
    if (a.baseline != b.baseline) return "the baseline";
    return a.most_pictured != b.most_pictured ? "--max-images or --no-images" : "";
}

std::vector<ShardReader> read_whole_set(std::span<const Path> folders) {
    const ShardHeader first = ShardReader(folders[0]).header();
    std::map<std::size_t, ShardReader> by_index;
    for (const Path& folder : folders) {
        const ShardReader reader(folder);
        const ShardHeader header = reader.header();
        if (const std::string_view difference = difference_between(first, header); !difference.empty()) {
            throw InputError(
                fmt::format("{} and {} are from different runs: they differ in {}.\nRun every shard from "
                            "one checkout, in the same folder of it, with the same arguments.",
                            folders[0].string(), folder.string(), difference));
        }
        const auto [known, is_new] = by_index.emplace(header.shard.index, reader);
        if (is_new) continue;
        throw InputError(fmt::format("{} and {} both hold shard {}/{}.\nName each shard once.",
                                     known->second.path().parent_path().string(), folder.string(), header.shard.index,
                                     header.shard.count));
    }
    std::vector<ShardReader> shards;
    std::vector<std::size_t> missing;
    for (std::size_t index = 1; index <= first.shard.count; ++index) {
        if (by_index.contains(index)) {
            shards.push_back(std::move(by_index.at(index)));
        } else {
            missing.push_back(index);
        }
    }
    if (missing.empty()) return shards;
    throw InputError(fmt::format("Missing shards, of {}: {:.2000}.\nRun them, and merge again.", first.shard.count,
                                 fmt::format("{}", fmt::join(missing, ", "))));
}

}  // namespace

RunRecord merge_shards(std::span<const Path> folders, const Path& out) {
    const std::vector<ShardReader> shards = read_whole_set(folders);
    const ShardHeader header = shards[0].header();
    if (header.heading.analysis != analysis_version) {
        throw InputError(
            fmt::format("{}: another version of fitgate wrote this shard.\nMerge with the one that ran it.",
                        shards[0].path().string()));
    }
    Reporter reporter(header.heading, parse_baseline(header.baseline, header.heading.baseline), out);
    for_each_in_order(header.all_subjects, [&](std::size_t number) {
        SubjectOutcome outcome;
        unpack(shards[number % shards.size()].read(outcome_record(number / shards.size())), outcome.record,
               outcome.variants);
        return reporter.take(std::move(outcome.record), std::move(outcome.variants));
    });
    const auto from_any = [&](const std::string& record) {
        const auto holder = std::ranges::find_if(shards, [&](const ShardReader& shard) { return shard.has(record); });
        return holder == shards.end() ? "" : holder->read(record);
    };
    const auto evidence = [&](std::size_t subject_number, std::span<const Example* const> examples,
                              const EvidenceTaker& take) {
        const ShardReader& shard = shards[subject_number % shards.size()];
        const auto read = [&](const std::string& path) { return shard.read(path); };
        for (std::size_t i = 0; i < examples.size(); ++i) {
            // Past its budget, a shard may have left out a picture that the whole has room for.
            const std::string record = evidence_record(*examples[i]);
            take(i, shard.has(record) ? unpack_evidence(read(record), read).value_or(Evidence()) : Evidence());
        }
    };
    const PictureSource pictures{header.most_pictured, evidence,
                                 [&](const std::string& name) { return from_any(accepted_record(name)); },
                                 [&] { return shards[0].read(contact_sheet_record); },
                                 [&](const std::string& family) { return from_any(portrait_record(family)); }};
    return std::move(reporter).finish(pictures);
}

}  // namespace fitgate
