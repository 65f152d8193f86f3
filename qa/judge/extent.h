#pragma once

#include <array>
#include <map>
#include <string>

#include "qa/model/analysis_version.h"

namespace fitgate {

/// How much of a garment there is at one bone, at rest.
struct RegionExtent {
    double cover_mm2 = 0;    ///< Of that bone's skin, what the garment lies over.
    double skin_mm2 = 0;     ///< All of that bone's skin.
    double outline_mm2 = 0;  ///< Of the garment's silhouette, what is nearest to the bone.
};

/// What a baseline keeps of a garment, or of a body, to tell when it has changed and when some of it is gone.
struct Extent {
    std::string shape;                            ///< A hash of its points and weights.
    std::map<std::string, RegionExtent> regions;  ///< By bone. A body has none.
    int analysis = analysis_version;
};

/// By garment: the label of a worn file, or else the name of a part.
using Extents = std::map<std::string, Extent>;

/// What one subject is made of.
struct WornGarments {
    std::string subject;
    std::map<std::string, std::string> garment_of_part;
    Extents extents;
    std::map<std::string, double> skin_mm2;  ///< By bone.
    std::map<std::string, std::array<float, 3>> bone_places_m;
    float figure_size = 1;

    /// A name that is no part's stands for itself.
    const std::string& garment_of(const std::string& part) const {
        const auto found = garment_of_part.find(part);
        return found == garment_of_part.end() ? part : found->second;
    }
    bool has(const std::string& part) const { return part.empty() || garment_of_part.contains(part); }
};

}  // namespace fitgate
