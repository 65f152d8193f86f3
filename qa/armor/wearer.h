#pragma once

#include "qa/armor/draft/figures.h"
#include "qa/armor/kit/kit.h"
#include "qa/exam/check.h"
#include "qa/generate/config.h"

namespace fitgate::armor {

/// A body, real or generated, and the clips that it is to play.
struct Wearer {
    std::optional<Config> config;  ///< If it is generated.
    std::vector<std::string> files;
    Outfit outfit;
    std::vector<ClipFile> clips;
    float fps = 30;
};

/// The files are one generator config, or what `check` takes. A clip may also be `builtin:GLOB`.
Wearer load_wearer(const OutfitFiles& outfit_files);

/// Builds a generated wearer again from another config.
void regenerate(Wearer& wearer, const Config& config);

/// What to wear, and how.
struct Loadout {
    Kit pieces;  ///< At most one for each slot type.
    Knobs knobs;
    std::vector<std::string> advisory_clips;  ///< Globs; if there are none, the default holds.
};

struct PieceChoice {
    std::vector<std::string> kits;  ///< Their pieces join the built-in ones, and replace those of the same name.
    std::string suit;
    std::vector<std::string> pieces;  ///< Names or manifests. Each takes the place of the suit's piece in its slot.
    std::vector<std::string> bare;    ///< Slot types to leave empty.
};

/// Throws `InputError` for an unknown suit, piece or slot.
Kit choose_pieces(const PieceChoice& choice);

/// Each piece in every slot of its type that has any skin. The pieces must outlive the result.
std::vector<Placement> place_pieces(const Kit& pieces, std::span<const Slot> slots);

struct ArmoredSubject {
    DressedSubject subject;
    std::vector<Placement> placements;  ///< Into the loadout.
    std::vector<FitFigures> figures;    ///< One for each placement.
};

/// Armour that the wearer came in is taken off first, unless the loadout is empty. Clips keep the body's proportions.
ArmoredSubject put_on(const Wearer& wearer, const Loadout& loadout);

}  // namespace fitgate::armor
