#pragma once

#include "qa/generate/wardrobe/fitter.h"

namespace fitgate::gen {

// Cuts that several garments share.

/// The station that the garment's "length" knob names: hip, thigh, knee, calf or ankle.
Station hem_of(const Fitter& fit);

/// The station that the garment's "sleeves" knob names: cap, short, rolled or long.
ArmStation cuff_of(const Fitter& fit);

/// Trunk and sleeves, hanging free below the seat.
Sheet cut_top(Fitter& fit, Station hem, Station neckline, ArmStation cuff, Zone zone, Rung least);

/// A V-shaped opening from `point` up to the sides of the neck.
Region neck_vee(Station point, float extra_across = 0);

/// Two straps from `low` in front, over the shoulders and down the back.
Region straps(Station low);

}  // namespace fitgate::gen
