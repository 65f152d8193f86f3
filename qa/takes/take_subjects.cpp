#include "qa/takes/take_subjects.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/file_glob.h"
#include "qa/io/hash.h"
#include "qa/io/rig_family_file.h"
#include "qa/judge/verdict.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/report/quoting.h"
#include "qa/suite/content_keys.h"
#include "qa/suite/suite_entry.h"
#include "qa/takes/clip_files.h"
#include "qa/takes/feature.h"
#include "qa/takes/gates/curve_diff.h"
#include "qa/takes/gates/motion.h"

namespace fitgate {
namespace {

/// What the takes of one entry share.
struct TakeInputs {
    TakeRigs rigs;
    Limits limits;
    std::string suite;
    std::vector<std::string> flags;  ///< That give `fitgate retarget` the same settings.
};

/// Puts the blame on the bones whose lines in the map have changed. The others only follow from them.
void blame_changed_lines(const std::map<std::string, std::string>& was, const RigFamily& family, CaseResult& result) {
    std::map<std::string, std::string> is;
    for (const auto& [from, to] : family.bone_map) is[to] = from;
    const auto source_in = [](const std::map<std::string, std::string>& map, const std::string& bone) {
        return map.contains(bone) ? map.at(bone) : "nothing";
    };
    const auto has_changed = [&](const Finding& finding) {
        return source_in(was, finding.bone) != source_in(is, finding.bone);
    };
    const auto others = std::stable_partition(result.findings.begin(), result.findings.end(), has_changed);
    if (others == result.findings.begin()) return;
    for (Finding& finding : std::span(result.findings.begin(), others)) {
        finding.inner = source_in(is, finding.bone);
        finding.message += fmt::format(" The {} map now fills it from {}, and used to from {}.", family.name,
                                       finding.inner, source_in(was, finding.bone));
    }
    for (Finding& finding : std::span(others, result.findings.end())) finding.severity = Severity::info;
}

class TakeSubject final : public Subject {
public:
    TakeSubject(std::string name, TakeSource source, Path known, std::shared_ptr<const TakeInputs> inputs)
        : name_(std::move(name)),
          source_(std::move(source)),
          known_(std::move(known)),
          inputs_(std::move(inputs)),
          clip_name_(default_clip_name(source_)) {}

    std::vector<CaseName> cases() const override {
        return {{name_, clip_name_, std::string(curve_diff_gate.name)},
                {name_, clip_name_, std::string(motion_gate.name)}};
    }

    /// Only its own family counts, so an edit to another reruns nothing here. The program stands for the retargeter.
    std::string content_key() const override {
        const AdmittedTake take = admit();
        std::string text = program_key() + content_key_of(take.character) + hash_of_keys(take.clip) +
                           encode_rig_family(take.family) + hash_of_rig(inputs_->rigs.target.own()) +
                           hash_of_rig(inputs_->rigs.target.rig());
        for (const auto& [name, value] : limits_in_force({&motion_gate, &curve_diff_gate}, inputs_->limits)) {
            text += fmt::format("{} {}", name, value);
        }
        std::error_code error;
        for (const Path& file : {known_, provenance_path(known_)}) {
            text += std::filesystem::exists(file, error) ? content_hash(read_file(file)) : file.string();
        }
        return content_hash(text);
    }

    Examination run(std::span<const CaseName> wanted) const override {
        const AdmittedTake take = admit();
        MovedTake moved = move(take, recorded_edits());
        CaseResult compared = compare(take.family, moved.result);
        // Clips of the first release have unlocked feet, and their provenance does not say so.
        if (compared.status >= Status::fail && recorded_setting(known_, "foot_lock").empty()) {
            MovedTake unlocked = move(take, {.locks_feet = false});
            if (CaseResult earlier = compare(take.family, unlocked.result);
                earlier.findings.size() <= compared.findings.size() && earlier.status != Status::error) {
                compared = std::move(earlier);
                moved = std::move(unlocked);
            }
        }
        Examination examination{
            {name_, {}, {fmt::format("Rig family {}, map version {}.", take.family.name, take.family.version)}}};
        for (const CaseName& name : wanted) {
            examination.cases.push_back(name.gate == motion_gate.name
                                            ? judge_motion(moved, inputs_->rigs.target.rig(), name_, inputs_->limits)
                                            : compared);
        }
        return examination;
    }

