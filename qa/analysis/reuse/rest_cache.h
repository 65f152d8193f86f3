#pragma once

#include <mutex>
#include <optional>

#include "qa/analysis/reuse/hinges.h"
#include "qa/analysis/views/skin_claim.h"

namespace fitgate {

/// A character's analysis at rest. Siblings, such as the expressions of one body, differ in a small part or two, so
/// what the first of them has worked out from equal inputs is taken from it. The results are the same to the bit.
class RestCache {
public:
    /// Both must outlive this.
    explicit RestCache(const Character& character, RestCache* first_sibling = nullptr);

    const Fitting& fitting() const { return fitting_; }
    /// Of the drawn skin. The first call works it out, and must not run beside another.
    const SkinClaim& skin_claim();

    /// Of one of the fitting's covers. Threads may share this.
    const Hinges& hinges(const Cover& cover) const;

    /// The part, its surface and its bare skin are the first sibling's, and so is any cover between two such parts.
    bool is_shared(PartIndex part) const { return !known_ || known_->is_known[part]; }
    /// For a shared part, once there is a claim.
    bool has_same_claim(PartIndex part) const { return has_same_claim_[part]; }
    /// It draws the same as the first sibling's, though it may cover other things.
    bool looks_alike(PartIndex part) const;
    /// Whether the two have one skeleton, and number their triangles alike.
    bool can_share_frames() const;

private:
    RestCache* first_;
    std::optional<KnownParts> known_;
    Fitting fitting_;
    std::optional<SkinClaim> claim_;
    std::vector<bool> has_same_claim_;
    mutable std::vector<std::once_flag> has_hinges_;  ///< Per cover.
    mutable std::vector<std::shared_ptr<const Hinges>> hinges_;
};

/// Whether the two give the same bits in every pose.
bool is_same_skeleton(const Skeleton& a, const Skeleton& b);

}  // namespace fitgate
