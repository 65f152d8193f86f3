#include "qa/exam/outfit_recipe.h"

#include "qa/outfit/hide_masks.h"

namespace fitgate {

DressedSubject OutfitRecipe::subject_of(std::span<const Asset> assets) const {
    DressedSubject subject{assemble(assets)};
    if (wears_masks) wear_masks(subject.outfit);
    for (const Asset& asset : assets) subject.files.push_back(asset.file);
    subject.playlist = play(subject.outfit);
    return subject;
}

}  // namespace fitgate