    std::string stage_known_good(StagedFiles& files) const {
        const AdmittedTake take = admit();
        const StandIn& target = inputs_->rigs.target;
        const MovedTake moved = move(take, recorded_edits());
        Provenance provenance{
            "retarget", {origin_of_take(take, source_.file, clip_name_)}, settings_of(recorded_edits(), target)};
        record_verdicts(std::array{judge_motion(moved, target.rig(), name_, inputs_->limits)}, provenance);
        stage_clip_pack(known_, target.own(), std::array{keyed_for(target, moved.result)}, provenance, files);
        return known_.string();
    }

private:
    /// The take is moved as its known-good clip was.
    TakeEdits recorded_edits() const {
        return {.locks_feet = recorded_setting(known_, "foot_lock") != "false",
                .range = recorded_setting(known_, "range")};
    }

    MovedTake move(const AdmittedTake& take, const TakeEdits& edits) const {
        return move_take(take, inputs_->rigs.target.rig(), clip_name_, edits);
    }

    AdmittedTake admit() const {
        AdmittedTake take = admit_take(source_, inputs_->rigs);
        for (const IntakeRow& row : take.rows) {
            if (row.status == Status::fail)
                throw InputError(fmt::format("{}: {}: {}", source_.file.string(), row.rule, row.detail));
        }
        return take;
    }

    CaseResult compare(const RigFamily& family, const BakedClip& clip) const {
        std::vector<std::string> renew{"fitgate", "retarget", "--src", source_.file.string(), "--out", known_.string()};
        renew.insert(renew.end(), inputs_->flags.begin(), inputs_->flags.end());
        if (!source_.take.empty()) renew.insert(renew.end(), {"--take", source_.take});
        const std::string commands =
            fmt::format("{}, or for the whole suite {}", shell_command(renew),
                        shell_command(std::vector<std::string>{"fitgate", "retarget", "--suite", inputs_->suite}));
        std::error_code error;
        const Asset known = std::filesystem::exists(known_, error) ? read_asset(known_) : Asset{};
        if (known.clips.size() != 1) {
            return {name_, clip_name_, std::string(curve_diff_gate.name), Status::error,
                    "there is no known-good clip; make it with " + commands};
        }
        const StandIn& target = inputs_->rigs.target;
        CaseResult result = measure_curve_diff(known.character.skeleton, known.clips[0], target.own(),
                                               keyed_for(target, clip), inputs_->limits);
        if (const auto was = recorded_sources(known_); !was.empty()) blame_changed_lines(was, family, result);
        for (Finding& finding : result.findings) finding.remedy += " That is: " + commands;
        result.subject = name_;
        judge(result);
        return result;
    }

