#include "qa/suite/acceptance.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/staged_file.h"
#include "qa/io/text.h"
#include "qa/judge/fault_tracker.h"
#include "qa/judge/fault_views.h"
#include "qa/judge/tally.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/suite/results_reader.h"

namespace fitgate {
namespace {

bool is_chosen(std::span<const std::string> globs, const std::string& name) {
    return globs.empty() ||
           std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) { return glob_matches(glob, name); });
}

void record_view(const Finding& view, KnownFault& row) {
    Figures& recorded = row.views[std::string(gate_of(view))];
    for (const auto& [name, value] : view.figures) {
        if (name == past_frame_figure) continue;
        double& greatest = recorded.try_emplace(name, value).first->second;
        greatest = std::max(greatest, value);
    }
}

/// One gate's report of a fault, beside the baseline.
struct JudgedView {
    std::string case_id;
    const Finding* finding;
    Comparison comparison;
};

/// A baseline on its way to agreeing with a run.
class Revision {
public:
    Revision(const AcceptOptions& options, const RunHeading& heading)
        : options_(options),
          heading_(heading),
          counts_{options.baseline.empty() ? Path(heading.baseline) : options.baseline},
          before_(parse_baseline(read_baseline_text(counts_.baseline), counts_.baseline)) {
        const auto is_later = [&](const auto& row) { return row.analysis > heading.analysis; };
        if (std::ranges::any_of(before_.known,
                                [&](const auto& one) { return std::ranges::any_of(one.second, is_later); }) ||
            std::ranges::any_of(before_.passing, [&](const auto& one) { return is_later(one.second); })) {
            throw InputError(
                fmt::format("{}: these results are of an earlier analysis than the baseline {}.\nRun the suite again, "
                            "and accept that.",
                            options.results.string(), counts_.baseline.string()));
        }
    }

    void take(const std::string& family, CaseResult result) {
        const std::string id = result.id();
        if (is_chosen(options_.filters, id)) {
            has_matched_ = has_matched_ || options_.faults.empty();
            if (result.status == Status::error) ++counts_.cases_in_error;
        }
        if (!was_examined(result.status)) return;
        if (result.status < Status::known) {
            PassingFigures& figures = passing_[figure_group(family, result)];
            figures.add(result.metrics);
            figures.analysis = heading_.analysis;
        }
        // A case that the filter leaves out may hold another view of a fault that it takes.
        if (result.status >= Status::known || before_.known.contains(id)) {
            std::vector<CaseResult>& of_subject = at_stake_[result.subject];
            of_subject.push_back(std::move(result));
        }
    }

