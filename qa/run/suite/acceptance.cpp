#include "qa/run/suite/acceptance.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/staged_file.h"
#include "qa/io/text.h"
#include "qa/judge/tally.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/run/suite/results_reader.h"

namespace fitgate {
namespace {

bool is_chosen(std::span<const std::string> globs, const std::string& name) {
    return globs.empty() ||
           std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) { return glob_matches(glob, name); });
}

/// A baseline on its way to agreeing with a run.
class Revision {
public:
    Revision(const AcceptOptions& options, const SweepHeading& heading)
        : options_(options),
          heading_(heading),
          counts_{options.baseline.empty() ? Path(heading.baseline) : options.baseline},
          baseline_(parse_baseline(read_baseline_text(counts_.baseline), counts_.baseline)) {}

    void take(const std::string& family, CaseResult result) {
        const std::string id = result.id();
        if (!is_chosen(options_.filters, id)) return;
        has_matched_ = has_matched_ || options_.faults.empty();
        if (result.status == Status::error) ++counts_.cases_in_error;
        if (!was_examined(result.status)) return;
        if (result.status < Status::known) passing_[figure_group(family, result)].add(result.metrics);

        const JudgedCase judged = compare_with_baseline(std::move(result), baseline_, heading_.tolerance);
        std::vector<KnownFault> faults;
        for (const KnownFault* fault : judged.fixed) {
            if (choose(fault->finding)) {
                ++counts_.retired;
            } else {
                faults.push_back(*fault);
            }
        }
        for (std::size_t i = 0; i < judged.comparisons.size(); ++i) {
            const auto [standing, accepted] = judged.comparisons[i];
            if (standing == Standing::none) continue;
            const Finding& finding = judged.result.findings[i];
            if (!choose(finding)) {
                if (accepted != nullptr) faults.push_back(*accepted);
                continue;
            }
            const bool is_known = standing == Standing::known;
            ++(is_known ? counts_.kept : counts_.accepted);
            faults.push_back(is_known ? *accepted : KnownFault{finding, printable(options_.reason)});
            if (!finding.image.empty() && (!is_known || !std::filesystem::exists(picture_of(finding))))
                pictures_.try_emplace(picture_of(finding), Path(finding.image).filename());
        }
        baseline_.known.erase(id);
        if (!faults.empty()) baseline_.known[id] = std::move(faults);
    }

    Acceptance write(const StoredRun& run, const Path& images) {
        for (const std::string& id : run.stale_cases) {
            const auto stale = baseline_.known.find(id);
            if (stale == baseline_.known.end() || !is_chosen(options_.filters, id)) continue;
            counts_.retired +=
                std::erase_if(stale->second, [&](const KnownFault& fault) { return choose(fault.finding); });
        }
        if (!has_matched_) {
            throw InputError(
                "--filter and --fault match nothing in the results.\nA glob must match the whole of SUBJECT/CLIP/GATE, "
                "or of INNER/OUTER/BONE/CODE.");
        }
        // Part of a family would narrow its ranges.
        if (heading_.is_whole() && options_.filters.empty() && options_.faults.empty()) {
            if (counts_.cases_in_error > 0) passing_.merge(baseline_.passing);
            baseline_.passing = std::move(passing_);
        }
        const BaselineText text = format_baseline(baseline_);
        std::array files{StagedFile(counts_.baseline / known_file_name),
                         StagedFile(counts_.baseline / passing_file_name)};
        files[0].write(text.known);
        files[1].write(text.passing);
        for (StagedFile& file : files) file.close();
        for (const auto& [path, name] : pictures_) {
            if (std::filesystem::exists(images / name)) write_atomically(path, read_file(images / name));
        }
        for (StagedFile& file : files) file.commit();
        remove_unused_pictures();
        return counts_;
    }

private:
    bool choose(const Finding& finding) {
        const bool is_wanted = is_chosen(
            options_.faults, fmt::format("{}/{}/{}/{}", finding.inner, finding.outer, finding.bone, finding.code));
        has_matched_ = has_matched_ || is_wanted;
        return is_wanted;
    }

    Path picture_of(const Finding& finding) const {
        return accepted_picture_path(counts_.baseline, fault_id_of(finding, finding.bone));
    }

    void remove_unused_pictures() const {
        std::set<Path> used;
        for (const auto& [id, faults] : baseline_.known) {
            for (const KnownFault& fault : faults) used.insert(picture_of(fault.finding));
        }
        std::error_code ignored;
        for (const auto& entry : std::filesystem::directory_iterator(picture_of({}).parent_path(), ignored)) {
            if (entry.path().string().ends_with(".accepted.png") && !used.contains(entry.path()))
                std::filesystem::remove(entry.path(), ignored);
        }
    }

    const AcceptOptions& options_;
    SweepHeading heading_;
    Acceptance counts_;
    Baseline baseline_;
    FigureTable passing_;
    std::map<Path, Path> pictures_;  ///< Where each goes, and its name among the run's images.
    bool has_matched_ = false;
};

}  // namespace

Acceptance accept_results(const AcceptOptions& options) {
    if (printable(options.reason).find_first_not_of(' ') == std::string::npos)
        throw InputError("--reason is empty.\nSay why these failures may stay; it is shown beside them.");
    const Path path =
        std::filesystem::is_directory(options.results) ? options.results / "results.json" : options.results;
    std::optional<Revision> revision;
    const StoredRun run =
        read_results(path, [&](const StoredRun& stored, const std::string& family, CaseResult result) {
            // The baseline's path holds only from the folder in which the run started.
            if (!revision && options.baseline.empty() && !std::filesystem::exists(stored.heading.suite)) {
                throw InputError(
                    fmt::format("{}: its suite, {}, is not here.\nAccept from the folder in which the run "
                                "started, or give --baseline.",
                                path.string(), stored.heading.suite));
            }
            if (!revision) revision.emplace(options, stored.heading);
            revision->take(family, std::move(result));
        });
    if (!revision) throw InputError(path.string() + ": the run has no cases.\nAccept the merged results.");
    return revision->write(run, path.parent_path() / "images");
}

Path accepted_picture_path(const Path& baseline, const std::string& fault_id) {
    return baseline / "pictures" / (fault_id + ".accepted.png");
}

}  // namespace fitgate
