#pragma once

#include "qa/model/character.h"
#include "qa/model/clip.h"

namespace fitgate {

/// What one file holds. Its clips move its own skeleton.
struct Asset {
    std::string file;  ///< As the user wrote it.
    Character character;
    std::vector<Clip> clips;
    std::vector<std::shared_ptr<const Texture>> textures;
    /// Things worth telling the user that do not stop a check. They name no folder.
    std::vector<std::string> warnings;
};

/// Throws `InputError` if the clip, which is one of the asset's, has a `refusal`.
void require_playable(const Asset& asset, const Clip& clip);

}  // namespace fitgate