    Acceptance write(const StoredRun& run, const Path& images) {
        for (const auto& [subject, cases] : at_stake_) revise(cases);
        for (const std::string& id : run.stale_cases) {
            const auto stale = before_.known.find(id);
            if (stale == before_.known.end()) continue;
            for (const KnownFault& row : stale->second) {
                if (choose(id, row.finding) && dropped_.insert(&row).second) ++counts_.retired;
            }
        }
        for (const auto& [id, rows] : before_.known) {
            for (const KnownFault& row : rows) {
                if (!dropped_.contains(&row)) after_.known[id].push_back(row);
            }
        }
        if (!has_matched_) {
            throw InputError(
                "--filter and --fault match nothing in the results.\nA glob must match the whole of SUBJECT/CLIP/GATE, "
                "or of INNER/OUTER/BONE/CODE.");
        }
        // Part of a family would narrow its ranges.
        if (heading_.is_whole() && options_.filters.empty() && options_.faults.empty()) {
            if (counts_.cases_in_error > 0) passing_.insert(before_.passing.begin(), before_.passing.end());
            after_.passing = std::move(passing_);
        } else {
            after_.passing = before_.passing;
        }
        const BaselineText text = format_baseline(after_);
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
    /// Only the rows of cases that were examined can go, and none that a fault which was not chosen depends on.
    void revise(const std::vector<CaseResult>& cases) {
        const std::vector<JudgedCase> judged =
            compare_with_baseline(cases, before_, heading_.tolerance, heading_.analysis);
        std::set<const KnownFault*> examined;
        for (const JudgedCase& one : judged) {
            for (const KnownFault& row : one.rows) {
                examined.insert(&row);
                const bool is_fixed = std::ranges::find(one.fixed, &row) != one.fixed.end();
                if ((!is_fixed && row.analysis == heading_.analysis) || !choose(one.result.id(), row.finding)) continue;
                dropped_.insert(&row);
                if (is_fixed) ++counts_.retired;
            }
        }
        std::vector<const KnownFault*> needed;
        for (const std::vector<FindingRef>& fault : group_views(cases)) {
            std::vector<JudgedView> views;
            views.reserve(fault.size());
            for (const FindingRef& ref : fault) {
                views.push_back({cases[ref.case_index].id(), &finding_at(cases, ref),
                                 judged[ref.case_index].comparisons[ref.finding_index]});
            }
            const auto is_wanted = [&](const JudgedView& view) { return choose(view.case_id, *view.finding); };
            const bool is_written = std::ranges::any_of(views, is_wanted) && write_row(views, examined);
            for (const JudgedView& view : views) {
                if (!is_written) needed.push_back(view.comparison.accepted);
                if (is_written && examined.contains(view.comparison.accepted))
                    dropped_.insert(view.comparison.accepted);
            }
        }
        for (const KnownFault* row : needed) dropped_.erase(row);
    }

    /// Returns false if the rows that the fault has now will do.
    bool write_row(std::span<const JudgedView> views, const std::set<const KnownFault*>& examined) {
        const Finding& lead = *views[0].finding;
        const KnownFault* accepted = views[0].comparison.accepted;
        const bool is_known = std::ranges::all_of(
            views, [](const JudgedView& view) { return view.comparison.standing == Standing::known; });
        const bool is_kept = is_known && accepted->analysis == heading_.analysis;
        ++(is_kept ? counts_.kept : is_known ? counts_.renewed : counts_.accepted);
        for (const JudgedView& view : views) {
            if (!view.finding->image.empty() && (!is_kept || !std::filesystem::exists(picture_of(lead))))
                pictures_.try_emplace(picture_of(lead), Path(view.finding->image).filename());
        }
        if (is_kept && !examined.contains(accepted)) return false;

        const bool keeps_figures = is_kept && accepted->finding.code == lead.code;
        KnownFault row = keeps_figures ? *accepted
                                       : KnownFault{lead, is_known ? accepted->reason : printable(options_.reason),
                                                    heading_.analysis};
        for (const JudgedView& view : views.subspan(1)) {
            const bool is_recorded = keeps_figures && view.comparison.accepted == accepted &&
                                     accepted->views.contains(gate_of(*view.finding));
            if (!is_recorded) record_view(*view.finding, row);
        }
        after_.known[views[0].case_id].push_back(std::move(row));
        return true;
    }

    bool choose(const std::string& case_id, const Finding& finding) {
        if (!is_chosen(options_.filters, case_id)) return false;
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
        for (const auto& [id, faults] : after_.known) {
            for (const KnownFault& fault : faults) used.insert(picture_of(fault.finding));
        }
        std::error_code ignored;
        for (const auto& entry : std::filesystem::directory_iterator(picture_of({}).parent_path(), ignored)) {
            if (entry.path().string().ends_with(".accepted.png") && !used.contains(entry.path()))
                std::filesystem::remove(entry.path(), ignored);
        }
    }

    const AcceptOptions& options_;
    RunHeading heading_;
    Acceptance counts_;
    const Baseline before_;
    Baseline after_;
    std::set<const KnownFault*> dropped_;  ///< The rows of `before_` that are retired or written anew.
    /// By subject: the cases that fail or have rows.
    std::map<std::string, std::vector<CaseResult>> at_stake_;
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
