#pragma once

#include <memory>
#include <mutex>

#include "qa/analysis/views/enclosure.h"
#include "qa/analysis/views/part_claim.h"

namespace fitgate {

/// The skin that garments claim to cover.
struct SkinClaim {
    std::vector<std::shared_ptr<const PartClaim>> parts;
    bool is_of_culled_skin = false;

    /// Nothing is claimed or unclaimed of a garment.
    const PartClaim& of(PartIndex part) const { return *parts[part]; }
    double area_m2() const;

    /// Worked out when it is first asked for, after which the claim may not move. Threads may share it.
    const Enclosure& enclosure(const Fitting& fitting) const;

    struct Later {
        std::once_flag is_made;
        std::optional<Enclosure> enclosure;
    };
    std::unique_ptr<Later> later = std::make_unique<Later>();
};

/// All that the claim on a part of the drawn skin follows from: what lies over it at rest, and what says that it does.
struct Claimants {
    Claimants(const Fitting& fitting, PartIndex part);

    std::vector<const Cover*> covers;
    bool is_whole = false;  ///< Skin that a garment declares it covers is claimed up to its edge.
    std::vector<PartIndex> garments;
};

SkinClaim claim_culled_skin(const Fitting& fitting);

}  // namespace fitgate
