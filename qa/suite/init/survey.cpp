#include "qa/suite/init/survey.h"

#include <algorithm>
#include <set>

#include "qa/analysis/rest/fitting.h"
#include "qa/exam/playlist.h"
#include "qa/geometry/triangle.h"
#include "qa/io/asset_file.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/skinning.h"
#include "qa/outfit/assemble.h"
#include "qa/outfit/rebinding.h"
#include "qa/suite/init/body_regions.h"

namespace fitgate {
namespace {

std::string reason_from(const InputError& error, const Path& file) {
    std::string message = error.what();
    if (message.starts_with(file.string() + ": ")) message.erase(0, file.string().size() + 2);
    return message.substr(0, message.find('\n'));
}

/// Exporters often leave `glTF/coat.gltf` beside `FBX/coat.fbx`.
std::vector<Path> models_among(std::span<const Path> files, Survey& survey) {
    std::vector<Path> models;
    std::map<Path, std::string> formats;
    for (const std::string format : {".glb", ".gltf", ".vrm", ".fbx", ".dae", ".obj", ".vrma", ".bvh"}) {
        for (const Path& file : files) {
            if (to_lower(file.extension().string()) != format) continue;
            const std::string& taken = formats.try_emplace(file.stem(), format).first->second;
            if (taken == format) models.push_back(file);
            if (taken != format) survey.left_out.emplace_back(file, "there is a " + taken + " of the same name.");
        }
    }
    std::sort(models.begin(), models.end());
    return models;
}

/// Whether the meshes reach from the lowest joint to the highest, as a body does and a garment does not.
bool is_whole_figure(const Character& character) {
    const Posture rest = rest_posture(character.skeleton);
    Box joints;
    for (BoneIndex bone = 0; bone < character.skeleton.size(); ++bone) {
        if (character.skeleton[bone].is_joint) joints.extend(rest.world[bone].translation());
    }
    Box meshes;
    for (const Part& part : character.parts) {
        for (const Vec3& point : skin_mesh(part.mesh, rest)) meshes.extend(point);
    }
    const float slack_m = 0.05F * joints.sizes().y();
    return !joints.isEmpty() && meshes.min().y() < joints.min().y() + slack_m &&
           meshes.max().y() > joints.max().y() - slack_m / 5;
}

bool is_all_skin(const Character& character) {
    return std::ranges::all_of(character.parts, [](const Part& part) { return part.role == Role::skin; });
}

/// Hair, underwear and a body's other segments are taken for garments too, but they lie over little of its skin.
bool is_barely_covered(const Character& character) {
    constexpr float most_covered_share = 0.15F;
    const Fitting fitting(character);
    float whole_m2 = 0;
    for (const Surface& surface : fitting.surfaces) {
        for (const Triangle& face : surface.wall()) whole_m2 += area_of(corners_of(surface.rest_m, face));
    }
    float covered_m2 = 0;
    for (const Cover& cover : fitting.covers) covered_m2 += fitting.is_skin(cover.inner) ? cover.area_m2 : 0;
    return covered_m2 < most_covered_share * whole_m2;
}

/// `f`, `m`, or 0 if the name does not say.
char figure_named_by(const Path& file) {
    const std::string name = to_lower(file.stem().string());
    return name.find("female") != std::string::npos ? 'f' : name.find("male") != std::string::npos ? 'm' : '\0';
}

/// The same from a prefix such as `F_`, which may also be a size.
char figure_hinted_by(const Path& file) {
    const std::string name = to_lower(file.stem().string());
    return name.starts_with("f_") || name.starts_with("m_") ? name[0] : figure_named_by(file);
}

bool are_other_figures(char a, char b) {
    return a != '\0' && b != '\0' && a != b;
}

/// The files as `check` would wear them.
Character dress_up(std::span<const Asset> assets) {
    return assemble_outfit(assets, {}).character;
}

struct SurveyedAsset {
    Asset asset;
    bool accepts_garments = false;
    SurveyedFigure figure;
    BodyRegions regions;
    std::vector<GarmentLie> garments;

