#include "qa/suite/accept/acceptance.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/folder_lock.h"
#include "qa/io/staged_file.h"
#include "qa/io/text.h"
#include "qa/judge/losses.h"
#include "qa/judge/tally.h"
#include "qa/judge/verdict.h"
#include "qa/model/error.h"
#include "qa/suite/accept/row_revision.h"

namespace fitgate {
namespace {

double size_mm2(const Extent& extent) {
    double sum_mm2 = 0;
    for (const auto& [bone, region] : extent.regions) sum_mm2 += region.cover_mm2 + region.outline_mm2;
    return sum_mm2;
}

/// What is kept of one subject while the results stream by.
struct SubjectAtStake {
    std::string family;
    bool is_chosen = false;
    std::vector<CaseResult> cases;       ///< Those that fail or have rows.
    std::map<std::string, bool> losses;  ///< By garment: whether it is accepted.
};

/// A baseline on its way to agreeing with a run.
class Revision {
public:
    Revision(const AcceptOptions& options, const StoredRun& run)
        : heading_(run.heading),
          choice_(options, run),
          counts_{options.baseline.empty() ? Path(heading_.baseline) : options.baseline},
          lock_(lock_folder(counts_.baseline)),
          before_(parse_baseline(read_baseline_text(counts_.baseline), counts_.baseline)),
          rows_(before_, heading_, choice_, printable(options.reason), counts_) {
        const auto is_later = [&](const auto& row) { return row.analysis > heading_.analysis; };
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
        SubjectAtStake& subject = subjects_[result.subject];
        subject.family = family;
        if (choice_.has_case(id)) {
            subject.is_chosen = true;
            if (result.status == Status::error) ++counts_.cases_in_error;
        }
        if (!was_examined(result.status)) return;
        for (const Finding& finding : result.findings) {
            if (is_loss(finding) &&
                (subject.losses[finding.outer] = choice_.takes(id, family, finding, Standing::fresh)))
                ++counts_.accepted;
        }
        if (std::erase_if(result.findings, is_loss) > 0) judge(result);
        if (result.status < Status::known) {
            PassingFigures& figures = passing_[figure_group(family, result)];
            figures.add(result.metrics);
            figures.analysis = heading_.analysis;
        }
        // A case that the filter leaves out may hold another view of a fault that it takes.
        if (result.status >= Status::known || before_.known.contains(id)) subject.cases.push_back(std::move(result));
    }

    Acceptance write(const StoredRun& run, const Path& folder) {
        const bool is_whole = heading_.is_whole() && choice_.has_all();
        Baseline after{.extents =
                           is_whole && counts_.cases_in_error == 0 ? decltype(Baseline::extents)() : before_.extents};
        std::map<std::string, RowRevision::Picture> portraits;
        for (const auto& [name, subject] : subjects_) {
            const auto witness = run.witnesses.find(name);
            const WornGarments* worn = witness == run.witnesses.end() ? nullptr : &witness->second.worn;
            rows_.revise(subject.family, subject.cases, [&, &at_stake = subject](const Finding& was) {
                return went_with_a_loss(at_stake, worn, was);
            });
            if (worn == nullptr || !subject.is_chosen) continue;
            after.extents[name] = revised_extents(name, subject, worn->extents);
            const auto is_shown = [&](const auto& garment) {
                const auto accepted = after.extents[witness->first].find(garment.first);
                return accepted != after.extents[witness->first].end() &&
                       accepted->second.shape == garment.second.shape;
            };
            // A portrait must not show a change that is still to be accepted.
            if (!witness->second.portrait.empty() && after.extents[name].size() == worn->extents.size() &&
                std::ranges::all_of(worn->extents, is_shown))
                portraits[accepted_portrait_name(subject.family)] = {witness->second.portrait, true};
        }
        for (const std::string& id : run.stale_cases) rows_.retire_stale(id);
        choice_.require_a_match();
        after.known = rows_.rows();
        // Part of a family would narrow its ranges.
        if (counts_.cases_in_error > 0) passing_.insert(before_.passing.begin(), before_.passing.end());
        after.passing = is_whole ? passing_ : before_.passing;

        const BaselineText text = format_baseline(after);
        std::array files{StagedFile(counts_.baseline / known_file_name),
                         StagedFile(counts_.baseline / passing_file_name),
                         StagedFile(counts_.baseline / garments_file_name)};
        files[0].write(text.known);
        files[1].write(text.passing);
        files[2].write(text.garments);
        for (StagedFile& file : files) file.close();
        copy_pictures(rows_.pictures(), folder);
        copy_pictures(portraits, folder);
        for (StagedFile& file : files) file.commit();
        remove_unused_pictures(after);
        return counts_;
    }

private:
    static bool went_with_a_loss(const SubjectAtStake& subject, const WornGarments* worn, const Finding& was) {
        return worn != nullptr && std::ranges::any_of(subject.losses, [&](const auto& loss) {
                   return loss.second &&
                          (loss.first == worn->garment_of(was.inner) || loss.first == worn->garment_of(was.outer) ||
                           !worn->has(was.inner) || !worn->has(was.outer));
               });
    }

