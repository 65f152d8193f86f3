#pragma once

#include <functional>

#include "qa/generate/cloth/sheet.h"

namespace fitgate::gen {

/// A number at each place on the body. It is read at a face's corners and taken to be linear between them.
using ChartFunction = std::function<float(const Chart&)>;

/// Where all of the fields are positive.
struct Region {
    std::vector<ChartFunction> fields;
};

Region operator&(Region a, const Region& b);

Region where(ChartFunction field);
Region above(Station station);
Region below(Station station);
Region between(Station lower, Station upper);
Region within(ArmStation station);
Region beyond(ArmStation station);
Region in_front(float turn_deg = 90);
Region behind(float turn_deg = 90);
/// Nearer to the body's middle than `across`, on either side.
Region inside(float across);
Region outside(float across);
/// Between two lines, mirrored about the middle, that each pass through the two given places.
Region wedge(Station lower, float lower_across, Station upper, float upper_across);

// Each of these cuts the faces that the region's border crosses.
void keep(Sheet& sheet, const Region& region);
void cut_away(Sheet& sheet, const Region& region);
void dye(Sheet& sheet, const Region& region, Zone zone);

/// The part of the listed faces that is in the region.
Sheet cut_from(const Sheet& sheet, std::span<const int> faces, const Region& region, Zone zone);

/// Lifts each point by a number of plies.
void swell(Sheet& sheet, const ChartFunction& plies);

/// 0 up to `from`, 1 from `to` on, and linear between; `to` may be the smaller.
float ramp(float value, float from, float to);

}  // namespace fitgate::gen
