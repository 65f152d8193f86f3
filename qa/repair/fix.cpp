#include "qa/repair/fix.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/command/output_file.h"
#include "qa/io/asset_file.h"
#include "qa/io/image_file.h"
#include "qa/io/spring_file.h"
#include "qa/judge/verdict.h"
#include "qa/model/error.h"
#include "qa/repair/gltf/revised_file.h"
#include "qa/repair/mend/hidden_segments.h"
#include "qa/repair/outputs.h"
#include "qa/repair/report/repair_pictures.h"
#include "qa/report/image_folder.h"
#include "qa/report/reporter.h"
#include "qa/shells/segment.h"

namespace fitgate {
namespace {

RunRecord check_and_report(const FixRequest& request, const DressedSubject& subject, int most_images,
                           const Path& folder) {
    return report_alone(
        {check_subject(subject, request.plan, request.has_pictures ? most_images : 0, folder)}, folder,
        [&](const CaseResult& result) { return command_for_case(subject, result, request.check_flags); });
}

void describe_changes(const Character& before, const repair::Mended& mended, RepairRecord& record) {
    for (std::size_t index = 0; index < before.parts.size(); ++index) {
        const Part& part = before.parts[index];
        record.parts.push_back({part.name, part.role == Role::skin, part.mesh.triangles.size(),
                                static_cast<std::size_t>(std::ranges::count(mended.hidden[index], true)),
                                repair::measure_change(before, mended.character, index)});
    }
    record.silhouette_iou = repair::silhouette_iou(before, repair::with_faces_culled(mended.character, mended.hidden));
    record.notes.insert(record.notes.end(), mended.notes.begin(), mended.notes.end());
}

void write_coverage(const repair::Mended& mended, const Path& file, RepairRecord& record) {
    const std::optional<std::vector<std::string>> found = repair::find_hidden_segments(mended.character, mended.hidden);
    if (!found)
        record.notes.emplace_back("The body is not in segments, so coverage.json names none. Use the trimmed body.");
    record.hidden_segments = found.value_or(std::vector<std::string>{});
    write_atomically(file, segments::coverage_json({record.hidden_segments}));
}

/// The frame of a clip that holds the largest patch.
std::optional<std::pair<std::string, int>> worst_moment(const RunRecord& record) {
    std::optional<std::pair<std::string, int>> worst;
    double largest_mm2 = 0;
    for (const CaseResult& result : record.cases) {
        for (const Finding& finding : result.findings) {
            if (result.gate != "poke" || result.clip == rest_clip_name || finding.severity == Severity::info) continue;
            if (finding.figures.at("area_mm2") <= largest_mm2) continue;
            largest_mm2 = finding.figures.at("area_mm2");
            worst = {result.clip, finding.frame};
        }
    }
    return worst;
}

void draw_repair(const DressedSubject& before, const DressedSubject& after, const Image& changes, const Path& folder,
                 RepairRecord& record) {
    const std::array dressed{dress(before.outfit), dress(after.outfit)};
    const std::array<Fitting, 2> fittings{Fitting(dressed[0].character()), Fitting(dressed[1].character())};
    AnalysedFrame old_frame(fittings[0]);
    AnalysedFrame new_frame(fittings[1]);
    const auto add = [&](const char* name, const std::string& caption, const Image& image) {
        record.pictures.push_back({fmt::format("images/{}.png", name), caption});
        write_png(folder / record.pictures.back().file, image);
    };
    add("rest", "at rest", draw_before_and_after(old_frame, new_frame, "at rest"));
    add("changes", "what changed", changes);
    for (const auto& [when, run] : {std::pair("before", &record.before), std::pair("after", &record.after)}) {
        const std::optional<std::pair<std::string, int>> moment = worst_moment(*run);
        if (!moment) continue;
        for (const auto& [subject, frame] : {std::pair(&before, &old_frame), std::pair(&after, &new_frame)}) {
            const Playback& playback = *std::ranges::find(subject->playlist, moment->first,
                                                          [](const Playback& known) { return known.clip.name; });
            frame->pose(posture_at(subject->outfit.character.skeleton, playback, playback.times_s[moment->second]));
        }
        const std::string caption = fmt::format("the worst {}: {}, frame {}", when, moment->first, moment->second);
        add(fmt::format("worst-{}", when).c_str(), caption, draw_before_and_after(old_frame, new_frame, caption));
    }
}

}  // namespace

RepairRecord fix_outfit(const FixRequest& request, const std::function<void(std::string_view)>& tell_stage) {
    constexpr int pictures_before = 6;
    constexpr int pictures_after = 20;
    const Path& folder = request.folder;
    const DressedSubject before = load_subject(request.outfit_files);
    RepairRecord record;
    std::vector<Path> outputs;
    for (const Path& name : glb_names(before.files)) {
        record.files.push_back(name.generic_string());
        outputs.push_back(folder / name);
    }
    refuse_to_overwrite(outputs, request.outfit_files.files);
    refuse_to_overwrite(outputs, request.outfit_files.clips);
    for (const auto& [name, is_chosen] :
         {std::pair("weights", request.remedies.weights), std::pair("push", request.remedies.push),
          std::pair("hide", request.remedies.hide)}) {
        if (is_chosen) record.remedies.emplace_back(name);
    }

    tell_stage("Checking the files as they are");
    record.before = check_and_report(request, before, pictures_before, folder / "before");
    for (const CaseResult& result : record.before.cases) {
        if (result.status == Status::error)
            throw InputError(fmt::format("{}: {}.\nNothing was repaired.", result.id(), result.reason));
    }

    tell_stage("Repairing");
    std::vector<Asset> assets;
    assets.reserve(before.files.size());
    for (const std::string& file : before.files) assets.push_back(read_asset(file));
    const repair::Workpiece workpiece(std::move(assets), [&](std::span<const Asset> files) {
        return assemble_outfit(files, request.outfit_files.selection);
    });
    const Character& character = workpiece.outfit().character;
    const repair::Mended mended =
        repair::mend(character, poses_of(character.skeleton, before.playlist), request.remedies);
    describe_changes(character, mended, record);

    // All are encoded before any is written, so that a file that cannot be copied leaves no half of an outfit.
    const std::vector<repair::Revision> revisions = workpiece.revisions(mended);
    std::vector<std::string> contents;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        contents.push_back(encode_revision(workpiece.assets()[i], revisions[i], outputs[i].parent_path()));
        if (!can_revise_in_full(before.files[i])) record.notes.push_back(conversion_note(before.files[i]));
    }
    OutfitFiles written = request.outfit_files;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        write_atomically(outputs[i], contents[i]);
        if (const Path springs = spring_sidecar_of(before.files[i]); std::filesystem::exists(springs))
            write_atomically(spring_sidecar_of(outputs[i]), read_file(springs));
        *std::ranges::find(written.files, before.files[i]) = outputs[i].string();
    }
    if (request.remedies.hide) write_coverage(mended, folder / "coverage.json", record);

    tell_stage("Checking the written files");
    const DressedSubject after = load_subject(written);
    record.after = check_and_report(request, after, pictures_after, folder / "after");
    if (request.has_pictures)
        draw_repair(before, after, draw_changes(character, mended.character, mended.hidden), folder, record);
    std::vector<std::string> images;
    images.reserve(record.pictures.size());
    for (const RepairPicture& picture : record.pictures) images.push_back(picture.file);
    retire_old_images(folder, images);
    write_atomically(folder / "fix.json", repair_json(record));
    write_atomically(folder / "report.md", repair_markdown(record));
    return record;
}

}  // namespace fitgate