    /// A garment keeps its areas unless it has grown or its loss is accepted, so that small losses cannot creep.
    Extents revised_extents(const std::string& name, const SubjectAtStake& subject, const Extents& found) const {
        const Extents* accepted = before_.current_extents(name);
        Extents revised = found;
        if (accepted == nullptr) {
            std::erase_if(revised, [&](const auto& one) {
                return subject.losses.contains(one.first) && !subject.losses.at(one.first);
            });
            return revised;
        }
        for (const auto& [garment, before] : *accepted) {
            const auto loss = subject.losses.find(garment);
            if (loss == subject.losses.end() ? !choice_.has_garment(garment) : !loss->second) {
                revised[garment] = before;
            } else if (loss == subject.losses.end() && found.contains(garment) &&
                       size_mm2(found.at(garment)) < 1.02 * size_mm2(before)) {
                revised[garment].regions = before.regions;
            }
        }
        return revised;
    }

    void copy_pictures(const std::map<std::string, RowRevision::Picture>& pictures, const Path& folder) const {
        for (const auto& [name, picture] : pictures) {
            const Path from = folder / "images" / Path(picture.image).filename();
            const Path to = accepted_picture_path(counts_.baseline, name);
            if (std::filesystem::exists(from) && (picture.is_of_a_new_row || !std::filesystem::exists(to)))
                write_atomically(to, read_file(from));
        }
    }

    /// The family of a subject that the run left out is not known, so then a picture of any family stays.
    void remove_unused_pictures(const Baseline& after) const {
        std::set<std::string> used;
        std::set<std::string> used_by_any_family;
        for (const auto& [id, rows] : after.known) {
            auto subject = subjects_.end();
            for (std::size_t end = id.find('/'); end != std::string::npos && subject == subjects_.end();
                 end = id.find('/', end + 1))
                subject = subjects_.find(id.substr(0, end));
            for (const KnownFault& row : rows) {
                if (row.analysis < analysis_version) used.insert(fault_id_of(row.finding, row.finding.bone));
                if (subject != subjects_.end()) used.insert(accepted_picture_name(row.finding, subject->second.family));
                if (subject == subjects_.end())
                    used_by_any_family.insert(Path(accepted_picture_name(row.finding, "")).stem().string());
            }
        }
        bool knows_every_family = true;
        for (const auto& [name, extents] : after.extents) {
            knows_every_family &= subjects_.contains(name);
            if (subjects_.contains(name)) used.insert(accepted_portrait_name(subjects_.at(name).family));
        }
        std::error_code ignored;
        for (const auto& entry :
             std::filesystem::directory_iterator(accepted_picture_path(counts_.baseline, "").parent_path(), ignored)) {
            const Path name = entry.path().stem().stem();
            if (!entry.path().string().ends_with(".accepted.png") || used.contains(name.string()) ||
                used_by_any_family.contains(name.stem().string()) ||
                (!knows_every_family && name.string().starts_with("portrait-")))
                continue;
            std::filesystem::remove(entry.path(), ignored);
        }
    }

    RunHeading heading_;
    AcceptChoice choice_;
    Acceptance counts_;
    FolderLock lock_;  ///< From the reading to the writing, so that no other acceptance is lost.
    const Baseline before_;
    RowRevision rows_;
    std::map<std::string, SubjectAtStake> subjects_;
    FigureTable passing_;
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
            if (!revision) revision.emplace(options, stored);
            revision->take(family, std::move(result));
        });
    if (!revision) throw InputError(path.string() + ": the run has no cases.\nAccept the merged results.");
    return revision->write(run, path.parent_path());
}

Path accepted_picture_path(const Path& baseline, const std::string& name) {
    return baseline / "pictures" / (name + ".accepted.png");
}

}  // namespace fitgate
