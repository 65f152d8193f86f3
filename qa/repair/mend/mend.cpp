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

}  // namespace

Mender::Mender(const Character& character, const Remedies& remedies, const Locks& locks, PartPairs left_alone)
    : original_(character),
      fitting_(character),
      remedies_(remedies),
      character_(character),
      skin_(character, fitting_.surfaces),
      cloth_(fitting_, locks),
      masks_(remedies.hide ? std::optional<Masks>(std::in_place, fitting_, locks,
                                                  HideRules{remedies.hide_margin_m, !remedies.push})
                           : std::nullopt),
      pusher_(character_, cloth_, masks_ ? &*masks_ : nullptr, remedies.push_limits, std::move(left_alone),
              remedies.is_new_body) {}

/// Tries the skin's weights on the garments that clip. One that then clips more gets its own back.
void Mender::mend_weights(const PoseSet& poses) {
    constexpr std::size_t trial_frames = 49;
    constexpr double clearly_more = 1.5;
    const PoseSet trial = poses.thinned(trial_frames);
    const Character before = character_;
    const Exposure was = pusher_.exposure_in(trial);
    // A fault of a few frames may fall between those of the trial.
    const bool must_see_all = was.total_m2 == 0 && trial.frame_count < poses.frame_count;
    std::vector<bool> is_chosen =
        parts_to_weigh(fitting_, must_see_all ? pusher_.exposure_in(poses) : was, pusher_.misfits());

    while (std::find(is_chosen.begin(), is_chosen.end(), true) != is_chosen.end()) {
        transfer_weights(character_, cloth_, skin_, is_chosen);
        if (remedies_.push) pusher_.place_cloth();
        if (remedies_.is_new_body) return;
        const Exposure now = pusher_.exposure_in(trial);
        // A speck in each pose is no reason to choose.
        const double speck_m2 = 5e-5 * static_cast<double>(trial.frame_count + 1);
        PartIndex worst = no_part;
        double worst_excess_m2 =
            now.total_m2 > was.total_m2 + speck_m2 ? -std::numeric_limits<double>::max() : speck_m2;
        for (PartIndex part = 0; part < fitting_.part_count(); ++part) {
            const double excess_m2 = now.by_part_m2[part] - clearly_more * was.by_part_m2[part];
            if (!is_chosen[part] || excess_m2 <= worst_excess_m2) continue;
            worst = part;
            worst_excess_m2 = excess_m2;
        }
        if (worst == no_part) return;
        is_chosen[worst] = false;
        character_ = before;
        notes_.push_back(
            fmt::format("{} keeps its own weights: the outfit clips more with the skin's.", fitting_.part(worst).name));
    }
}

void Mender::rough_out(const PoseSet& poses, std::size_t full_rounds) {
    constexpr std::size_t first_frames = 40;
    constexpr std::size_t first_views = 300;
    constexpr std::size_t last_views = 1200;
    if (!fitting_.anything_is_worn()) return;
    // Hiding comes first, so that the cloth keeps its shape wherever the skin can go instead.
    if (masks_ && (remedies_.push || remedies_.weights))
        masks_->look(fitting_, poses.thinned(first_frames), first_views);
    // Cloth finds the skin that it belongs to more surely once it is outside it.
    if (remedies_.push) pusher_.push_at_rest(poses);
    if (remedies_.weights) mend_weights(poses);
    if (remedies_.push) pusher_.push_in_motion(poses, full_rounds);
    if (!masks_) return;
    masks_->look(Fitting(character_), poses, last_views);
    if (!remedies_.push) return;
    pusher_.push_at_rest(poses);
    pusher_.settle();
    for (std::size_t round = 0; round < 3; ++round)
        pusher_.nudge(
            pusher_.trimmed(), poses.thinned(2 * first_frames, round),
            [](const Patch& patch) { return patch.is_fault(); }, 2 << round);
}

Mended Mender::result() const {
    Mended mended{character_, masks_ ? masks_->together() : HiddenFaces(character_.parts.size()), notes_};
    if (masks_) mended.masks = masks_->finished();
    for (std::size_t part = 0; part < character_.parts.size(); ++part)
        turn_normals(original_.parts[part].mesh, mended.character.parts[part].mesh);
    return mended;
}

Mended mend(const Character& character, const PoseSet& poses, const Remedies& remedies, const Locks& locks) {
    constexpr std::size_t full_rounds = 4;
    Mender mender(character, remedies, locks);
    mender.rough_out(poses, full_rounds);
    return mender.result();
}

}  // namespace fitgate::repair
