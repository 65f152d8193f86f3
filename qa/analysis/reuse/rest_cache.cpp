#include "qa/analysis/reuse/rest_cache.h"

#include <algorithm>

namespace fitgate {
namespace {

bool is_same_mesh(const Mesh& a, const Mesh& b) {
    const auto same_influence = [](const Influence& x, const Influence& y) {
        return x.joint == y.joint && x.weight == y.weight;
    };
    const auto same_joint = [](const Joint& x, const Joint& y) {
        return x.bone == y.bone && x.inverse_bind.matrix() == y.inverse_bind.matrix();
    };
    const auto same_morph = [](const MorphTarget& x, const MorphTarget& y) {
        return x.name == y.name && x.rest_weight == y.rest_weight && x.offsets == y.offsets;
    };
    return a.positions == b.positions && a.triangles == b.triangles && a.influence_starts == b.influence_starts &&
           std::ranges::equal(a.influences, b.influences, same_influence) &&
           std::ranges::equal(a.joints, b.joints, same_joint) && std::ranges::equal(a.morphs, b.morphs, same_morph);
}

/// In all that a `Fitting` and a `Frame` read. Colours and materials may differ.
bool is_same_part(const Part& a, const Part& b) {
    const auto settings = [](const Part& part) {
        const Declaration& said = part.declared;
        return std::tie(part.name, part.role, part.kind, said.layer, said.stand_off_m, said.covers, said.culled,
                        said.allow_through, said.traits);
    };
    return settings(a) == settings(b) && is_same_mesh(a.mesh, b.mesh);
}

std::optional<KnownParts> parts_in_common(const Character& character, const RestCache* first) {
    if (first == nullptr) return std::nullopt;
    const Character& other = first->fitting().character;
    const bool is_kin =
        other.parts.size() == character.parts.size() && is_same_skeleton(character.skeleton, other.skeleton);
    KnownParts known{first->fitting(), {}};
    for (std::size_t part = 0; part < character.parts.size(); ++part)
        known.is_known.push_back(is_kin && is_same_part(character.parts[part], other.parts[part]));
    return known;
}

}  // namespace

bool is_same_skeleton(const Skeleton& a, const Skeleton& b) {
    return std::ranges::equal(a.bones, b.bones, [](const Bone& x, const Bone& y) {
        return x.name == y.name && x.parent == y.parent && x.is_joint == y.is_joint &&
               x.rest.translation == y.rest.translation && x.rest.rotation.coeffs() == y.rest.rotation.coeffs() &&
               x.rest.scale == y.rest.scale && x.rest.compensation == y.rest.compensation;
    });
}

RestCache::RestCache(const Character& character, RestCache* first_sibling)
    : first_(first_sibling),
      known_(parts_in_common(character, first_sibling)),
      fitting_(character, known_ ? &*known_ : nullptr),
      has_hinges_(fitting_.covers.size()),
      hinges_(fitting_.covers.size()) {}

const Hinges& RestCache::hinges(const Cover& cover) const {
    if (first_ != nullptr && is_shared(cover.inner) && is_shared(cover.outer)) {
        for (const Cover& same : first_->fitting_.covers) {
            if (same.inner == cover.inner && same.outer == cover.outer) return first_->hinges(same);
        }
    }
    const std::size_t index = &cover - fitting_.covers.data();
    std::call_once(has_hinges_[index], [&] { hinges_[index] = std::make_shared<Hinges>(fitting_, cover); });
    return *hinges_[index];
}

const SkinClaim& RestCache::skin_claim() {
    if (claim_) return *claim_;
    SkinClaim& claim = claim_.emplace();
    for (PartIndex part = 0; part < fitting_.part_count(); ++part) {
        const Claimants own(fitting_, part);
        const auto known = first_ != nullptr && is_shared(part) ? first_->skin_claim().parts[part] : nullptr;
        const bool is_known = known && known->first_number == fitting_.first_number_of(part) &&
                              own.garments == Claimants(first_->fitting_, part).garments &&
                              std::ranges::all_of(own.garments, [&](PartIndex garment) { return is_shared(garment); });
        claim.parts.push_back(is_known ? known : std::make_shared<PartClaim>(fitting_, part, own.covers, own.is_whole));
        has_same_claim_.push_back(!known || is_known || *known == *claim.parts.back());
    }
    return claim;
}

// Spectacles lie along another face in each expression, which changes their wall but not their pixels.
bool RestCache::looks_alike(PartIndex part) const {
    const auto sorted_triangles = [part](const Fitting& fitting) {
        std::vector<Triangle> triangles = fitting.surfaces[part].triangles;
        std::ranges::sort(triangles);
        return triangles;
    };
    return is_shared(part) || (is_same_part(fitting_.part(part), first_->fitting_.part(part)) &&
                               sorted_triangles(fitting_) == sorted_triangles(first_->fitting_));
}

bool RestCache::can_share_frames() const {
    const Fitting& first = first_ == nullptr ? fitting_ : first_->fitting_;
    if (first.part_count() != fitting_.part_count() ||
        !is_same_skeleton(first.character.skeleton, fitting_.character.skeleton))
        return false;
    for (PartIndex part = 0; part < first.part_count(); ++part) {
        if (first.first_number_of(part) != fitting_.first_number_of(part)) return false;
    }
    return true;
}

}  // namespace fitgate
