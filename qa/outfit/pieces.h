#pragma once

#include "qa/outfit/kind_words.h"
#include "qa/outfit/landmarks.h"
#include "qa/outfit/texture_cache.h"

namespace fitgate {

/// The faces of one part that have one material, at rest: the least that can have a kind of its own.
class Piece {
public:
    Piece(const Part& whole, std::uint32_t material_number, std::span<const Vec3> rest_m, const Landmarks& landmarks);

    Shape shape() const;
    bool is_named(Hint hint) const { return hints_at(part->name, hint) || hints_at(material->name, hint); }
    /// By name, so that it holds across files. An exporter's stand-in for no material is not shared.
    bool shares_material_with(const Piece& other) const;

    /// Faces spread evenly over its area, as numbers in `faces`.
    std::vector<std::uint32_t> sample_faces() const;

    /// The share of it that has the other close under it, and not over it too.
    float share_over(const Piece& other, const Landmarks& landmarks, float reach_m) const;

    /// The points at which it ends, whatever splits its normals and UVs make.
    std::vector<Vec3> border_m() const;

    /// The number of parts of it that do not touch.
    std::size_t count_islands() const;

    /// Its median linear colour, on the hands alone if asked. Nothing if its texture cannot be read.
    std::optional<Vec3> colour(TextureCache& textures, bool of_hands) const;

    const Part* part;
    const Material* material;
    std::vector<std::uint32_t> faces;  ///< Numbers in the part's mesh.
    float area_m2 = 0;
    float head_area_m2 = 0;  ///< By weight, what follows the head or a bone below it.
    float hand_area_m2 = 0;
    std::optional<Kind> kind;

private:
    /// For each point, the first that is at the same place.
    std::vector<std::uint32_t> welded_points() const;

    std::vector<bool> is_of_hand_;  ///< Per face.
    mutable Soup soup_;             ///< Few pieces need its tree, so that is built on first use.
    mutable bool has_tree_ = false;
};

}  // namespace fitgate
