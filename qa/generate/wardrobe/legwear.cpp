#include "qa/generate/wardrobe/cuts.h"

namespace fitgate::gen {
namespace {

constexpr Station waistband = hip + 0.7F;

void trousers(Fitter& fit) {
    const Station hem = fit.is("length", "calf") ? calf - 0.2F : ankle + 0.1F;
    Sheet cloth = fit.cut({Form::trunk, Form::legs}, between(hem, waistband), Zone::legs, Rung::snug);
    if (fit.flag("turn_ups")) dye(cloth, below(hem + 0.45F), Zone::legs_trim);
    if (fit.flag("knee_patches")) dye(cloth, between(below_knee, above_knee) & in_front(45), Zone::legs_trim);
    // Below the reach of any shirt, the legs hang straight and clear of the shins.
    if (fit.flag("baggy")) swell(cloth, [](const Chart& at) { return 1.1F * ramp(at.level, thigh.level, knee.level); });
    fit.sew(std::move(cloth));
}

void shorts(Fitter& fit) {
    Sheet cloth = fit.cut({Form::trunk, Form::legs}, between(above_knee, waistband), Zone::legs, Rung::snug);
    dye(cloth, below(above_knee + 0.2F), Zone::legs_trim);
    swell(cloth, [](const Chart& at) { return ramp(at.level, thigh.level, above_knee.level); });
    fit.sew(std::move(cloth));
}

void skirt(Fitter& fit) {
    const Station hem = hem_of(fit);
    Sheet cloth = fit.cut({Form::trunk, Form::drape}, between(hem, waistband), Zone::legs, Rung::snug);
    dye(cloth, between(hem + 0.15F, hem + 0.45F), Zone::legs_trim);
    fit.sew(std::move(cloth));
}

void dungarees(Fitter& fit) {
    const Station hem = fit.flag("short") ? above_knee : shin - 0.2F;
    Sheet cloth = fit.cut({Form::trunk, Form::legs}, between(hem, neck_base), Zone::legs, Rung::next);
    cut_away(cloth, above(waist) & outside(0.66));
    cut_away(cloth, above(chest) & inside(0.44));
    dye(cloth, below(hem + 0.3F), Zone::legs_trim);
    fit.patch(cloth, in_front() & between(ribs, ribs + 0.6F) & inside(0.3), Zone::legs_trim);
    fit.sew(std::move(cloth));
    for (const float turn_deg : {-35.0F, 35.0F}) add_buttons(fit, chest - 0.1F, chest, 1, turn_deg, Zone::brass);
}

}  // namespace

std::vector<Garment> leg_garments() {
    return {
        {"trousers",
         "legs",
         Layer::trousers,
         trousers,
         {choice_knob("length", {"ankle", "calf"}), flag_knob("baggy", false), flag_knob("turn_ups", false),
          flag_knob("knee_patches", false)}},
        {"shorts", "legs", Layer::trousers, shorts, {}},
        {"skirt", "legs", Layer::skirt, skirt, {choice_knob("length", {"knee", "thigh", "calf", "ankle"})}},
        {"dungarees", "legs", Layer::dungarees, dungarees, {flag_knob("short", false)}},
    };
}

}  // namespace fitgate::gen