    /// The other file's meshes on this skeleton. Throws `InputError` if they do not go with it.
    RestShape shape_of(const Asset& other) const {
        Character dressed = dress_up(std::array{asset, other});
        std::erase_if(dressed.parts, [&](const Part& part) { return part.file != other.file; });
        if (dressed.parts.empty() || !follows_a_joint(dressed.skeleton, dressed.parts.back()))
            throw InputError("it has no skin weights.");
        return {dressed.skeleton, dressed.parts};
    }

    /// Throws `InputError` if they are for another skeleton.
    void require_playable(const Asset& clips) const {
        std::vector<std::string> notes;
        make_playlist(asset.character, std::array{ClipFile{clips}}, {}, notes);
    }
};

/// Animations are often exported with the figure that they were made on: one of the bodies, or a stand-in that lies
/// among clips without a mesh while the body has no clip of its own.
bool is_clip_with_a_mesh(const Asset& asset, std::span<const SurveyedAsset> candidates,
                         const std::set<Path>& clip_folders) {
    if (asset.clips.empty() || asset.character.parts.empty()) return false;
    const Path folder = Path(asset.file).parent_path();
    const auto is_beside_it = [&](const SurveyedAsset& other) { return other.figure.file.parent_path() == folder; };
    const bool is_stand_in = clip_folders.contains(folder) && std::ranges::none_of(candidates, is_beside_it) &&
                             is_whole_figure(asset.character) && is_all_skin(dress_up({&asset, 1}));
    return std::ranges::any_of(candidates, [&](const SurveyedAsset& candidate) {
        try {
            candidate.require_playable(asset);
            const bool is_animated = std::ranges::count(candidate.figure.clips, candidate.figure.file) > 0;
            return (is_stand_in && !is_animated) || candidate.regions.is_copied_by(candidate.shape_of(asset));
        } catch (const InputError&) {
            return false;
        }
    });
}

/// `offer` says whether a candidate takes the file, or throws `InputError`. If none does, returns why.
template <class Offer>
std::string offer_to_all(std::span<SurveyedAsset> candidates, const Path& file, const Offer& offer) {
    std::string problem = "there is no body for it.";
    for (SurveyedAsset& candidate : candidates) {
        try {
            if (offer(candidate)) problem.clear();
        } catch (const InputError& error) {
            if (!problem.empty()) problem = reason_from(error, file);
        }
    }
    return problem;
}

std::string offer_clips(std::span<SurveyedAsset> candidates, const Asset& asset) {
    return offer_to_all(candidates, asset.file, [&](SurveyedAsset& candidate) {
        candidate.require_playable(asset);
        if (!asset.clips.empty()) candidate.figure.clips.emplace_back(asset.file);
        return true;
    });
}

/// Bodies usually share a skeleton. A garment that was cut from one is that one's; else only the names tell.
std::string offer_garment(std::span<SurveyedAsset> candidates, const Asset& asset) {
    std::vector<std::pair<SurveyedAsset*, GarmentLie>> wearers;
    std::size_t most_kinship = 0;
    std::string problem = offer_to_all(candidates, asset.file, [&](SurveyedAsset& candidate) {
        if (!candidate.accepts_garments) return false;
        GarmentLie lie = candidate.regions.lie_of(asset.file, candidate.shape_of(asset));
        if (lie.kinship == 0 && are_other_figures(figure_named_by(candidate.figure.file), figure_named_by(asset.file)))
            throw InputError("there is no bare body for it.");
        most_kinship = std::max(most_kinship, lie.kinship);
        wearers.emplace_back(&candidate, std::move(lie));
        return true;
    });
    std::erase_if(wearers, [&](const auto& wearer) { return 3 * wearer.second.kinship < most_kinship; });
    const auto seems_wrong = [&](const auto& wearer) {
        return are_other_figures(figure_hinted_by(wearer.first->figure.file), figure_hinted_by(asset.file));
    };
    if (!std::ranges::all_of(wearers, seems_wrong)) std::erase_if(wearers, seems_wrong);
    for (auto& [wearer, lie] : wearers) wearer->garments.push_back(std::move(lie));
    return problem;
}

SurveyedAsset candidate_from(Asset asset) {
    const Character alone = dress_up({&asset, 1});
    const bool is_bare = is_all_skin(alone);
    SurveyedAsset candidate{asset, is_bare || is_barely_covered(alone), SurveyedFigure{asset.file, is_bare},
                            BodyRegions(asset.character)};
    if (!asset.clips.empty()) {
        candidate.require_playable(asset);
        candidate.figure.clips.emplace_back(asset.file);
    }
    candidate.asset.clips.clear();
    return candidate;
}

SurveyedFigure figure_from(SurveyedAsset candidate) {
    SurveyedFigure& figure = candidate.figure;
    figure.regions = candidate.regions.regions_of(candidate.garments);
    for (const GarmentLie& garment : candidate.garments) {
        const auto holds_it = [&](const SurveyedRegion& region) {
            return std::ranges::find(region.garments, garment.file) != region.garments.end();
        };
        if (std::ranges::none_of(figure.regions, holds_it)) figure.garments.push_back(garment.file);
    }
    return std::move(figure);
}

/// What can be told of the models one at a time.
struct FirstLook {
    /// With the number of their clips' keys, fewest first: of several copies, the stillest is the figure itself.
    std::vector<std::pair<std::size_t, Path>> whole_figures;
    std::vector<Path> others;
    std::set<Path> clip_folders;  ///< They hold clips without a mesh.
};

FirstLook look_through(std::span<const Path> models, Survey& survey) {
    FirstLook look;
    for (const Path& file : models) {
        try {
            const Asset asset = read_asset(file);
            if (asset.character.parts.empty() && !asset.clips.empty()) look.clip_folders.insert(file.parent_path());
            if (asset.character.parts.empty() || !is_whole_figure(asset.character)) {
                look.others.push_back(file);
                continue;
            }
            std::size_t keys = 0;
            for (const Clip& clip : asset.clips) keys += key_times(clip).size();
            look.whole_figures.emplace_back(keys, file);
        } catch (const InputError& error) {
            survey.left_out.emplace_back(file, reason_from(error, file));
        }
    }
    std::ranges::sort(look.whole_figures);
    return look;
}

}  // namespace

std::size_t SurveyedFigure::garment_count() const {
    std::size_t count = garments.size();
    for (const SurveyedRegion& region : regions) count += region.garments.size();
    return count;
}

Survey survey_files(std::span<const Path> files) {
    Survey survey;
    FirstLook look = look_through(models_among(files, survey), survey);
    std::vector<SurveyedAsset> candidates;
    std::set<Path> animated_copies;
    for (const auto& [keys, file] : look.whole_figures) {
        try {
            Asset asset = read_asset(file);
            if (is_clip_with_a_mesh(asset, candidates, look.clip_folders)) {
                animated_copies.insert(file);
                look.others.push_back(file);
            } else {
                candidates.push_back(candidate_from(std::move(asset)));
            }
        } catch (const InputError& error) {
            survey.left_out.emplace_back(file, reason_from(error, file));
        }
    }
    std::ranges::sort(candidates, {}, [](const SurveyedAsset& candidate) { return candidate.figure.file; });
    std::ranges::sort(look.others);
    for (const Path& file : look.others) {
        const Asset asset = read_asset(file);
        // A clip's figure that is saved in mid-stride does not look whole.
        const bool is_clip = asset.character.parts.empty() || animated_copies.contains(file) ||
                             is_clip_with_a_mesh(asset, candidates, {});
        if (is_clip && !asset.character.parts.empty()) survey.clips_with_a_mesh.push_back(file);
        const std::string problem = is_clip ? offer_clips(candidates, asset) : offer_garment(candidates, asset);
        if (!problem.empty()) survey.left_out.emplace_back(file, problem);
    }
    for (SurveyedAsset& candidate : candidates) {
        if (candidate.figure.is_all_skin && candidate.garments.empty()) {
            survey.left_out.emplace_back(candidate.figure.file, "it looks like a bare body, and no garment fits it.");
        } else {
            survey.figures.push_back(figure_from(std::move(candidate)));
        }
    }
    std::sort(survey.left_out.begin(), survey.left_out.end());
    return survey;
}

}  // namespace fitgate
