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
                           encode_rig_family(take.family) + hash_of_rig(inputs_->rigs.target);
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
        const Skeleton& target = inputs_->rigs.target;
        const RetargetedTake moved = retarget_admitted(take, target, clip_name_, CalibrationFrame::keep);
        Examination examination{
            {name_, {}, {fmt::format("Rig family {}, map version {}.", take.family.name, take.family.version)}}};
        for (const CaseName& name : wanted) {
            CaseResult& result = examination.cases.emplace_back(
                name.gate == motion_gate.name ? measure_motion(moved.source, target, moved.result, inputs_->limits)
                                              : compare(take.family, moved.result));
            result.subject = name_;
            judge(result);
        }
        return examination;
    }

private:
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
        std::error_code error;
        const Asset known = std::filesystem::exists(known_, error) ? read_asset(known_) : Asset{};
        if (known.clips.size() != 1) {
            return {name_, clip_name_, std::string(curve_diff_gate.name), Status::error,
                    "there is no known-good clip; make it with " + shell_command(renew)};
        }
        const Skeleton& target = inputs_->rigs.target;
        CaseResult result = measure_curve_diff(known.character.skeleton, known.clips[0], target,
                                               to_keyed_clip(target, clip), inputs_->limits);
        if (const auto was = recorded_sources(known_); !was.empty()) blame_changed_lines(was, family, result);
        for (Finding& finding : result.findings) finding.remedy += " That is: " + shell_command(renew);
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
    const auto inputs = std::make_shared<TakeInputs>();
    const auto path_flag = [&](const char* flag, const std::string& text) {
        const Path path = from_working_folder(entry.folder / text);
        entry.suite.input_files.insert(path.string());
        inputs->flags.insert(inputs->flags.end(), {flag, path.string()});
        return path.string();
    };
    std::vector<Path> folders;
    for (const std::string& folder : entry.own["rigs"].texts()) folders.emplace_back(path_flag("--rigs", folder));
    const Path target = entry.own["target"].is_given() ? path_flag("--target", entry.own["target"].text()) : "";
    std::string family = entry.own["family"].is_given() ? entry.own["family"].text() : "";
    if (to_lower(family).ends_with(".json")) {
        family = path_flag("--family", family);
    } else if (!family.empty()) {
        inputs->flags.insert(inputs->flags.end(), {"--family", family});
    }
    if (entry.own["take"].is_given()) inputs->flags.insert(inputs->flags.end(), {"--take", entry.own["take"].text()});
    if (entry.own["allow_no_mesh"].is_given() && entry.own["allow_no_mesh"].flag())
        inputs->flags.emplace_back("--allow-no-mesh");
    inputs->rigs = load_take_rigs(target, folders, family);
    inputs->limits = entry.limits();
    return inputs;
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
        TakeSource source{from_working_folder(files[i]), entry.own["take"].is_given() ? entry.own["take"].text() : "",
                          entry.own["allow_no_mesh"].is_given() && entry.own["allow_no_mesh"].flag()};
        const std::string label = source.take.empty() ? labels[i] : labels[i] + "-" + default_clip_name(source);
        const std::string known_name = known_good_file_name(label);
        if (!known_names.insert(known_name).second) {
            entry.own["takes"].refuse(
                fmt::format("{} would share its known-good clip, {}, with another take", files[i].string(), known_name),
                "Rename one of them");
        }
        entry.suite.input_files.insert((known / known_name).string());
        entry.add(std::make_unique<TakeSubject>(entry.named(label), std::move(source),
                                                from_working_folder(known / known_name), inputs));
    }
}

}  // namespace fitgate
