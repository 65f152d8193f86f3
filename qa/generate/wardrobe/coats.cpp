#include "qa/generate/wardrobe/cuts.h"

namespace fitgate::gen {
namespace {

constexpr ArmStation coat_cuff = wrist - 0.1F;

void add_pockets(Fitter& fit, const Sheet& cloth, Zone zone) {
    fit.patch(cloth, in_front() & between(hip - 0.1F, hip + 0.25F) & outside(0.46) & inside(0.82), zone);
}

void coat(Fitter& fit) {
    const bool is_frock = fit.is("style", "frock");
    const bool is_open = !fit.is("style", "trench");
    const Station hem = hem_of(fit);
    Sheet cloth = cut_top(fit, hem, neck_base + 0.3F, coat_cuff, Zone::coat, Rung::mid);
    const Station opening = is_open ? waist : chest - 0.2F;
    cut_away(cloth, neck_vee(opening, is_open ? 0.08F : 0));
    if (is_open) cut_away(cloth, in_front() & wedge(hip, 0.22, waist, 0.2) & above(seat));
    cut_away(cloth, in_front() & below(seat) & inside(is_open ? 0.288F : 0.05F));
    if (is_frock) {
        fit.patch(cloth, beyond(forearm + 0.45F), Zone::coat_trim);
        dye(cloth, in_front() & inside(0.42) & below(ribs), Zone::coat_trim);
    }
    fit.patch(cloth,
              above(opening + 0.2F) & in_front() & wedge(opening, 0.1, collarbone + 0.5F, 0.62) & inside(0.62) &
                  below(neck_base),
              Zone::coat_trim);
    dye(cloth, above(neck_base), Zone::coat_trim);
    add_pockets(fit, cloth, Zone::coat_trim);
    fit.sew(std::move(cloth));
    if (is_open) return;
    for (const float turn_deg : {-16.0F, 16.0F}) add_buttons(fit, hip + 0.3F, ribs + 0.3F, 3, turn_deg, Zone::leather);
}

void jacket(Fitter& fit) {
    Sheet cloth = cut_top(fit, hip - 0.2F, neck_base + 0.25F, coat_cuff, Zone::coat, Rung::mid);
    cut_away(cloth, neck_vee(collarbone));
    if (fit.flag("open")) {
        cut_away(cloth, in_front() & inside(0.24));
    } else {
        dye(cloth, in_front() & inside(0.04), Zone::steel);
    }
    dye(cloth, below(hip + 0.1F), Zone::coat_trim);
    dye(cloth, beyond(coat_cuff - 0.2F), Zone::coat_trim);
    dye(cloth, above(neck_base - 0.15F), Zone::coat_trim);
    fit.patch(cloth, in_front() & between(ribs + 0.55F, chest) & outside(0.46) & inside(0.78), Zone::coat_trim);
    fit.sew(std::move(cloth));
}

void parka(Fitter& fit) {
    const Station hem = thigh;
    Sheet cloth = cut_top(fit, hem, neck_base + 0.25F, coat_cuff, Zone::coat, Rung::mid);
    cut_away(cloth, neck_vee(shoulder));
    dye(cloth, in_front() & inside(0.05), Zone::leather);
    dye(cloth, below(hem + 0.35F), Zone::coat_trim);
    dye(cloth, above(shoulder + 0.5F), Zone::coat_trim);
    fit.patch(cloth, beyond(coat_cuff - 0.25F), Zone::coat_trim);
    add_pockets(fit, cloth, Zone::coat_trim);
    fit.sew(std::move(cloth));
}

}  // namespace

std::vector<Garment> coat_garments() {
    return {
        {"coat",
         "coat",
         Layer::coat,
         coat,
         {choice_knob("style", {"plain", "frock", "trench"}), choice_knob("length", {"knee", "hip", "thigh", "calf"})}},
        {"jacket", "coat", Layer::coat, jacket, {flag_knob("open", true)}},
        {"parka", "coat", Layer::coat, parka, {}},
    };
}

}  // namespace fitgate::gen
