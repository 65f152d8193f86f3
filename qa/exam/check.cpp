#include "qa/exam/check.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "gates/character_gates.h"
#include "gates/gate_list.h"
#include "qa/exam/fault_evidence.h"
#include "qa/geometry/parallel.h"
#include "qa/io/asset_file.h"
#include "qa/judge/finding_groups.h"
#include "qa/judge/site_list.h"
#include "qa/judge/verdict.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/outfit/hide_masks.h"

namespace fitgate {
namespace {

std::vector<FindingRef> findings_to_draw(std::span<const CaseResult> cases, std::size_t most) {
    const std::vector<std::vector<FindingRef>> groups = group_findings(cases);
    std::vector<FindingRef> refs;
    refs.reserve(groups.size());
    for (const std::vector<FindingRef>& group : groups) refs.push_back(group[0]);
    for (const std::vector<FindingRef>& group : groups) {
        std::copy_if(group.begin() + 1, group.end(), std::back_inserter(refs),
                     [&](const FindingRef& ref) { return finding_at(cases, ref).severity == Severity::fail; });
    }
    refs.resize(std::min(refs.size(), most));
    return refs;
}

void write_pictures(const Exam& exam, std::span<const Playback> playlist, Examination& examination, std::size_t most,
                    const Path& folder) {
    std::vector<CaseResult>& cases = examination.cases;
    const std::vector<FindingRef> refs = findings_to_draw(cases, most);
    std::set<std::string> taken;
    for (const FindingRef& ref : refs) {
        CaseResult& result = cases[ref.case_index];
        constexpr std::size_t longest_piece = 50;
        const std::string stem = safe_file_name(fmt::format("{}-{}-{}", result.subject.substr(0, longest_piece),
                                                            result.clip.substr(0, longest_piece), result.gate));
        std::string& image = result.findings[ref.finding_index].image;
        // Different names can come out alike once they are safe, or on a disk that ignores case.
        for (std::size_t number = ref.finding_index + 1; image.empty() || !taken.insert(to_lower(image)).second;
             ++number)
            image = fmt::format("images/{}-{}.png", stem, number);
    }
    // A 3D view is large, so only the worst of each pair of parts gets one.
    std::set<std::pair<std::string, std::string>> in_motion;
    for (const FindingRef& ref : refs) {
        const Finding& finding = finding_at(cases, ref);
        if (finding.severity == Severity::fail && in_motion.emplace(inner_or_code(finding), finding.outer).second)
            examination.evidence[finding.image] = {};
    }
    std::vector<EvidenceRequest> requests;
    for (const FindingRef& ref : refs) {
        const Finding& finding = finding_at(cases, ref);
        requests.push_back(
            {&cases[ref.case_index], &finding,
             examination.evidence.contains(finding.image) ? Showing::picture_and_motion : Showing::picture});
    }
    if (!refs.empty()) examination.lock = lock_folder(folder);
    gather_evidence(exam, playlist, requests, [&](std::size_t i, Evidence evidence) {
        const std::string& image = requests[i].finding->image;
        write_atomically(folder / image, std::exchange(evidence.png, {}));
        if (requests[i].showing == Showing::picture_and_motion) examination.evidence.at(image) = std::move(evidence);
    });
}

void require_a_garment(const Dressed& dressed, const ExamPlan& plan, const std::string& file) {
    if (std::ranges::any_of(dressed.parts(), [](const Part* part) { return part->role != Role::skin; })) return;
    const std::string gates = join(Exam(dressed, {plan.offered_gates}).gates_with_work(), ",");
    throw InputError(fmt::format(
        "{}: every part is skin, so there is nothing to check it against.\nAdd the garment files, or say with --role "
        "GLOB=cloth which meshes or materials are cloth.{}",
        file, gates.empty() ? "" : " A bare body, or a character in one mesh, takes --gates " + gates + "."));
}

}  // namespace

Outfit load_outfit(std::span<const std::string> files, const Selection& selection) {
    std::vector<Asset> assets(files.size());
    for_each_index(files.size(), [&](std::size_t i) { assets[i] = read_asset(files[i]); });
    Outfit outfit = assemble_outfit(assets, selection);
    wear_masks(outfit);
    return outfit;
}

std::vector<Asset> read_worn_files(const OutfitFiles& outfit_files, std::vector<ClipFile>& clip_files) {
    std::vector<Asset> read(outfit_files.files.size());
    clip_files.resize(outfit_files.clips.size());
    for_each_index(read.size() + clip_files.size(), [&](std::size_t i) {
        if (i < read.size()) {
            read[i] = read_asset(outfit_files.files[i]);
        } else {
            clip_files[i - read.size()] = read_clip_file(outfit_files.clips[i - read.size()]);
        }
    });

    std::vector<Asset> worn;
    for (Asset& asset : read) {
        if (!worn.empty() && !clip_files.empty() && asset.character.parts.empty() && !asset.clips.empty()) {
            const bool has_several = asset.clips.size() > 1;
            clip_files.push_back({std::move(asset), has_several});
        } else {
            worn.push_back(std::move(asset));
        }
    }
    return worn;
}

DressedSubject load_subject(const OutfitFiles& outfit_files) {
    std::vector<ClipFile> clip_files;
    const std::vector<Asset> worn = read_worn_files(outfit_files, clip_files);
    DressedSubject subject;
    for (const Asset& asset : worn) subject.files.push_back(asset.file);
    subject.outfit = assemble_outfit(worn, outfit_files.selection);
    wear_masks(subject.outfit);
    subject.has_own_clips = !worn[0].clips.empty();
    subject.playlist = make_playlist(subject.outfit.character, clip_files, outfit_files.play, subject.outfit.notes);
    note_how_it_is_posed(subject.outfit.character, subject.playlist, subject.outfit.notes);
    return subject;
}

std::size_t count_frames(const DressedSubject& subject) {
    std::size_t frames = 0;
    for (const Playback& playback : subject.playlist) frames += playback.times_s.size();
    return frames;
}

Examination check_subject(const DressedSubject& subject, const ExamPlan& plan, int most_images, const Path& folder) {
    const Exam exam(dress(subject.outfit), plan);
    if (std::ranges::count(plan.gates, &poke_gate) > 0) require_a_garment(exam.dressed(), plan, subject.files[0]);
    Examination examination{describe_subject(exam.dressed()), exam.run(subject.playlist), limits_in_force(exam.plan())};
    if (worst_status(examination.cases) == Status::skipped) {
        const std::string reason =
            examination.cases.empty() ? "the chosen gates need a clip" : examination.cases[0].reason;
        throw InputError(fmt::format(
            "{}: nothing was examined: {}.\nChoose other gates, or check --body, --exclude and --allow-through.",
            subject.files[0], reason));
    }
    exam.add_notes(examination.record.notes);
    if (subject.playlist.size() == 1) {
        examination.record.notes.push_back(fmt::format(
            "Only the rest pose was checked. {}--clips builtin:rom moves each joint of a humanoid through its range.",
            subject.has_own_clips ? "To play the file's own clips, name it with --clips as well; " : ""));
    }
    write_pictures(exam, subject.playlist, examination, most_images, folder);
    return examination;
}

void add_pictures(const DressedSubject& subject, const ExamPlan& plan, int most_images, const Path& folder,
                  Examination& examination) {
    if (most_images > 0)
        write_pictures(Exam(dress(subject.outfit), plan), subject.playlist, examination, most_images, folder);
}

std::vector<std::string> command_for_case(const DressedSubject& subject, const CaseResult& result,
                                          std::span<const std::string> flags) {
    std::vector<std::string> words{"fitgate", "check"};
    for (const std::string& file : subject.files) words.push_back(file.starts_with('-') ? "./" + file : file);
    for (const Playback& playback : subject.playlist) {
        if (playback.clip.name == result.clip && !playback.is_rest())
            words.insert(words.end(), {"--clips", playback.argument});
    }
    words.insert(words.end(), {"--gates", result.gate});
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
}

}  // namespace fitgate
