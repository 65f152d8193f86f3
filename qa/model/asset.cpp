#include "qa/model/asset.h"

#include <fmt/format.h>

#include "qa/model/error.h"

namespace fitgate {

void require_playable(const Asset& asset, const Clip& clip) {
    if (!clip.refusal.empty())
        throw InputError(fmt::format("{}: clip \"{}\" cannot be played: {}", asset.file, clip.name, clip.refusal));
}

}  // namespace fitgate
