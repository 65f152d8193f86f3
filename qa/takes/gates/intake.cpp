#include "qa/takes/gates/intake.h"

#include <array>

namespace fitgate {
namespace {

constexpr std::array<CodeInfo, 8> intake_codes{{
    {"intake.IC-1", "The take is not on exactly one registered rig family, or a main bone is unmapped."},
    {"intake.IC-2", "The take has 5 frames or fewer, or nothing in it moves."},
    {"intake.IC-3", "The bind pose is not a T-pose. A warning."},
    {"intake.IC-5", "The file holds several takes, and none was picked with --take."},
    {"intake.IC-6", "An FBX has no skinned mesh, so its bind pose is unknown."},
    {"intake.IC-7", "A texture is larger than 512 px. A warning."},
    {"intake.IC-8", "An iClone take has no sidecar, or one with other than the standard settings. A warning."},
    {"intake.IC-9", "The id is not a plain name, or is already in the registry."},
}};

}  // namespace

const GateInfo intake_gate{"intake", 1, "Checks that a take is fit to be retargeted.", intake_codes, {}};

}  // namespace fitgate
