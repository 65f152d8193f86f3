#pragma once

#include "qa/generate/wardrobe/garment.h"

namespace fitgate::gen {

/// The garments that are no scripts: they share hairlines, partings and a scatter, and each answers to the hat over it.
const std::vector<Garment>& hair_styles();

}  // namespace fitgate::gen
