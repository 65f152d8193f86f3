#pragma once

#include "qa/catalogue/files/store.h"
#include "qa/catalogue/making.h"
#include "qa/exam/playlist.h"

namespace fitgate::catalogue {

struct LookbookStyle {
    int cell_height_px = 320;
    float azimuth_deg = 20;
    std::optional<ClipFile> pose;  ///< Its first clip poses everyone. Without it they stand at rest.
    float time_s = 0;
};

struct Lookbook {
    NewFiles sheets;
    std::size_t figures = 0;
    std::vector<std::string> problems;  ///< Why cells are blank, each once.
};

/// Sheets of the bodies and skin tones, of every garment on every body, of the outfits, and of the heads, hair and
/// accessories; or, if any are given, only of the descriptors.
Lookbook make_lookbook(const Store& store, std::span<const Descriptor> descriptors, const LookbookStyle& style);

}  // namespace fitgate::catalogue
