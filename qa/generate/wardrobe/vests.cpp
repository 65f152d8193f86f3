#include "qa/generate/wardrobe/cuts.h"

namespace fitgate::gen {
namespace {

Sheet cut_sleeveless(Fitter& fit, Zone zone) {
    return fit.cut({Form::trunk}, between(hip, neck_base - 0.15F), zone, Rung::mid);
}

void waistcoat(Fitter& fit) {
    Sheet cloth = cut_sleeveless(fit, Zone::vest);
    cut_away(cloth, above(collarbone) & outside(0.86));
    cut_away(cloth, in_front() & wedge(ribs + 0.4F, 0, shoulder, 0.42));
    cut_away(cloth, in_front() & (fit.flag("open") ? inside(0.24) : wedge(hip + 0.4F, 0, hip, 0.25)));
    fit.patch(cloth, in_front() & between(waist, waist + 0.18F) & outside(0.41) & inside(0.7), Zone::vest_trim);
    fit.sew(std::move(cloth));
    if (!fit.flag("open")) add_buttons(fit, hip + 0.6F, ribs + 0.15F, 3, 0, Zone::brass);
}

void cuirass(Fitter& fit) {
    Sheet cloth = cut_sleeveless(fit, Zone::steel);
    dye(cloth, below(hip + 0.25F), Zone::vest_trim);
    dye(cloth, above(neck_base - 0.45F), Zone::vest_trim);
    fit.patch(cloth, in_front() & wedge(ribs, 0, ribs + 0.7F, 0.3) & wedge(chest + 0.8F, 0, ribs + 0.7F, 0.3),
              Zone::brass);
    fit.sew(std::move(cloth));
}

void tabard(Fitter& fit) {
    const Station hem = above_knee;
    Sheet cloth =
        fit.cut({Form::trunk, Form::drape}, between(hem, neck_base - 0.15F) & inside(0.72), Zone::vest, Rung::mid);
    dye(cloth, below(hem + 0.2F), Zone::vest_trim);
    dye(cloth, in_front() & inside(0.12) & between(waist + 0.4F, collarbone), Zone::vest_trim);
    dye(cloth, in_front() & inside(0.44) & between(ribs + 0.6F, chest), Zone::vest_trim);
    fit.sew(std::move(cloth));
}

void apron(Fitter& fit) {
    Sheet skirt = fit.cut({Form::trunk, Form::drape}, between(above_knee, waist) & in_front(60), Zone::vest, Rung::mid);
    fit.patch(skirt, between(hip, hip + 0.65F) & inside(0.44), Zone::vest_trim);
    fit.sew(std::move(skirt));
    Sheet bib = fit.cut({Form::trunk}, between(waist, neck_base - 0.1F), Zone::vest, Rung::mid);
    dye(bib, below(waist + 0.2F), Zone::vest_trim);
    cut_away(bib, above(waist + 0.2F) & outside(0.55));
    cut_away(bib, between(waist + 0.2F, shoulder + 0.5F) & behind());
    cut_away(bib, above(chest + 0.5F) & in_front() & inside(0.38));
    fit.sew(std::move(bib));
}

void braces(Fitter& fit) {
    Sheet cloth = fit.cut({Form::trunk}, straps(hip), Zone::vest, Rung::mid);
    dye(cloth, between(hip + 0.1F, hip + 0.3F), Zone::brass);
    fit.sew(std::move(cloth));
}

}  // namespace

std::vector<Garment> vest_garments() {
    return {
        {"waistcoat", "vest", Layer::vest, waistcoat, {flag_knob("open", false)}},
        {"cuirass", "vest", Layer::vest, cuirass, {}},
        {"tabard", "vest", Layer::vest, tabard, {}},
        {"apron", "vest", Layer::vest, apron, {}},
        {"braces", "vest", Layer::vest, braces, {}},
    };
}

}  // namespace fitgate::gen
