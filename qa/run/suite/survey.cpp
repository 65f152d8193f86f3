#include "qa/run/suite/survey.h"

#include <algorithm>
#include <set>

#include "qa/analysis/fitting.h"
#include "qa/analysis/outfit.h"
#include "qa/analysis/rebinding.h"
#include "qa/geometry/triangle.h"
#include "qa/io/asset_file.h"
#include "qa/io/config_file.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/skinning.h"
#include "qa/run/playlist.h"
#include "qa/run/suite/file_glob.h"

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
    for (const std::string format : {".glb", ".gltf", ".vrm", ".fbx", ".obj", ".bvh"}) {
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

/// Bodies of both figures usually share a skeleton, so only the names tell whose a garment is.
bool names_another_figure(const Path& body, const Path& garment) {
    const auto figure_of = [](const Path& file) {
        const std::string name = to_lower(file.stem().string());
        return name.find("female") != std::string::npos ? 'f' : name.find("male") != std::string::npos ? 'm' : '\0';
    };
    return figure_of(body) != '\0' && figure_of(garment) != '\0' && figure_of(body) != figure_of(garment);
}

struct SurveyedAsset {
    Asset asset;
    bool takes_garments = false;
    SurveyedFigure figure;
};

/// Throws `InputError` if the file does not go with the figure.
void try_on(SurveyedAsset& candidate, const Asset& asset) {
    const Path file = asset.file;
    if (asset.character.parts.empty() || file == candidate.figure.file) {
        std::vector<std::string> notes;
        make_playlist(candidate.asset.character, std::array{ClipFile{asset}}, {}, notes);
        if (!asset.clips.empty()) candidate.figure.clips.push_back(file);
        return;
    }
    if (!candidate.takes_garments || names_another_figure(candidate.figure.file, file))
        throw InputError("there is no bare body for it.");
    const Character dressed = assemble_outfit(std::array{candidate.asset, asset}, {}).character;
    if (!follows_a_joint(dressed.skeleton, dressed.parts.back())) throw InputError("it has no skin weights.");
    candidate.figure.garments.push_back(file);
}

void offer_to_all(std::span<SurveyedAsset> candidates, const Path& file, Survey& survey) {
    const Asset asset = read_asset(file);
    std::string problem = "there is no body for it.";
    for (SurveyedAsset& candidate : candidates) {
        try {
            try_on(candidate, asset);
            problem.clear();
        } catch (const InputError& error) {
            if (!problem.empty() && (candidate.takes_garments || asset.character.parts.empty()))
                problem = reason_from(error, file);
        }
    }
    if (!problem.empty()) survey.left_out.emplace_back(file, problem);
}

std::vector<Path> take_out_catalogues(std::vector<Path>& files) {
    std::set<Path> roots;
    for (const Path& file : files) {
        const Path bodies = file.parent_path().parent_path();
        if (bodies.filename() == "bodies" && glob_matches("seg_*.glb", file.filename().string()))
            roots.insert(bodies.parent_path());
    }
    std::erase_if(files, [&](const Path& file) {
        return std::ranges::any_of(roots, [&](const Path& root) {
            return std::mismatch(root.begin(), root.end(), file.begin(), file.end()).first == root.end();
        });
    });
    return {roots.begin(), roots.end()};
}

bool is_config(const Path& file) {
    try {
        return file.extension() == ".json" && !read_config(file).wear.empty();
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

Survey survey_folder(const Path& folder) {
    Survey survey;
    std::vector<Path> files = expand_glob(folder, "**");
    survey.catalogues = take_out_catalogues(files);
    std::copy_if(files.begin(), files.end(), std::back_inserter(survey.configs), is_config);

    std::vector<SurveyedAsset> candidates;
    std::vector<Path> others;
    for (const Path& file : models_among(files, survey)) {
        try {
            Asset asset = read_asset(file);
            if (asset.character.parts.empty() || !is_whole_figure(asset.character)) {
                others.push_back(file);
                continue;
            }
            const Character alone = assemble_outfit({&asset, 1}, {}).character;
            const bool is_bare = is_all_skin(alone);
            SurveyedAsset candidate{asset, is_bare || is_barely_covered(alone), {file, is_bare}};
            if (!asset.clips.empty()) try_on(candidate, asset);
            candidate.asset.clips.clear();
            candidates.push_back(std::move(candidate));
        } catch (const InputError& error) {
            survey.left_out.emplace_back(file, reason_from(error, file));
        }
    }
    for (const Path& file : others) offer_to_all(candidates, file, survey);
    for (SurveyedAsset& candidate : candidates) {
        if (candidate.figure.is_all_skin && candidate.figure.garments.empty()) {
            survey.left_out.emplace_back(candidate.figure.file, "it looks like a bare body, and no garment fits it.");
        } else {
            survey.figures.push_back(std::move(candidate.figure));
        }
    }
    std::sort(survey.left_out.begin(), survey.left_out.end());
    return survey;
}

}  // namespace fitgate
