#pragma once

#include "qa/model/character.h"

namespace fitgate::repair {

/// An edge whose length changes by this share or more counts as strained.
inline constexpr double strained_share = 0.3;

/// How far a repair has taken cloth from what the artist made, at rest.
struct Change {
    std::size_t vertices = 0;
    double total_move_m = 0;
    double largest_move_m = 0;
    std::size_t edges = 0;  ///< Those inside a mesh count twice.
    std::size_t strained_edges = 0;
    std::size_t reweighted_vertices = 0;

    void add(const Change& other);
};

/// The two must have the same parts, vertices and triangles.
Change measure_change(const Character& before, const Character& after, std::size_t part);

/// The least overlap (intersection over union) of two characters' outlines at rest, from five sides.
double silhouette_iou(const Character& before, const Character& after);

}  // namespace fitgate::repair
