#pragma once

#include <memory>

#include "qa/analysis/part_claim.h"

namespace fitgate {

/// The skin that garments claim to cover: what they lie over at rest, less a margin along their edges.
class SkinClaim {
public:
    /// `sibling` is the claim on the fitting's sibling, and only saves work.
    explicit SkinClaim(const Fitting& fitting, const SkinClaim* sibling = nullptr);

    /// All of the culled skin instead.
    static SkinClaim of_culled_skin(const Fitting& fitting);

    /// Nothing is claimed or unclaimed of a garment.
    const PartClaim& of(PartIndex part) const { return *parts_[part]; }

    /// For a part that is as in the sibling: whether other garments make another claim on it.
    bool differs_from_sibling(PartIndex part) const { return differs_from_sibling_[part]; }

    bool is_of_culled_skin() const { return is_of_culled_skin_; }
    double area_m2() const;

private:
    SkinClaim() = default;

    std::vector<std::shared_ptr<const PartClaim>> parts_;
    std::vector<std::vector<PartIndex>> garments_;  ///< Per part, those that lie over it or declare that they do.
    std::vector<bool> differs_from_sibling_;
    bool is_of_culled_skin_ = false;
};

}  // namespace fitgate
