#include "qa/repair/trial.h"

#include <algorithm>

#include "qa/io/asset_file.h"
#include "qa/io/spring_file.h"
#include "qa/io/staged_file.h"
#include "qa/judge/fault_views.h"
#include "qa/judge/verdict.h"
#include "qa/repair/gltf/revised_file.h"

namespace fitgate {
namespace {

/// Which of two garments is called the inner can change as they move.
std::array<std::string, 3> kind_of_failure(const Finding& finding) {
    if (!is_view_code(finding.code)) return {finding.code, finding.inner, finding.outer};
    return {"", std::min(finding.inner, finding.outer), std::max(finding.inner, finding.outer)};
}

void copy_spring_sidecar(const Path& from, const Path& to) {
    if (const Path springs = spring_sidecar_of(from); std::filesystem::exists(springs))
        write_atomically(spring_sidecar_of(to), read_file(springs));
}

class TrialFolder {
public:
    TrialFolder() : name_(std::filesystem::temp_directory_path()) {}
    ~TrialFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(name_.path(), ignored);
    }
    TrialFolder(const TrialFolder&) = delete;
    TrialFolder& operator=(const TrialFolder&) = delete;

    const Path& path() const { return name_.path(); }

private:
    TemporaryName name_;
};

}  // namespace

bool is_clothing_gate(std::string_view gate) {
    constexpr std::array<std::string_view, 8> gates{"poke", "chromakey", "fit",  "layer",
                                                    "pose", "cull",      "seam", "armor"};
    return std::ranges::count(gates, gate) > 0;
}

Trial::Trial(const FixRequest& request, std::span<const Asset> assets)
    : subject(request.recipe.subject_of(assets)), examination(check_subject(subject, request.recipe.plan, 0, {})) {
    std::set<std::pair<std::string, std::string>> failing_pairs;
    for (const JudgedCase& judged : compare_with_baseline(examination.cases, request.baseline, request.tolerance)) {
        for (std::size_t i = 0; i < judged.comparisons.size(); ++i) {
            const Finding& finding = judged.result.findings[i];
            const Standing standing = judged.comparisons[i].standing;
            if (standing > Standing::known) failures.push_back({judged.result.clip, judged.result.gate, finding});
            if (standing >= Standing::known)
                (standing == Standing::known ? accepted_pairs : failing_pairs).emplace(finding.inner, finding.outer);
        }
    }
    std::erase_if(accepted_pairs, [&](const auto& pair) { return failing_pairs.contains(pair); });
}

bool Trial::has_clothing_failure() const {
    return std::ranges::any_of(failures, [](const Failure& failure) { return is_clothing_gate(failure.gate); });
}

bool Trial::adds_nothing_to(const Trial& input) const {
    std::set<std::array<std::string, 3>> kinds;
    for (const Failure& failure : input.failures) kinds.insert(kind_of_failure(failure.finding));
    return worst_status(examination.cases) != Status::error &&
           std::ranges::all_of(
               failures, [&](const Failure& failure) { return kinds.contains(kind_of_failure(failure.finding)); });
}

std::pair<double, std::size_t> Trial::badness() const {
    double area_mm2 = 0;
    for (const Failure& failure : failures) {
        const auto area = failure.finding.figures.find("area_mm2");
        if (area != failure.finding.figures.end() && is_clothing_gate(failure.gate)) area_mm2 += area->second;
    }
    return {std::round(area_mm2), failures.size()};
}

EncodedRepair::EncodedRepair(const repair::Workpiece& workpiece, const repair::Mended& mended, bool as_morph,
                             std::span<const Path> where)
    : paths(where.begin(), where.end()) {
    std::vector<repair::Revision> revisions = workpiece.revisions(mended);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (as_morph) move_push_to_morphs(workpiece.assets()[i], revisions[i]);
        contents.push_back(encode_revision(workpiece.assets()[i], revisions[i], paths[i].parent_path()));
    }
}

std::vector<Asset> EncodedRepair::read(std::span<const Asset> originals) const {
    const TrialFolder folder;
    std::vector<Asset> assets;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const Path file = folder.path() / std::to_string(i) / paths[i].filename();
        write_atomically(file, contents[i]);
        copy_spring_sidecar(originals[i].file, file);
        Asset& asset = assets.emplace_back(read_asset(file));
        asset.file = paths[i].string();
        for (Part& part : asset.character.parts) part.file = asset.file;
    }
    return assets;
}

void EncodedRepair::write(std::span<const Asset> originals) const {
    StagedFiles files;
    for (std::size_t i = 0; i < paths.size(); ++i) files.add(paths[i], contents[i]);
    files.commit();
    for (std::size_t i = 0; i < paths.size(); ++i) copy_spring_sidecar(originals[i].file, paths[i]);
}

}  // namespace fitgate