    std::string name_;
    TakeSource source_;
    Path known_;
    std::shared_ptr<const TakeInputs> inputs_;
    std::string clip_name_;
};

/// Letters beyond ASCII stay, or all names of one length in such a script would be one.
std::string known_good_file_name(const std::string& label) {
    std::string name = safe_file_name(label);
    for (std::size_t i = 0; name.size() == label.size() && i < label.size(); ++i) {
        if (static_cast<unsigned char>(label[i]) > 0x7F) name[i] = label[i];
    }
    return name + ".glb";
}

std::shared_ptr<const TakeInputs> read_take_inputs(const SuiteEntry& entry) {
    std::vector<std::string> flags;
    const auto path_flag = [&](const char* flag, const std::string& text) {
        const Path path = from_working_folder(entry.folder / text);
        entry.suite.input_files.insert(path.string());
        flags.insert(flags.end(), {flag, path.string()});
        return path.string();
    };
    std::vector<Path> folders;
    for (const std::string& folder : entry.own["rigs"].texts()) folders.emplace_back(path_flag("--rigs", folder));
    const Path target = entry.own["target"].is_given() ? path_flag("--target", entry.own["target"].text()) : "";
    std::string family = entry.own["family"].is_given() ? entry.own["family"].text() : "";
    if (to_lower(family).ends_with(".json")) {
        family = path_flag("--family", family);
    } else if (!family.empty()) {
        flags.insert(flags.end(), {"--family", family});
    }

    if (entry.own["allow_no_mesh"].is_given() && entry.own["allow_no_mesh"].flag())
        flags.emplace_back("--allow-no-mesh");
    return std::make_shared<TakeInputs>(
        TakeInputs{load_take_rigs(target, folders, family), entry.limits(), entry.suite.heading.suite, flags});
}

/// Those that intake rejects, such as single poses, are set aside with a note.
std::vector<TakeSource> admitted_takes(const SuiteEntry& entry, const TakeSource& glob, const TakeRigs& rigs) {
    std::vector<TakeSource> takes = expand_take_glob(glob);
    std::vector<std::string> rejected;
    const TakeSource first = takes.front();
    std::erase_if(takes, [&](const TakeSource& source) {
        const AdmittedTake take = admit_take(source, rigs);
        const auto row = std::ranges::find(take.rows, Status::fail, &IntakeRow::status);
        if (row != take.rows.end()) rejected.push_back(fmt::format("{} ({})", source.take, row->rule));
        return row != take.rows.end();
    });
    // With nothing left, the first one's error says why.
    if (takes.empty()) return {first};
    if (!rejected.empty())
        entry.note(
            fmt::format("Intake set aside these takes of {}: {}.", glob.file.filename().string(), join(rejected)));
    return takes;
}

}  // namespace

void add_take_subjects(const SuiteEntry& entry) {
    entry.require_keys({"takes", "known", "rigs", "target", "family", "take", "allow_no_mesh"});
    const std::shared_ptr<const TakeInputs> inputs = read_take_inputs(entry);
    entry.suite.heading.limits.merge(limits_in_force({&motion_gate, &curve_diff_gate}, inputs->limits));
    const Path known = entry.folder / entry.own["known"].text();
    const std::vector<Path> files = entry.files(entry.own["takes"]);
    const std::vector<std::string> labels = labels_of_files(files);
    std::set<std::string> known_names;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const TakeSource named{from_working_folder(files[i]),
                               entry.own["take"].is_given() ? entry.own["take"].text() : "",
                               entry.own["allow_no_mesh"].is_given() && entry.own["allow_no_mesh"].flag()};
        std::vector<TakeSource> sources{named};
        try {
            if (is_take_glob(named.take)) sources = admitted_takes(entry, named, inputs->rigs);
        } catch (const InputError& error) {
            entry.add(broken_subject(entry.named(labels[i]), error.what()));
            continue;
        }
        for (const TakeSource& source : sources) {
            const std::string label = source.take.empty() ? labels[i] : labels[i] + "-" + default_clip_name(source);
            const std::string known_name = known_good_file_name(label);
            if (!known_names.insert(known_name).second) {
                entry.own["takes"].refuse(fmt::format("{} would share its known-good clip, {}, with another take",
                                                      files[i].string(), known_name),
                                          "Rename one of them");
            }
            entry.suite.input_files.insert((known / known_name).string());
            entry.add(std::make_unique<TakeSubject>(entry.named(label), source, from_working_folder(known / known_name),
                                                    inputs));
        }
    }
}

std::vector<std::string> renew_known_good_clips(const Suite& suite) {
    StagedFiles files;
    std::vector<std::string> written;
    for (const std::unique_ptr<Subject>& subject : suite.subjects) {
        if (const auto* take = dynamic_cast<const TakeSubject*>(subject.get()))
            written.push_back(take->stage_known_good(files));
    }
    if (written.empty())
        throw InputError(
            suite.heading.suite +
            ": it has no take that can be read.\nRun it to see why, or add an entry of the kind \"takes\".");
    files.commit();
    return written;
}

}  // namespace fitgate
