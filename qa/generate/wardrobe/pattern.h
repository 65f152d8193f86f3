#pragma once

#include "qa/generate/wardrobe/fitter.h"

namespace fitgate::gen {

// All bodies have the same faces and charts, so a garment is cut once, and only laid on each of them.

/// Of the default config.
const Body& model_body();

/// The model, but with weights that name its own points and not bones. A point of cloth that is cut from it thus knows
/// which of the body's points it lies between.
const Body& dress_form();

/// Cloth that was cut from the dress form, as it lies on a body once it is lifted by `rung_m`.
Sheet laid_on(const Body& body, Sheet cloth, float rung_m);

/// A pattern while it is made up on one body. Later steps find what earlier ones left by its number.
struct Sewing {
    Fitter& fit;
    std::vector<float> rungs_m = {};  ///< One for each cut.
    std::vector<Anchor> anchors = {};
};

using PatternStep = std::function<void(Sewing& sewing)>;
using Pattern = std::vector<PatternStep>;

}  // namespace fitgate::gen
