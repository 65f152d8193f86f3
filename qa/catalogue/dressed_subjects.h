#pragma once

#include "qa/catalogue/files/store.h"
#include "qa/suite/subjects/character_subject.h"

namespace fitgate::catalogue {

/// What the subjects of one catalogue share.
struct CatalogueInputs {
    std::shared_ptr<const Store> store;
    std::shared_ptr<const Store> published;  ///< Null if there is no earlier version.
    std::vector<std::string> allow_through;  ///< Globs over parts.
};

/// A character under every gate of the plan. Those that judge the hiding, or what is left after it, see what the game
/// draws; the others see the hidden segments too.
std::unique_ptr<Subject> dressed_subject(const std::shared_ptr<const PlayPlan>& plan,
                                         const CharacterSubject::Member& member,
                                         const std::shared_ptr<const CatalogueInputs>& inputs,
                                         const Descriptor& descriptor, bool has_portrait);

/// Whether a gate has anything to say of one garment over another.
bool judges_layers(const FrameGate& gate);

/// Two garments, examined only where one lies over the other: the skin is there to block the view. If they do not
/// overlap, every case is skipped.
std::unique_ptr<Subject> overlap_subject(const std::shared_ptr<const PlayPlan>& plan,
                                         const CharacterSubject::Member& member,
                                         const std::shared_ptr<const CatalogueInputs>& inputs,
                                         const Descriptor& descriptor);

}  // namespace fitgate::catalogue
