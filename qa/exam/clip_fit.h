#pragma once

#include "qa/exam/clip_transfer.h"
#include "qa/model/asset.h"
#include "qa/model/error.h"

namespace fitgate {

/// Throws `InputError` for a part that no clip could move.
void require_garments_to_follow(const Character& character);

/// Throws `InputError` if `clip` of `source`, as transferred to the character, is not for its skeleton or leaves a
/// second armature behind. Notes what of it is not played.
void require_clip_to_fit(const Character& character, const Asset& source, const Clip& clip,
                         const TransferredClip& transferred, std::vector<std::string>& notes);

/// Puts the file's name before any `InputError` of the work.
template <class Work>
auto blaming(const std::string& file, Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(file + ": " + error.what());
    }
}

void note_once(std::string note, std::vector<std::string>& notes);

}  // namespace fitgate
