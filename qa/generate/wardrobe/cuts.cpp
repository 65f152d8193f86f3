#include "qa/generate/wardrobe/cuts.h"

namespace fitgate::gen {

Station hem_of(const Fitter& fit) {
    if (fit.is("length", "hip")) return seat;
    if (fit.is("length", "thigh")) return thigh - 0.5F;
    if (fit.is("length", "knee")) return knee + 0.5F;
    return fit.is("length", "calf") ? calf : shin - 0.4F;
}

ArmStation cuff_of(const Fitter& fit) {
    if (fit.is("sleeves", "cap")) return deltoid + 0.3F;
    if (fit.is("sleeves", "short")) return biceps + 0.2F;
    return fit.is("sleeves", "rolled") ? forearm + 0.2F : wrist;
}

Sheet cut_top(Fitter& fit, Station hem, Station neckline, ArmStation cuff, Zone zone, Rung least) {
    return fit.cut({Form::trunk, Form::arms, Form::drape}, between(hem, neckline) & within(cuff), zone, least);
}

Region neck_vee(Station point, float extra_across) {
    return in_front() & wedge(point, extra_across, neck_base, 0.33F + extra_across);
}

Region straps(Station low) {
    return above(low) & outside(0.46) & inside(0.7);
}

}  // namespace fitgate::gen
