#pragma once

#include "gates/gate.h"
#include "qa/catalogue/catalogue.h"
#include "qa/model/finding.h"
#include "qa/model/skeleton.h"

namespace fitgate {
namespace catalogue {

/// What the gate needs to know of one model.
struct ModelFacts {
    std::string problem;  ///< Why it could not be read; the rest is then empty.
    std::string hash;     ///< Of its meshes, materials and skeleton.
    Skeleton skeleton;
    std::size_t meshes = 0;
    std::size_t clips = 0;
    Box bounds_m;  ///< At rest; of a rigid file, in the space of its bone.
    bool is_skinned = true;
    bool has_uvs = true;
    bool has_logo_uvs = false;
    bool has_albedo = false;
    std::vector<std::string> absent_textures;
    std::vector<std::string> outside_textures;
    std::vector<std::string> weight_problems;  ///< Sentences.
    std::vector<Vec3> face_centres_m;          ///< Only of feet and lower legs.
};

struct PictureFacts {
    std::string problem;
    /// The shares of the pixels in which R, G, B and A are over half.
    std::array<double, 4> lit{};
};

/// A catalogue, with every model and picture in its folders, by path.
struct Inventory {
    const Catalogue& catalogue;
    std::map<std::string, ModelFacts> models;
    std::map<std::string, PictureFacts> pictures;
};

}  // namespace catalogue

extern const GateInfo catalogue_gate;

/// The findings and metrics of the gate's one case, not yet judged. A finding's `inner` is the file, followed by `#`
/// and the entry if it is about only one.
CaseResult check_catalogue(const catalogue::Inventory& inventory, const Limits& limits);

}  // namespace fitgate
