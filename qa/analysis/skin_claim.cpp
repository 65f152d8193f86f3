#include "qa/analysis/skin_claim.h"

namespace fitgate {

SkinClaim::SkinClaim(const Fitting& fitting, const SkinClaim* sibling) : garments_(fitting.surfaces.size()) {
    const auto is_as_in_sibling = [&](PartIndex part) { return fitting.is_as_in_sibling[part]; };
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        std::vector<const Cover*> covers;
        std::vector<PartIndex>& garments = garments_[part];
        for (const Cover& cover : fitting.covers) {
            if (cover.inner != part || !is_examined(fitting, cover) || cover.area_m2 == 0) continue;
            if (fitting.policies[cover.outer].kind == Kind::hair) continue;
            covers.push_back(&cover);
            garments.push_back(cover.outer);
        }
        // Drawn skin that a garment declares it covers is claimed up to its edge.
        const PartIndex claimant = fitting.claimant_of(part);
        const bool is_whole =
            claimant != no_part && fitting.is_drawn(part) && !fitting.part(part).declared.allow_through;
        if (is_whole) garments.push_back(claimant);
        const auto known = sibling != nullptr && is_as_in_sibling(part) ? sibling->parts_[part] : nullptr;
        const bool is_known = known && known->first_number == fitting.first_number_of(part) &&
                              garments == sibling->garments_[part] && std::ranges::all_of(garments, is_as_in_sibling);
        parts_.push_back(is_known ? known : std::make_shared<PartClaim>(fitting, part, covers, is_whole));
        differs_from_sibling_.push_back(known && !is_known && *known != *parts_.back());
    }
}

SkinClaim SkinClaim::of_culled_skin(const Fitting& fitting) {
    SkinClaim claim;
    claim.is_of_culled_skin_ = true;
    claim.differs_from_sibling_.assign(fitting.surfaces.size(), false);
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        claim.parts_.push_back(
            std::make_shared<PartClaim>(fitting, part, std::span<const Cover* const>(), !fitting.is_drawn(part)));
    }
    return claim;
}

double SkinClaim::area_m2() const {
    double sum_m2 = 0;
    for (const auto& part : parts_) sum_m2 += part->area_m2;
    return sum_m2;
}

}  // namespace fitgate
