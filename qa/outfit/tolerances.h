#pragma once

#include "qa/model/character.h"

namespace fitgate {

/// From head to foot, or from hand to hand if that is more.
float figure_span_m(const Character& character);

/// 1 for a figure of any human size, from a toddler to 3 m. For any other, its span over 1.8 m.
float figure_size(float span_m);

/// Every length on which the analysis rests. They follow the size of the figure.
struct Tolerances {
    float size = 1;

    // What covers what, at rest.
    float tile_m = 0.03F * size;          ///< Cover is decided on tiles with edges up to this long.
    float widest_gap_m = 0.2F * size;     ///< Cloth covers what lies this far under it, as a skirt does.
    float deepest_sunk_m = 0.12F * size;  ///< It is followed this far under what it should cover.
    float shallow_m = 0.008F * size;      ///< Cloth sunk no deeper than this belongs to the skin over it.
    float fringe_m = 0.025F * size;       ///< Tiles this near beside a garment are watched too.
    float thickest_cloth_m = 0.06F * size;
    float edge_margin_m = 0.02F * size;  ///< This near to an edge, which side of the cloth a point is on is unsure.

    // What is a fault.
    float bite_m = 0.03F * size;           ///< A hem that seems to retreat further than this is bitten, not tucked.
    float own_stretch_m = 0.04F * size;    ///< Cloth this near to a tile's anchor is its own, however it has folded.
    float at_wall_m = 0.015F * size;       ///< What has come through a wall is this near to it somewhere.
    float stud_m = 0.07F * size;           ///< A whole piece that is at most this far across is a button or buckle.
    float flap_m = 0.02F * size;           ///< Skin that is thinner than this on the head is an ear.
    float hollow_m = 0.012F * size;        ///< Behind a gap there is at least this much room.
    float nearest_camera_m = 1.5F * size;  ///< With the floor, this bounds how steeply a camera looks up.

    /// How far along a normal to look for a wall that is known to be within `to_wall_m`: a slanted line is longer.
    float line_reach_m(float to_wall_m) const { return 2 * to_wall_m + 0.01F * size; }
};

}  // namespace fitgate
