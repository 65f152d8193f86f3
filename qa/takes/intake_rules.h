#pragma once

#include "qa/takes/files/export_sidecar.h"
#include "qa/takes/intake.h"

namespace fitgate {

struct RuleAnswer {
    Status status;
    std::string detail;
};

/// IC-1. Fills in the take's family and mapping.
RuleAnswer choose_family(const TakeRigs& rigs, AdmittedTake& take);

/// IC-2, of the first clip.
RuleAnswer check_baked_motion(std::span<const Clip> clips);

/// IC-3.
RuleAnswer check_bind_pose(const AdmittedTake& take, const Skeleton& target, const ExportSidecar& sidecar);

/// IC-5. Leaves the one take in `clips`, if it can tell which. A stack in which nothing moves does not count.
RuleAnswer choose_take(const std::string& wanted, std::vector<Clip>& clips);

/// IC-6.
RuleAnswer check_skinned_mesh(const Character& character, const TakeSource& source);

/// IC-7.
RuleAnswer check_textures(const Asset& asset);

/// IC-8. Fills in `sidecar` if there is a sound one.
RuleAnswer check_sidecar(const Path& take, bool is_from_iclone, ExportSidecar& sidecar);

}  // namespace fitgate
