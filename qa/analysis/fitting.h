#pragma once

#include "qa/analysis/cover.h"

namespace fitgate {

/// All that depends only on a character's rest pose. It is worked out once, and shared by every gate and thread.
struct Fitting {
    /// The character must outlive this.
    explicit Fitting(const Character& dressed);

    const Part& part(PartIndex index) const { return character.parts[index]; }
    PartIndex part_count() const { return static_cast<PartIndex>(surfaces.size()); }
    bool is_skin(PartIndex index) const { return part(index).role == Role::skin; }
    bool is_drawn(PartIndex index) const { return !part(index).declared.culled; }

    /// Whether the garment lies over skin, or over another garment that does.
    bool is_worn(PartIndex garment) const { return worn_[garment]; }
    bool anything_is_worn() const;

    /// Adds, per bone, the skin weights at a place on a triangle of a part, times `share`.
    void add_bone_weights(PartIndex index, std::uint32_t triangle, const Vec2& place, float share,
                          std::span<float> weights) const;

    /// The joint that carries most of these triangles of a part.
    BoneIndex main_bone(PartIndex index, std::span<const std::uint32_t> triangles) const;

    const Character& character;
    std::vector<Surface> surfaces;  ///< One per part.
    /// Every garment over every part of the skin, and each two garments that overlap, the outer over the inner.
    std::vector<Cover> covers;

private:
    std::vector<bool> worn_;
};

/// False where the inner part is culled, or is allowed to show through.
bool is_examined(const Fitting& fitting, const Cover& cover);

/// The bone with the greatest weight, or `no_bone` if all are 0. Near ties go to the first.
BoneIndex heaviest_bone(std::span<const float> weights);

}  // namespace fitgate
