#include "qa/run/check.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "gates/poke.h"
#include "gates/registry.h"
#include "qa/io/asset_file.h"
#include "qa/io/image_file.h"
#include "qa/judge/causes.h"
#include "qa/judge/verdict.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/run/fault_evidence.h"
#include "qa/run/workers.h"

namespace fitgate {
namespace {

std::vector<FindingRef> findings_to_draw(std::span<const CaseResult> cases, std::size_t most) {
    const std::vector<Cause> causes = group_by_cause(cases);
    std::vector<FindingRef> refs;
    refs.reserve(causes.size());
    for (const Cause& cause : causes) refs.push_back(cause.findings[0]);
    for (const Cause& cause : causes) {
        std::copy_if(cause.findings.begin() + 1, cause.findings.end(), std::back_inserter(refs),
                     [&](const FindingRef& ref) { return finding_at(cases, ref).severity == Severity::fail; });
    }
    refs.resize(std::min(refs.size(), most));
    return refs;
}

void write_pictures(const Exam& exam, std::span<const Playback> playlist, RunRecord& record, std::size_t most,
                    const Path& folder) {
    std::vector<CaseResult>& cases = record.cases;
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
    // Each of these plays a clip again, so only the worst causes get one.
    constexpr std::size_t most_in_motion = 4;
    for (const FindingRef& ref : std::span(refs).first(std::min(refs.size(), most_in_motion)))
        record.evidence[finding_at(cases, ref).image] = {};
    for_each_index(refs.size(), [&](std::size_t i) {
        const CaseResult& result = cases[refs[i].case_index];
        const Finding& finding = finding_at(cases, refs[i]);
        const auto playback = std::find_if(playlist.begin(), playlist.end(),
                                           [&](const Playback& known) { return known.clip.name == result.clip; });
        write_png(folder / finding.image, exam.draw(*playback, result.gate, finding));
        if (i < most_in_motion)
            record.evidence.at(finding.image) = fault_in_motion(exam, *playback, result.gate, finding);
    });
}

void require_a_garment(const Dressed& dressed, const std::string& file) {
    if (std::ranges::any_of(dressed.parts(), [](const Part* part) { return part->role != Role::skin; })) return;
    const Exam with_every_gate(dressed, {select_frame_gates({}, "--gates")});
    throw InputError(fmt::format(
        "{}: every part is skin, so there is nothing to check it against.\nAdd the garment files, or say with --role "
        "GLOB=cloth which meshes or materials are cloth. A bare body, or a character in one mesh, takes --gates {}.",
        file, join(with_every_gate.gates_with_work(), ",")));
}

}  // namespace

DressedSubject load_subject(const Wardrobe& wardrobe) {
    std::vector<Asset> read(wardrobe.files.size());
    std::vector<ClipFile> clip_files(wardrobe.clips.size());
    for_each_index(read.size() + clip_files.size(), [&](std::size_t i) {
        if (i < read.size()) {
            read[i] = read_asset(wardrobe.files[i]);
        } else {
            clip_files[i - read.size()] = read_clip_file(wardrobe.clips[i - read.size()]);
        }
    });

    DressedSubject subject;
    std::vector<Asset> worn;
    for (Asset& asset : read) {
        if (!worn.empty() && !clip_files.empty() && asset.character.parts.empty() && !asset.clips.empty()) {
            const bool has_several = asset.clips.size() > 1;
            clip_files.push_back({std::move(asset), has_several});
        } else {
            subject.files.push_back(asset.file);
            worn.push_back(std::move(asset));
        }
    }
    subject.outfit = assemble_outfit(worn, wardrobe.selection);
    if (clip_files.empty() && !worn[0].clips.empty()) {
        subject.outfit.notes.emplace_back(
            "Only the rest pose was checked. To play the file's own clips, name it with --clips as well.");
    }
    subject.playlist = make_playlist(subject.outfit.character, clip_files, wardrobe.play, subject.outfit.notes);
    return subject;
}

std::size_t count_frames(const DressedSubject& subject) {
    std::size_t frames = 0;
    for (const Playback& playback : subject.playlist) frames += playback.times_s.size();
    return frames;
}

RunRecord check_subject(const DressedSubject& subject, const ExamPlan& plan, int most_images, const Path& folder) {
    const Exam exam(dress(subject.outfit), plan);
    if (std::ranges::count(plan.gates, &poke_gate) > 0) require_a_garment(exam.dressed(), subject.files[0]);
    RunRecord record{{describe_subject(exam.dressed())},
                     limits_in_force(plan, exam.fitting().tolerances.size),
                     exam.run(subject.playlist)};
    if (worst_status(record.cases) == Status::skipped) {
        const std::string reason = record.cases.empty() ? "the chosen gates need a clip" : record.cases[0].reason;
        throw InputError(fmt::format(
            "{}: nothing was examined: {}.\nChoose other gates, or check --body, --exclude and --allow-through.",
            subject.files[0], reason));
    }
    write_pictures(exam, subject.playlist, record, most_images, folder);
    return record;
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
