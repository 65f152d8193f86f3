#pragma once

#include "qa/analysis/rest/cover.h"
#include "qa/analysis/rest/policy.h"
#include "qa/motion/skinner.h"

namespace fitgate {

struct Fitting;

/// Parts that are just as in the character of another fitting, on the same skeleton.
struct KnownParts {
    const Fitting& fitting;
    std::vector<bool> is_known;
};

/// All that depends only on a character's rest pose. It is worked out once, and shared by every gate and thread.
struct Fitting {
    /// The character must outlive this. What follows from known parts alone is copied. A part whose surface, policy or
    /// bare skin comes out otherwise is struck from `known`.
    explicit Fitting(const Character& dressed, KnownParts* known = nullptr);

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

    /// Whether the garment declares that it covers this part of the skin.
    bool claims(PartIndex garment, PartIndex skin) const;
    /// The first garment that does, or `no_part`.
    PartIndex claimant_of(PartIndex skin) const;

    /// Triangles are numbered through the drawn parts, then through the culled ones.
    std::pair<PartIndex, std::uint32_t> numbered_triangle(std::uint32_t number) const;
    std::uint32_t first_number_of(PartIndex index) const { return first_numbers_[index]; }
    std::uint32_t number_count() const { return static_cast<std::uint32_t>(part_of_number_.size()); }

    Shape rest_bare_skin(PartIndex index) const {
        return {surfaces[index].rest_m, bare_skin[index].triangles, &bare_skin[index].rest_tree};
    }

    /// The triangles of a skin part that no garment lies over or beside.
    struct BareSkin {
        std::vector<std::uint32_t> numbers;
        std::vector<Triangle> triangles;
        BoxTree rest_tree;
    };

    const Character& character;
    Tolerances tolerances;
    Landmarks landmarks;
    float floor_m = 0;              ///< The height of the ground, which no camera is under.
    std::vector<Surface> surfaces;  ///< One per part.
    /// Every garment over every part of the skin, and over each garment that it is outside of somewhere.
    std::vector<Cover> covers;
    bool has_deep_stack = false;  ///< If so, garments that are far apart in it have no cover.

    // These have one entry per part.
    std::vector<Policy> policies;
    std::vector<BareSkin> bare_skin;
    std::vector<Skinner> skinners;

private:
    void find_covers(const KnownParts* known);
    void number_triangles();
    void find_worn_garments();
    BareSkin find_bare_skin(PartIndex index, const BareSkin* known) const;

    std::vector<bool> worn_;
    std::vector<std::uint32_t> first_numbers_;
    std::vector<PartIndex> part_of_number_;
};

/// Whether an author has said how the two parts are meant to lie.
bool is_declared(const Fitting& fitting, const Cover& cover);

/// False where the inner part is culled, is allowed to show through, or is shielded.
bool is_examined(const Fitting& fitting, const Cover& cover);

/// The bone with the greatest weight, or `no_bone` if all are 0. Near ties go to the first.
BoneIndex heaviest_bone(std::span<const float> weights);

}  // namespace fitgate
