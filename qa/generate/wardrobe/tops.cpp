#include "qa/generate/wardrobe/cuts.h"

namespace fitgate::gen {
namespace {

void t_shirt(Fitter& fit) {
    const ArmStation cuff = cuff_of(fit);
    Sheet cloth = cut_top(fit, hip, neck_base, cuff, Zone::top, Rung::next);
    if (fit.is("pattern", "stripes")) {
        for (const Station low : {hip + 0.5F, waist + 0.5F, ribs + 0.5F}) {
            dye(cloth, between(low, low + 0.5F), Zone::top_trim);
        }
        dye(cloth, beyond(deltoid + 0.5F) & within(biceps), Zone::top_trim);
    } else if (fit.is("pattern", "raglan")) {
        dye(cloth, beyond(armhole), Zone::top_trim);
    }
    dye(cloth, above(neck_base - 0.2F), Zone::top_trim);
    fit.sew(std::move(cloth));
}

void shirt(Fitter& fit) {
    const ArmStation cuff = cuff_of(fit);
    Sheet cloth = cut_top(fit, hip, neck_base + 0.25F, cuff, Zone::top, Rung::next);
    cut_away(cloth, fit.flag("tie") ? neck_vee(neck_base - 0.2F) & inside(0.12) : neck_vee(collarbone + 0.3F));
    fit.patch(cloth, beyond(cuff - 0.22F), Zone::top_trim);
    fit.patch(cloth, above(shoulder + 0.1F) & wedge(shoulder, 0.55, neck_base, 0.5) & outside(0.12) & in_front(70),
              Zone::top_trim);
    if (fit.flag("tie")) {
        fit.patch(cloth, in_front() & wedge(waist + 0.1F, 0, waist + 0.4F, 0.17) & wedge(waist, 0.19, neck_base, 0.06),
                  Zone::neck);
    }
    fit.sew(std::move(cloth));
    if (!fit.flag("tie")) add_buttons(fit, hip + 0.5F, chest + 0.3F, 4, 0, Zone::top_trim);
}

void sweater(Fitter& fit) {
    const Station neckline = neck_base + (fit.flag("turtleneck") ? 0.4F : 0.08F);
    Sheet cloth = cut_top(fit, hip, neckline, wrist, Zone::top, Rung::next);
    dye(cloth, below(hip + 0.3F), Zone::top_trim);
    dye(cloth, beyond(wrist - 0.3F), Zone::top_trim);
    dye(cloth, above(neck_base - (fit.flag("turtleneck") ? 0 : 0.15F)), Zone::top_trim);
    if (fit.flag("band")) dye(cloth, between(ribs + 0.45F, chest), Zone::top_trim);
    fit.sew(std::move(cloth));
}

void tunic(Fitter& fit) {
    const ArmStation cuff = cuff_of(fit);
    const Station hem = thigh - 0.15F;
    Sheet cloth = cut_top(fit, hem, neck_base, cuff, Zone::top, Rung::next);
    cut_away(cloth, neck_vee(collarbone + 0.2F));
    dye(cloth, neck_vee(collarbone + 0.2F, 0.13), Zone::top_trim);
    dye(cloth, below(thigh), Zone::top_trim);
    dye(cloth, beyond(cuff - 0.22F), Zone::top_trim);
    fit.sew(std::move(cloth));
}

void dress(Fitter& fit) {
    const ArmStation cuff = cuff_of(fit);
    const Station hem = hem_of(fit);
    Sheet cloth = cut_top(fit, hem, neck_base, cuff, Zone::top, Rung::next);
    cut_away(cloth, in_front() & above(collarbone + 0.4F) & wedge(collarbone, 0.3, neck_base, 0.65));
    dye(cloth, below(hem + 0.4F), Zone::top_trim);
    dye(cloth, between(waist - 0.15F, waist + 0.2F), Zone::top_trim);
    dye(cloth, beyond(cuff - 0.25F), Zone::top_trim);
    fit.sew(std::move(cloth));
}

void robe(Fitter& fit) {
    const Station hem = shin - 0.4F;
    Sheet cloth = cut_top(fit, hem, neck_base + 0.15F, wrist - 0.1F, Zone::top, Rung::next);
    dye(cloth, in_front() & inside(0.16), Zone::top_trim);
    dye(cloth, below(shin), Zone::top_trim);
    dye(cloth, above(neck_base - 0.25F), Zone::top_trim);
    dye(cloth, beyond(wrist - 0.3F), Zone::top_trim);
    swell(cloth, [](const Chart& at) { return 3 * ramp(at.reach, elbow.reach + 0.5F, wrist.reach); });
    fit.sew(std::move(cloth));
}

}  // namespace

std::vector<Garment> top_garments() {
    const Knob short_sleeves = choice_knob("sleeves", {"short", "long", "rolled", "cap"});
    const Knob long_sleeves = choice_knob("sleeves", {"long", "rolled", "short", "cap"});
    return {
        {"t-shirt",
         "top",
         Layer::top,
         t_shirt,
         {short_sleeves, choice_knob("pattern", {"plain", "stripes", "raglan"})}},
        {"shirt", "top", Layer::top, shirt, {long_sleeves, flag_knob("tie", false)}},
        {"sweater", "top", Layer::top, sweater, {flag_knob("turtleneck", false), flag_knob("band", false)}},
        {"tunic", "top", Layer::top, tunic, {long_sleeves}},
        {"dress", "top", Layer::top, dress, {short_sleeves, choice_knob("length", {"knee", "calf", "ankle"})}},
        {"robe", "top", Layer::top, robe, {}},
    };
}

}  // namespace fitgate::gen
