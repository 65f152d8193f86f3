#include "qa/repair/fix.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/command/output_file.h"
#include "qa/geometry/parallel.h"
#include "qa/io/asset_file.h"
#include "qa/io/hash.h"
#include "qa/io/image_file.h"
#include "qa/model/error.h"
#include "qa/repair/gltf/revised_file.h"
#include "qa/repair/iteration.h"
#include "qa/repair/mend/hidden_segments.h"
#include "qa/repair/modular_files.h"
#include "qa/repair/outputs.h"
#include "qa/repair/report/repair_pictures.h"
#include "qa/repair/scene_edits.h"
#include "qa/report/image_folder.h"
#include "qa/report/reporter.h"
#include "qa/shells/segment.h"

namespace fitgate {
namespace {

RunRecord report_on(const FixRequest& request, const Trial& trial, int most_images, const Path& folder) {
    Examination examination = trial.examination;
    add_pictures(trial.subject, request.recipe.plan, request.settings.has_pictures ? most_images : 0, folder,
                 examination);
    return report_alone(
        {std::move(examination)}, folder,
        [&](const CaseResult& result) { return request.reproduce(trial.subject, result); }, request.baseline,
        request.tolerance);
}

/// Of all that decides a repair besides the files.
std::string settings_key(const FixRequest& request, const Trial& input) {
    const repair::Remedies& remedies = request.settings.remedies;
    std::string text =
        fmt::format("{} {} {} {} {} {} {} {}", request.settings.as_morph, remedies.hide, remedies.weights,
                    remedies.push, remedies.push_limits.clearance_m, remedies.push_limits.farthest_m,
                    remedies.hide_margin_m, figures_text(input.examination.limits));
    for (const LockRule& rule : request.settings.locks)
        text += fmt::format(" {}:{}", static_cast<int>(rule.by), rule.value);
    for (const auto& [inner, outer] : input.accepted_pairs) text += fmt::format(" {}/{}", inner, outer);
    for (const Playback& playback : input.subject.playlist)
        text += fmt::format(" {} {}", playback.clip.name, playback.times_s.size());
    return content_hash(text);
}

/// What could not be mended stays as it is when it is fixed again, or each pass would push it `--max-push` further.
bool is_own_work(std::span<const std::string> files, const std::string& settings) {
    const Path folder = Path(files[0]).parent_path();
    std::string hashes = settings;
    for (const std::string& file : files) hashes += content_hash(read_file(file));
    return std::ranges::any_of(std::array{folder / "fix.json", folder / ".." / "fix.json"}, [&](const Path& record) {
        return std::filesystem::exists(record) && read_file(record).find(content_hash(hashes)) != std::string::npos;
    });
}

/// A GLB comes back byte for byte, and any masks go with their garments.
EncodedRepair copies_of(const repair::Workpiece& workpiece, const repair::Mended& untouched,
                        std::span<const Path> outputs) {
    EncodedRepair copies(workpiece, untouched, false, outputs);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Path input = workpiece.assets()[i].file;
        if (input.extension() == ".glb") copies.contents[i] = read_file(input);
        if (std::filesystem::exists(mask_sidecar_of(input)))
            write_atomically(mask_sidecar_of(outputs[i]), read_file(mask_sidecar_of(input)));
    }
    return copies;
}

void describe_changes(const Character& before, const repair::Mended& mended, RepairRecord& record) {
    for (std::size_t index = 0; index < before.parts.size(); ++index) {
        const Part& part = before.parts[index];
        record.parts.push_back({part.name, part.role == Role::skin, part.mesh.triangles.size(),
                                static_cast<std::size_t>(std::ranges::count(mended.hidden[index], true)),
                                repair::measure_change(before, mended.character, index)});
    }
    record.silhouette_iou = repair::silhouette_iou(before, with_faces_culled(mended.character, mended.hidden));
    record.notes.insert(record.notes.end(), mended.notes.begin(), mended.notes.end());
}

void write_coverage(const repair::Mended& mended, const Path& file, RepairRecord& record) {
    const std::optional<std::vector<std::string>> found = repair::find_hidden_segments(mended.character, mended.hidden);
    if (!found)
        record.notes.emplace_back(
            "The body is not in segments, so coverage.json names none. Use the trimmed body, or the masks.");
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
    const FixSettings& settings = request.settings;
    const Path& folder = request.folder;
    const std::vector<std::string>& inputs = request.recipe.files;
    const std::vector<Path> names = glb_names(inputs);
    RepairRecord record;
    std::vector<Path> outputs;
    for (const Path& name : names) {
        record.files.push_back(name.generic_string());
        outputs.push_back(folder / name);
        refuse_to_overwrite(std::array{outputs.back(), folder / modular_folder_name / name}, inputs);
    }
    for (const auto& [name, is_chosen] :
         {std::pair("weights", settings.remedies.weights), std::pair("push", settings.remedies.push),
          std::pair("hide", settings.remedies.hide && request.recipe.wears_masks)}) {
        if (is_chosen) record.remedies.emplace_back(name);
    }

    tell_stage("Checking the files as they are");
    std::vector<Asset> assets(inputs.size());
    for_each_index(inputs.size(), [&](std::size_t i) { assets[i] = read_asset(inputs[i]); });
    const repair::Workpiece workpiece(std::move(assets), request.recipe.assemble);
    const Character& character = workpiece.outfit().character;
    // A rule that names nothing is refused even if there is nothing to repair.
    find_locks(settings.locks, workpiece);
    const Trial input(request, workpiece.assets());
    for (const CaseResult& result : input.examination.cases) {
        if (result.status == Status::error)
            throw InputError(fmt::format("{}: {}.\nNothing was repaired.", result.id(), result.reason));
    }

    // An earlier run's masks would be worn over the trimmed files.
    for (const Path& output : outputs) std::filesystem::remove(mask_sidecar_of(output));
    std::optional<Repair> made;
    record.key = settings_key(request, input);
    if (!input.has_clothing_failure() && !settings.only_hides()) {
        record.notes.emplace_back(
            "No clothing gate fails, so the files are unchanged. --only hide makes masks all the same.");
    } else if (is_own_work(inputs, record.key)) {
        record.notes.emplace_back("fix wrote these files, with the same settings and clips, so they are unchanged.");
    } else {
        made = iterate_to_green(request, workpiece, input, outputs, record.notes, tell_stage);
    }

    const repair::Mended mended = made ? made->mended : repair::Mended{character, HiddenFaces(character.parts.size())};
    const EncodedRepair files = made ? made->files : copies_of(workpiece, mended, outputs);
    files.write(workpiece.assets());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        record.key += content_hash(files.contents[i]);
        if (!can_revise_in_full(inputs[i])) record.notes.push_back(conversion_note(inputs[i]));
    }
    record.key = content_hash(record.key);
    record.is_changed = made.has_value();
    describe_changes(character, mended, record);
    record.masks = write_modular_files(request, workpiece, mended, names, record.notes);
    if (settings.remedies.hide && request.recipe.wears_masks) write_coverage(mended, folder / "coverage.json", record);
    if (settings.with_edits) write_atomically(folder / "edits.json", scene_edits_json(workpiece, mended));

    const Trial& after = made ? made->trial : input;
    record.before = report_on(request, input, pictures_before, folder / "before");
    record.after = report_on(request, after, pictures_after, folder / "after");
    if (settings.has_pictures)
        draw_repair(input.subject, after.subject, draw_changes(character, mended.character, mended.hidden), folder,
                    record);
    std::vector<std::string> images;
    images.reserve(record.pictures.size());
    for (const RepairPicture& picture : record.pictures) images.push_back(picture.file);
    retire_old_images(folder, images);
    write_atomically(folder / "fix.json", repair_json(record));
    write_atomically(folder / "report.md", repair_markdown(record));
    return record;
}

}  // namespace fitgate
