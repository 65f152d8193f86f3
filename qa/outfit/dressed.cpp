#include "qa/outfit/dressed.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/outfit/alpha_masks.h"
#include "qa/outfit/kinds.h"
#include "qa/outfit/levels.h"
#include "qa/outfit/units.h"

namespace fitgate {

std::vector<const Part*> Dressed::parts() const {
    std::vector<const Part*> all;
    for (const Level& level : levels_) {
        for (const Part& part : level.character.parts) {
            if (part.first_level == level.number) all.push_back(&part);
        }
    }
    return all;
}

Dressed dress(Outfit outfit) {
    Character& character = outfit.character;
    work_out_kinds(character, SkinSearch::none, {});
    require_plausible_units(character, outfit.notes);
    cut_along_alpha_masks(outfit);

    Dressed dressed;
    const std::vector<int> levels = levels_of(character.parts);
    for (const int level : levels) {
        Character& drawn =
            dressed.levels_.emplace_back(Dressed::Level{level, {character.name, character.skeleton}}).character;
        for (Part& part : character.parts) {
            if (is_drawn_at(part, level)) drawn.parts.push_back(level == levels.back() ? std::move(part) : part);
        }
    }
    if (levels.size() > 1)
        outfit.notes.push_back(
            fmt::format("There are {} levels of detail, and each is examined on its own.", levels.size()));
    dressed.notes_ = std::move(outfit.notes);
    return dressed;
}

}  // namespace fitgate
