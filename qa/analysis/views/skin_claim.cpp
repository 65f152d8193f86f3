#include "qa/analysis/views/skin_claim.h"

namespace fitgate {

Claimants::Claimants(const Fitting& fitting, PartIndex part) {
    for (const Cover& cover : fitting.covers) {
        if (cover.inner != part || !is_examined(fitting, cover) || cover.area_m2 == 0) continue;
        if (fitting.policies[cover.outer].kind == Kind::hair) continue;
        covers.push_back(&cover);
        garments.push_back(cover.outer);
    }
    const PartIndex claimant = fitting.claimant_of(part);
    is_whole = claimant != no_part && fitting.is_drawn(part) && !fitting.part(part).declared.allow_through;
    if (is_whole) garments.push_back(claimant);
}

SkinClaim claim_culled_skin(const Fitting& fitting) {
    SkinClaim claim{.is_of_culled_skin = true};
    for (PartIndex part = 0; part < fitting.part_count(); ++part)
        claim.parts.push_back(
            std::make_shared<PartClaim>(fitting, part, std::span<const Cover* const>(), !fitting.is_drawn(part)));
    return claim;
}

const Enclosure& SkinClaim::enclosure(const Fitting& fitting) const {
    std::call_once(later->is_made, [&] { later->enclosure.emplace(fitting, *this); });
    return *later->enclosure;
}

double SkinClaim::area_m2() const {
    double sum_m2 = 0;
    for (const auto& part : parts) sum_m2 += part->area_m2;
    return sum_m2;
}

}  // namespace fitgate
