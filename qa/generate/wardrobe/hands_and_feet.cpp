#include "qa/generate/wardrobe/fitter.h"

namespace fitgate::gen {
namespace {

void gloves(Fitter& fit) {
    fit.sew(fit.cut({Form::arms}, beyond(wrist - 0.25F), Zone::hands, Rung::snug));
}

void gauntlets(Fitter& fit) {
    fit.sew(fit.cut({Form::arms}, beyond(wrist), Zone::hands, Rung::snug));
    Sheet cuff = fit.cut({Form::arms}, beyond(forearm + 0.4F) & within(wrist), Zone::hands, Rung::next);
    swell(cuff, [](const Chart& at) { return 1.5F * (wrist.reach - at.reach); });
    fit.sew(std::move(cuff));
}

Sheet cut_footwear(Fitter& fit, Station top) {
    Sheet cloth = fit.cut({Form::legs}, below(top), Zone::feet, Rung::next);
    dye(cloth, below(sole + 0.4F), Zone::soles);
    return cloth;
}

void shoes(Fitter& fit) {
    Sheet cloth = cut_footwear(fit, ankle - 0.3F);
    if (fit.flag("toe_cap")) dye(cloth, between(sole + 0.4F, toes + 0.4F) & in_front(45), Zone::soles);
    fit.sew(std::move(cloth));
}

void boots(Fitter& fit) {
    Sheet cloth = cut_footwear(fit, shin - 0.1F);
    fit.patch(cloth, above(ankle + 0.55F), Zone::leather);
    fit.sew(std::move(cloth));
}

void tall_boots(Fitter& fit) {
    // The shaft is a share of the leg's length, of which the shin is at 0.24 and the top of the calf at 0.48.
    const Station top = shin + 2 * ramp(fit.number("shaft"), 0.24, 0.48);
    Sheet cloth = cut_footwear(fit, top);
    if (fit.flag("cuff")) fit.patch(cloth, above(top - 0.5F), Zone::leather);
    fit.sew(std::move(cloth));
}

void sandals(Fitter& fit) {
    fit.sew(fit.cut({Form::legs}, below(sole + 0.35F), Zone::soles, Rung::snug));
    fit.sew(fit.cut({Form::legs}, between(toes + 0.4F, toes + 0.8F), Zone::feet, Rung::snug));
    fit.sew(fit.cut({Form::legs}, between(instep + 0.5F, ankle - 0.1F), Zone::feet, Rung::snug));
}

}  // namespace

std::vector<Garment> hand_and_foot_garments() {
    return {
        {"gloves", "hands", Layer::gloves, gloves, {}},
        {"gauntlets", "hands", Layer::gauntlets, gauntlets, {}},
        {"shoes", "feet", Layer::footwear, shoes, {flag_knob("toe_cap", false)}},
        {"boots", "feet", Layer::footwear, boots, {}},
        {"tall-boots",
         "feet",
         Layer::footwear,
         tall_boots,
         {number_knob("shaft", 0.42, 0.28, 0.48), flag_knob("cuff", true)}},
        {"sandals", "feet", Layer::footwear, sandals, {}},
    };
}

}  // namespace fitgate::gen
