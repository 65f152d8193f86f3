#pragma once

#include <optional>

#include "qa/autoskin/standing.h"
#include "qa/model/character.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {

enum class Weighting { best, authored, heat, nearest };
enum class JointChoice { best, keep, fit };

std::string_view to_string(Weighting weighting);

struct AutoskinOptions {
    Skeleton rig;
    std::optional<Stature> rig_stature;  ///< Of the body that the rig came with; otherwise it is estimated.
    std::vector<RigFamily> families;
    std::size_t most_triangles = 20'000;
    Weighting weighting = Weighting::best;   ///< `best` is authored where the file has weights, else heat.
    JointChoice joints = JointChoice::best;  ///< `best` keeps the rig's where they lie in the mesh.
    std::optional<Vec3> up;                  ///< An axis of the file.
    std::optional<Vec3> forward;
    std::optional<float> height_m;  ///< In place of the rig's.
};

struct Autoskinned {
    Character character;
    Weighting weighting = Weighting::heat;  ///< Never `best`.
    std::string family;                     ///< Of authored weights.
    std::string joints;                     ///< "kept", "fitted" or "authored".
    std::size_t source_triangles = 0;
    float decimation_error_m = 0;
    float scale = 1;
    float height_m = 0;
    Vec3 up;
    Vec3 forward;
    std::vector<std::string> notes;
};

/// Decimates the mesh, stands it where the rig stands, and binds it with at most four influences. Each part records in
/// its traits how it got its weights. Throws `InputError`, without the file's name.
Autoskinned autoskin(Character mesh, const AutoskinOptions& options);

}  // namespace fitgate
