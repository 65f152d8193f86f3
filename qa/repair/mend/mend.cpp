#include "qa/repair/mend/mend.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/repair/mend/reshape.h"
#include "qa/repair/mend/weights.h"

namespace fitgate::repair {
namespace {

/// The skinned garments that clip, and those that lie on them and must move alike.
std::vector<bool> parts_to_weigh(const Fitting& fitting, const Exposure& exposure, std::vector<bool> is_chosen) {
    for (PartIndex part = 0; part < fitting.part_count(); ++part)
        is_chosen[part] = !fitting.is_skin(part) && (is_chosen[part] || exposure.by_part_m2[part] > 0);
    const std::vector<bool> clips = is_chosen;
    for (const Cover& cover : fitting.covers) {
        if (clips[cover.inner]) is_chosen[cover.outer] = true;
    }
    for (PartIndex part = 0; part < fitting.part_count(); ++part)
        is_chosen[part] = is_chosen[part] && fitting.part(part).role == Role::garment;
    return is_chosen;
}

/// Tries the skin's weights on the garments that clip. One that then clips more gets its own back.
void mend_weights(Mended& mended, const Cloth& cloth, const PoseSet& poses, const Remedies& remedies, Pusher& pusher) {
    constexpr std::size_t trial_frames = 49;
    constexpr double clearly_more = 1.5;
    const PoseSet trial = poses.thinned(trial_frames);
    const Character before = mended.character;
    const Fitting fitting(before);
    const WholeSkin skin(before, fitting.surfaces);
    const Exposure was = measure_exposure(fitting, trial);
    // A fault of a few frames may fall between those of the trial.
    const bool must_see_all = was.total_m2 == 0 && trial.frame_count < poses.frame_count;
    std::vector<bool> is_chosen =
        parts_to_weigh(fitting, must_see_all ? measure_exposure(fitting, poses) : was, pusher.misfits());

    while (std::find(is_chosen.begin(), is_chosen.end(), true) != is_chosen.end()) {
        transfer_weights(mended.character, cloth, skin, is_chosen);
        if (remedies.push) pusher.place_cloth();
        if (remedies.is_new_body) return;
        const Exposure now = measure_exposure(Fitting(mended.character), trial);
        // A speck in each pose is no reason to choose.
        const double speck_m2 = 5e-5 * static_cast<double>(trial.frame_count + 1);
        PartIndex worst = no_part;
        double worst_excess_m2 =
            now.total_m2 > was.total_m2 + speck_m2 ? -std::numeric_limits<double>::max() : speck_m2;
        for (PartIndex part = 0; part < fitting.part_count(); ++part) {
            const double excess_m2 = now.by_part_m2[part] - clearly_more * was.by_part_m2[part];
            if (!is_chosen[part] || excess_m2 <= worst_excess_m2) continue;
            worst = part;
            worst_excess_m2 = excess_m2;
        }
        if (worst == no_part) return;
        is_chosen[worst] = false;
        mended.character = before;
        mended.notes.push_back(
            fmt::format("{} keeps its own weights: the outfit clips more with the skin's.", fitting.part(worst).name));
    }
}

}  // namespace

Mended mend(const Character& character, const PoseSet& poses, const Remedies& remedies) {
    Mended mended{character, HiddenFaces(character.parts.size()), {}};
    const Fitting fitting(character);
    if (!fitting.anything_is_worn()) return mended;
    if (remedies.push || remedies.weights) {
        const Cloth cloth(fitting);
        Pusher pusher(mended.character, cloth, remedies.push_limits, remedies.is_new_body);
        // Cloth finds the skin that it belongs to more surely once it is outside it.
        if (remedies.push) pusher.push_at_rest(poses);
        if (remedies.weights) mend_weights(mended, cloth, poses, remedies, pusher);
        if (remedies.push) pusher.push_in_motion(poses);
        for (std::size_t part = 0; part < character.parts.size(); ++part)
            turn_normals(character.parts[part].mesh, mended.character.parts[part].mesh);
    }
    if (remedies.hide) mended.hidden = find_hidden_faces(Fitting(mended.character), poses, remedies.hide_margin_m);
    return mended;
}

}  // namespace fitgate::repair
